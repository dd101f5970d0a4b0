#include "window/desktop.h"

#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <thread>

// Last, because Xlib makes macros of common words.
#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

namespace heartloop::test {
namespace {

constexpr std::chrono::milliseconds pollInterval{5};

void demand(bool holds, const std::string& complaint) {
  if (!holds) throw std::runtime_error(complaint);
}

long fieldOf(const std::filesystem::path& status, std::string_view field) {
  std::ifstream lines(status);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(field)) return std::stol(line.substr(field.size() + 1));
  }
  return 0;
}

long wakeUps(pid_t process) {
  long count = 0;
  for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    for (const char* field : {"voluntary_ctxt_switches", "nonvoluntary_ctxt_switches"}) {
      count += fieldOf(thread.path() / "status", field);
    }
    // A thread that spins on a core of its own is never switched out.
    if (readWholeFile(thread.path() / "stat").find(") R ") != std::string::npos) return -1;
  }
  return count;
}

Arguments serverCommand(int depth, const Arguments& options) {
  const std::string screen = fmt::format("{}x{}x{}", Desktop::screen.width, Desktop::screen.height, depth);
  Arguments command{"Xvfb", "-displayfd", "1", "-noreset", "-extension", "GLX", "-screen", "0", screen};
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(pollInterval);
  }
  return true;
}

bool sleeps(pid_t process) {
  const long before = wakeUps(process);
  for (int look = 0; look < 12; ++look) {
    std::this_thread::sleep_for(pollInterval);
    if (before < 0 || wakeUps(process) != before) return false;
  }
  return true;
}

std::chrono::nanoseconds processorTime(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  clock_getcpuclockid(process, &clock);
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

long statusOf(pid_t process, std::string_view field) { return fieldOf(fmt::format("/proc/{}/status", process), field); }

struct Desktop::Client {
  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }
  void sync() const { XSync(display, False); }

  void sendProtocol(Id window, const char* protocol) const {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = atom("WM_PROTOCOLS");
    event.xclient.format = 32;
    event.xclient.data.l[0] = long(atom(protocol));
    event.xclient.data.l[2] = long(window);
    XSendEvent(display, window, False, NoEventMask, &event);
    sync();
  }

  template <class Items>
  Items property(Id window, const char* name) const {
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long unread = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display, window, atom(name), 0, 4096, False, AnyPropertyType, &type, &format, &count, &unread,
                       &data);
    const auto* first = reinterpret_cast<const typename Items::value_type*>(data);
    Items items(first, first + count);
    XFree(data);
    return items;
  }

  Display* display;
};

Desktop::Desktop(int depth, const Arguments& serverOptions) : server_(serverCommand(depth, serverOptions)) {
  const bool started = eventually([&] { return server_.outSoFar().ends_with('\n'); });
  demand(started, "Xvfb did not start: " + server_.errSoFar());
  name_ = fmt::format(":{}", std::stoi(server_.outSoFar()));
  client_ = std::make_unique<Client>(Client{XOpenDisplay(name_.c_str())});
  demand(client_->display != nullptr, "cannot reach Xvfb");
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  XAutoRepeatOff(client_->display);
}

Desktop::~Desktop() {
  XCloseDisplay(client_->display);
  kill(server_.id(), SIGTERM);  // So that it removes its socket.
  server_.wait();
}

Desktop::Id Desktop::root() const { return DefaultRootWindow(client_->display); }

bool Desktop::hasExtension(const char* name) const {
  int unused = 0;
  return XQueryExtension(client_->display, name, &unused, &unused, &unused) != False;
}

Desktop::Id Desktop::findWindow() {
  Id found = 0;
  const bool appeared = eventually([&] {
    Id unused = 0;
    Id* children = nullptr;
    unsigned count = 0;
    XQueryTree(client_->display, root(), &unused, &unused, &children, &count);
    for (const Id child : std::span(children, count)) {
      XWindowAttributes state{};
      XGetWindowAttributes(client_->display, child, &state);
      if (state.map_state == IsViewable && text(child, "WM_NAME").find("heartloop") != std::string::npos) found = child;
    }
    XFree(children);
    return found != 0;
  });
  demand(appeared, "no window appeared");
  focus(found);
  return found;
}

void Desktop::focus(Id window) {
  XSetInputFocus(client_->display, window, RevertToPointerRoot, CurrentTime);
  client_->sync();
}

Desktop::Id Desktop::makeWindow(Rect place) {
  const Id window =
      XCreateSimpleWindow(client_->display, root(), place.left, place.top, place.width(), place.height(), 0, 0, 0);
  XSelectInput(client_->display, window, ButtonPressMask);
  map(window, true);
  return window;
}

Framebuffer Desktop::look(Id window) {
  XWindowAttributes state{};
  if (XGetWindowAttributes(client_->display, window, &state) == 0) return {};
  return look(window, {0, 0, state.width, state.height});
}

Framebuffer Desktop::look(Id window, Rect area) {
  XImage* image =
      XGetImage(client_->display, window, area.left, area.top, area.width(), area.height(), AllPlanes, ZPixmap);
  if (image == nullptr) return {};
  Framebuffer picture(area.size());
  for (int y = 0; y < area.height(); ++y) {
    for (int x = 0; x < area.width(); ++x) {
      const unsigned long code = XGetPixel(image, x, y);
      const auto level = [&](unsigned long mask) { return Pixel(((code & mask) * 255 + mask / 2) / mask); };
      picture.row(y)[x] = image->depth == 24 ? 0xff000000 | code
                                             : 0xff000000 | level(image->red_mask) << 16 |
                                                   level(image->green_mask) << 8 | level(image->blue_mask);
    }
  }
  XDestroyImage(image);
  return picture;
}

std::string Desktop::text(Id window, const char* property) { return client_->property<std::string>(window, property); }

std::vector<unsigned long> Desktop::numbers(Id window, const char* property) {
  return client_->property<std::vector<unsigned long>>(window, property);
}

void Desktop::press(const char* key) {
  hold(key, true);
  hold(key, false);
}

void Desktop::hold(const char* key, bool down) {
  XTestFakeKeyEvent(client_->display, XKeysymToKeycode(client_->display, XStringToKeysym(key)), int(down), 0);
  client_->sync();
}

void Desktop::holdButton(bool down) {
  XTestFakeButtonEvent(client_->display, Button1, int(down), 0);
  client_->sync();
}

void Desktop::movePointer(int x, int y) {
  XTestFakeMotionEvent(client_->display, 0, x, y, 0);
  client_->sync();
}

void Desktop::resize(Id window, Size size) {
  XResizeWindow(client_->display, window, size.width, size.height);
  client_->sync();
}

void Desktop::map(Id window, bool mapped) {
  (mapped ? XMapWindow : XUnmapWindow)(client_->display, window);
  client_->sync();
}

void Desktop::destroy(Id window) {
  XDestroyWindow(client_->display, window);
  client_->sync();
}

void Desktop::paintWhite(Id window, Rect area) {
  GC pen = DefaultGC(client_->display, 0);
  XSetForeground(client_->display, pen, WhitePixel(client_->display, 0));
  XFillRectangle(client_->display, window, pen, area.left, area.top, area.width(), area.height());
  client_->sync();
}

void Desktop::askToClose(Id window) {
  demand(std::ranges::count(numbers(window, "WM_PROTOCOLS"), client_->atom("WM_DELETE_WINDOW")) == 1,
         "a window manager would kill this window, not ask it to close");
  client_->sendProtocol(window, "WM_DELETE_WINDOW");
}

void Desktop::markMinimised(Id window, bool minimised) {
  Atom hidden = client_->atom("_NET_WM_STATE_HIDDEN");
  XChangeProperty(client_->display, window, client_->atom("_NET_WM_STATE"), XA_ATOM, 32, PropModeReplace,
                  reinterpret_cast<unsigned char*>(&hidden), int(minimised));
  client_->sync();
}

void Desktop::disconnect(Id window) {
  XKillClient(client_->display, window);
  client_->sync();
}

bool Desktop::answersPing(Id window) {
  XSelectInput(client_->display, root(), SubstructureNotifyMask);
  client_->sendProtocol(window, "_NET_WM_PING");
  return eventually([&] {
    XEvent answer{};
    return XCheckTypedEvent(client_->display, ClientMessage, &answer) != False &&
           Id(answer.xclient.data.l[2]) == window;
  });
}

}  // namespace heartloop::test

#undef None  // doctest has a use for the word.
