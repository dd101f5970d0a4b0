#include "play/export/fit.h"

#include <cmath>

namespace heartloop {
namespace {

constexpr double goodQuality = 52;
constexpr double bestLossyQuality = 99;  ///< At 100 some formats turn lossless, and their size leaps.
constexpr double fewestFps = 10;
constexpr int shortestSide = 32;

/// One thing that a clip can give up.
struct Dial {
  std::function<void(Clip& clip, double value)> set;
  double step = 1;
};

class Fitting {
 public:
  Fitting(const FitRules& rules, const Measure& measure) : rules_(rules), measure_(measure) {}

  [[nodiscard]] const std::optional<Clip>& chosen() const { return chosen_; }
  [[nodiscard]] double shareUsed() const { return chosenBytes_ / double(rules_.maxBytes); }

  bool fits(const Clip& clip) {
    lastBytes_ = double(measure_(clip));
    if (lastBytes_ > double(rules_.maxBytes)) return false;
    chosen_ = clip;
    chosenBytes_ = lastBytes_;
    return true;
  }

  /// Turns a dial of the chosen clip up from `low`, where it stands, until the bytes are nearly used or it is at
  /// `high`.
  void raise(const Dial& dial, double low, double high) {
    constexpr double full = 0.97;
    Clip clip = chosen_.value_or(Clip{});
    dial.set(clip, high);
    if (shareUsed() >= full || low >= high || fits(clip)) return;

    // The logarithm of the size is close to a straight line.
    double highBytes = lastBytes_;
    while (shareUsed() < full && high - low > 1.5 * dial.step) {
      const double share = std::log((1 + full) / 2 / shareUsed()) / std::log(highBytes / chosenBytes_);
      const double steps = std::round((high - low) * std::clamp(share, 0.1, 0.9) / dial.step);
      const double value =
          std::clamp(low + steps * dial.step, low + dial.step, std::max(high - dial.step, low + dial.step));
      dial.set(clip, value);
      if (fits(clip)) {
        low = value;
      } else {
        high = value;
        highBytes = lastBytes_;
      }
    }
  }

 private:
  const FitRules& rules_;
  const Measure& measure_;
  std::optional<Clip> chosen_;
  double chosenBytes_ = 0;
  double lastBytes_ = 0;
};

}  // namespace

std::optional<Clip> fitClip(const Clip& best, const FitRules& rules, const Measure& measure) {
  Fitting fitting(rules, measure);
  if (fitting.fits(best)) return best;

  const int longerSide = std::max(best.size.width, best.size.height);
  const Dial quality{[](Clip& clip, double value) { clip.quality = value; }, 0.25};
  const Dial frames{[](Clip& clip, double value) { clip.frames = int(value); }};
  const Dial side{[&](Clip& clip, double value) {
    const auto scaled = [&](int length) { return std::max(1, int(std::lround(length * value / longerSide))); };
    clip.size = {scaled(best.size.width), scaled(best.size.height)};
  }};
  Clip clip = best;
  if (rules.lossy) clip.quality = std::min(best.quality, goodQuality);
  const auto spendTheRest = [&] {
    fitting.raise(quality, clip.quality, std::min(best.quality, bestLossyQuality));
    return fitting.chosen();
  };
  if (clip.quality < best.quality && fitting.fits(clip)) return spendTheRest();

  // Every second or third frame keeps the motion even. Only bytes that quality cannot use buy the frames between.
  const int fewestFrames = std::clamp(int(std::ceil(best.seconds * fewestFps - 1e-6)), 1, best.frames);
  for (int stride = 2; clip.frames > fewestFrames; ++stride) {
    const int tooMany = std::exchange(clip.frames, std::max(piecesToCover(best.frames, stride), fewestFrames));
    if (clip.frames == tooMany || !fitting.fits(clip)) continue;
    spendTheRest();
    if (fitting.shareUsed() < 0.88 && fitting.fits(clip)) {
      fitting.raise(frames, clip.frames, tooMany - 1);
      spendTheRest();
    }
    return fitting.chosen();
  }

  if (rules.mayShrink && longerSide > shortestSide) {
    side.set(clip, shortestSide);
    if (fitting.fits(clip)) {
      fitting.raise(side, shortestSide, longerSide - 1);
      return spendTheRest();
    }
  }
  const double tooGood = std::exchange(clip.quality, 1);
  if (rules.lossy && fitting.fits(clip)) fitting.raise(quality, 1, tooGood);
  return fitting.chosen();
}

}  // namespace heartloop
