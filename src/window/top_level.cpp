#include "window/top_level.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <unistd.h>

#include <array>

#include "core/alpha.h"

namespace heartloop {
namespace {

XWindowAttributes attributesOf(Display* display, WindowId window) {
  XWindowAttributes attributes{};
  XGetWindowAttributes(display, window, &attributes);
  return attributes;
}

bool hasManager(Display* display, WindowId root) {
  return (attributesOf(display, root).all_event_masks & SubstructureRedirectMask) != 0;
}

}  // namespace

TopLevel::TopLevel(Display* display, const WindowOptions& options, long events)
    : display_(display), root_(DefaultRootWindow(display)) {
  // One round trip, in place of one at each first use.
  std::array names{"WM_PROTOCOLS",  "WM_DELETE_WINDOW", "UTF8_STRING",          "_NET_WM_NAME",
                   "_NET_WM_PID",   "_NET_WM_PING",     "_NET_WM_STATE_HIDDEN", "_NET_WM_STATE_FULLSCREEN",
                   "_NET_WM_STATE", "_NET_WM_ICON"};
  std::array<Atom, names.size()> atoms{};
  XInternAtoms(display, const_cast<char**>(names.data()), names.size(), False, atoms.data());

  // Through a resize the old picture stays, centred as the new one will be.
  XSetWindowAttributes attributes{};
  attributes.background_pixel = BlackPixel(display, DefaultScreen(display));
  attributes.bit_gravity = CenterGravity;
  attributes.event_mask = events | PropertyChangeMask;
  window_ = XCreateWindow(display, root_, 0, 0, options.size.width, options.size.height, 0, CopyFromParent, InputOutput,
                          nullptr, CWBackPixel | CWBitGravity | CWEventMask, &attributes);

  char name[] = "heartloop";
  XClassHint className{name, name};
  XWMHints hints{};
  hints.flags = InputHint;
  hints.input = True;
  XSetWMProperties(display, window_, nullptr, nullptr, nullptr, 0, nullptr, &hints, &className);
  Atom protocols[] = {atom("WM_DELETE_WINDOW"), atom("_NET_WM_PING")};
  XSetWMProtocols(display, window_, protocols, std::size(protocols));
  setProperty("_NET_WM_PID", XA_CARDINAL, getpid());
  setTitle(options.title);
  if (options.icon != nullptr) setIcon(*options.icon);

  if (options.fullscreen) {
    setProperty("_NET_WM_STATE", XA_ATOM, atom("_NET_WM_STATE_FULLSCREEN"));
    if (!hasManager(display, root_)) fillScreen(true);
  }
  XMapWindow(display, window_);
}

void TopLevel::setProperty(const char* name, Atom type, unsigned long value) {
  XChangeProperty(display_, window_, atom(name), type, 32, PropModeReplace, reinterpret_cast<unsigned char*>(&value),
                  1);
}

void TopLevel::setTitle(const std::string& title) {
  for (const Atom property : {XA_WM_NAME, atom("_NET_WM_NAME")}) {
    const bool ascii = std::ranges::all_of(title, [](unsigned char letter) { return letter < 128; });
    const Atom type = property == XA_WM_NAME && ascii ? XA_STRING : atom("UTF8_STRING");
    XChangeProperty(display_, window_, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(title.data()), int(title.size()));
  }
}

void TopLevel::setIcon(const Framebuffer& icon) {
  // The size and then the pixels, with no alpha multiplied in.
  std::vector<long> words{icon.width(), icon.height()};
  for (int y = 0; y < icon.height(); ++y) std::ranges::transform(icon.row(y), std::back_inserter(words), straightened);
  XChangeProperty(display_, window_, atom("_NET_WM_ICON"), XA_CARDINAL, 32, PropModeReplace,
                  reinterpret_cast<unsigned char*>(words.data()), int(words.size()));
}

void TopLevel::toggleFullscreen() {
  if (!hasManager(display_, root_)) return fillScreen(!fillsScreen_);
  constexpr long toggle = 2;
  constexpr long fromApplication = 1;
  XClientMessageEvent message{};
  message.window = window_;
  message.message_type = atom("_NET_WM_STATE");
  message.data.l[0] = toggle;
  message.data.l[1] = long(atom("_NET_WM_STATE_FULLSCREEN"));
  message.data.l[3] = fromApplication;
  tellManager(message);
}

void TopLevel::fillScreen(bool fill) {
  const auto placeOf = [this](WindowId window) {
    const XWindowAttributes place = attributesOf(display_, window);
    return Rect{place.x, place.y, place.x + place.width, place.y + place.height};
  };
  if (fill) windowed_ = placeOf(window_);
  const Rect place = fill ? placeOf(root_) : windowed_;
  XMoveResizeWindow(display_, window_, place.left, place.top, place.width(), place.height());
  fillsScreen_ = fill;
}

void TopLevel::tellManager(XClientMessageEvent message) {
  message.type = ClientMessage;
  message.format = 32;
  XEvent event{.xclient = message};
  XSendEvent(display_, root_, False, SubstructureNotifyMask | SubstructureRedirectMask, &event);
}

bool TopLevel::answer(const XClientMessageEvent& message) {
  if (message.message_type != atom("WM_PROTOCOLS")) return false;
  const Atom protocol = message.data.l[0];
  if (protocol == atom("_NET_WM_PING")) {
    XClientMessageEvent pong = message;
    pong.window = root_;
    tellManager(pong);
  }
  return protocol == atom("WM_DELETE_WINDOW");
}

void TopLevel::notice(const XPropertyEvent& change) {
  if (change.atom != atom("_NET_WM_STATE")) return;
  constexpr long mostStates = 64;
  Atom type = None;
  int format = 0;
  unsigned long count = 0;
  unsigned long unread = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display_, window_, change.atom, 0, mostStates, False, XA_ATOM, &type, &format, &count, &unread,
                     &data);
  const std::span states(reinterpret_cast<const Atom*>(data), format == 32 ? count : 0);
  minimised_ = std::ranges::count(states, atom("_NET_WM_STATE_HIDDEN")) > 0;
  XFree(data);
}

}  // namespace heartloop
