#include <fmt/core.h>
#include <heartloop/core/descriptor.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <heartloop/window/window.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <cstdlib>
#include <utility>

#include "window/input.h"
#include "window/refresh_clock.h"
#include "window/swap_chain.h"
#include "window/top_level.h"

namespace heartloop {
namespace {

constexpr long viewEventMask = ExposureMask | StructureNotifyMask | VisibilityChangeMask;

WindowId windowToBorrow(Display* display, const WindowOptions& options) {
  if (options.id) return *options.id;
  const char* saver = std::getenv("XSCREENSAVER_WINDOW");
  if (saver == nullptr || trimmed(saver).empty()) return DefaultRootWindow(display);
  try {
    return parseWindowId(saver);
  } catch (const Error& error) {
    throw Error(fmt::format("XSCREENSAVER_WINDOW: {}", error.what()));
  }
}

XWindowAttributes drawableAttributes(Display* display, WindowId window) {
  XWindowAttributes attributes{};
  if (XGetWindowAttributes(display, window, &attributes) == 0 || attributes.c_class != InputOutput) {
    throw Error(fmt::format("the display has no window {:#x} to draw in", window));
  }
  return attributes;
}

/// Sleeps until one of `watched` is ready or `deadline` passes.
void pollUntil(std::span<pollfd> watched, Instant deadline) {
  const Instant now = Instant::clock::now();
  const std::int64_t nanoseconds = std::chrono::nanoseconds(std::max(deadline, now) - now).count();
  const timespec timeout{nanoseconds / std::nano::den, nanoseconds % std::nano::den};
  ppoll(watched.data(), watched.size(), deadline == Instant::max() ? nullptr : &timeout, nullptr);
}

}  // namespace

unsigned long parseWindowId(std::string_view text) { return parseInteger(text, 1, 0xffffffff); }

struct Window::Parts {
  explicit Parts(const WindowOptions& options)
      : topLevel(options.root || options.id
                     ? std::nullopt
                     : std::optional(TopLevel(display, options, viewEventMask | InputReader::eventMask))),
        id(topLevel ? topLevel->id() : windowToBorrow(display, options)) {
    if (topLevel) return;
    // Look again once changes are being reported, so that none is missed.
    XSelectInput(display, id, viewEventMask);
    attributes = drawableAttributes(display, id);
    mapped = attributes.map_state != IsUnmapped;
  }

  [[nodiscard]] Size size() const {
    return {std::min(attributes.width, Size::maxSide), std::min(attributes.height, Size::maxSide)};
  }

  std::optional<WindowEvent> read(XEvent& event);

  Connection connection;
  Display* display = connection.display();
  std::optional<TopLevel> topLevel;
  WindowId id;
  XWindowAttributes attributes = drawableAttributes(display, id);
  SwapChain buffers{display, id, attributes, topLevel.has_value()};
  RefreshClock refresh{display, id, attributes.root};
  InputReader input{display};
  Descriptor bell{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};  ///< Lets another thread end a poll.
  bool mapped = true;  // Or about to be: the first frame is drawn while the window manager is busy.
  bool covered = false;
  bool spoiled = false;
};

std::optional<WindowEvent> Window::Parts::read(XEvent& event) {
  switch (event.type) {
    case ConfigureNotify:
      spoiled = spoiled || attributes.width != event.xconfigure.width || attributes.height != event.xconfigure.height;
      attributes.width = event.xconfigure.width;
      attributes.height = event.xconfigure.height;
      return {};
    case Expose:
      spoiled = true;
      return {};
    case MapNotify:
    case UnmapNotify:
      mapped = event.type == MapNotify;
      return {};
    case VisibilityNotify:
      covered = event.xvisibility.state == VisibilityFullyObscured;
      return {};
    case PropertyNotify:
      if (topLevel) topLevel->notice(event.xproperty);
      return {};
    case GenericEvent:
      refresh.notice(event.xcookie);
      return {};
    case MappingNotify:
      XRefreshKeyboardMapping(&event.xmapping);
      return {};
    case ClientMessage:
      if (topLevel && topLevel->answer(event.xclient)) return Closed{};
      return {};
    case DestroyNotify:
      return Closed{};
    default:
      return input.read(event);
  }
}

Window::Window(const WindowOptions& options) : parts_(std::make_unique<Parts>(options)) {}

Window::~Window() = default;

Size Window::size() const { return parts_->size(); }

bool Window::visible() const {
  return parts_->mapped && !parts_->covered && !(parts_->topLevel && parts_->topLevel->minimised());
}

double Window::refreshRate() const { return parts_->refresh.rate(); }

Window::Buffer Window::backBuffer() { return parts_->buffers.back(size()); }

void Window::present(std::span<const Rect> changed) { parts_->buffers.swap(changed, size()); }

void Window::requestRefresh() { parts_->refresh.request(); }

std::vector<WindowEvent> Window::wait(Instant deadline, int descriptor) {
  Parts& parts = *parts_;
  std::vector<WindowEvent> events;
  const bool queued = XPending(parts.display) > 0;
  parts.connection.throwIfLost();
  pollfd watched[] = {
      {ConnectionNumber(parts.display), POLLIN, 0}, {parts.bell.number(), POLLIN, 0}, {descriptor, POLLIN, 0}};
  pollUntil(watched, queued ? Instant{} : std::min(deadline, parts.refresh.deadline()));

  if (watched[0].revents != 0) XEventsQueued(parts.display, QueuedAfterReading);
  if (eventfd_t rings = 0; watched[1].revents != 0) eventfd_read(parts.bell.number(), &rings);
  if (watched[2].revents != 0) events.emplace_back(Readable{});

  while (XQLength(parts.display) > 0) {
    XEvent event;
    XNextEvent(parts.display, &event);
    if (std::optional<WindowEvent> news = parts.read(event)) events.push_back(std::move(*news));
  }
  if (std::exchange(parts.spoiled, false)) parts.buffers.repaint(size());
  if (parts.refresh.takeBeat()) events.emplace_back(Refreshed{});
  return events;
}

void Window::wake() { eventfd_write(parts_->bell.number(), 1); }

void Window::setTitle(const std::string& title) {
  if (parts_->topLevel) parts_->topLevel->setTitle(title);
}

void Window::toggleFullscreen() {
  if (parts_->topLevel) parts_->topLevel->toggleFullscreen();
}

void Window::hide() {
  if (parts_->topLevel) XUnmapWindow(parts_->display, parts_->id);
  XFlush(parts_->display);
}

}  // namespace heartloop
