#include "window/refresh_clock.h"

#include <X11/extensions/Xpresent.h>
#include <X11/extensions/Xrandr.h>

#include "core/owned.h"

namespace heartloop {
namespace {

double fastestMonitorRate(Display* display, WindowId root) {
  constexpr double usualRate = 60;
  int unused = 0;
  if (XRRQueryExtension(display, &unused, &unused) == False) return usualRate;
  const Owned<XRRScreenResources, XRRFreeScreenResources> screen(XRRGetScreenResourcesCurrent(display, root));
  if (!screen) return usualRate;

  double fastest = 0;
  for (const RRCrtc id : std::span(screen->crtcs, screen->ncrtc)) {
    const Owned<XRRCrtcInfo, XRRFreeCrtcInfo> monitor(XRRGetCrtcInfo(display, screen.get(), id));
    for (const XRRModeInfo& mode : std::span(screen->modes, screen->nmode)) {
      const double dots = double(mode.hTotal) * mode.vTotal;
      if (monitor && mode.id == monitor->mode && dots > 0) fastest = std::max(fastest, double(mode.dotClock) / dots);
    }
  }
  return fastest >= 1 ? fastest : usualRate;
}

}  // namespace

RefreshClock::RefreshClock(Display* display, WindowId window, WindowId root)
    : display_(display), window_(window), rate_(fastestMonitorRate(display, root)) {
  int opcode = 0;
  int unused = 0;
  if (XPresentQueryExtension(display, &opcode, &unused, &unused) == False) return;
  presentOpcode_ = opcode;
  XPresentSelectInput(display, window, PresentCompleteNotifyMask);
}

void RefreshClock::request() {
  if (waiting_) return;
  waiting_ = true;
  if (presentOpcode_) {
    XPresentNotifyMSC(display_, window_, 0, refreshCount_ + 1, 0, 0);
    due_ = Instant::max();
  } else {
    const std::chrono::nanoseconds period(std::int64_t(1e9 / rate_));
    due_ = std::max(due_ + period, Instant::clock::now());
  }
}

void RefreshClock::notice(XGenericEventCookie& event) {
  if (event.extension != presentOpcode_ || XGetEventData(display_, &event) == False) return;
  refreshCount_ = static_cast<const XPresentCompleteNotifyEvent*>(event.data)->msc;
  due_ = {};
  XFreeEventData(display_, &event);
}

bool RefreshClock::takeBeat() {
  if (!waiting_ || Instant::clock::now() < due_) return false;
  waiting_ = false;
  return true;
}

}  // namespace heartloop
