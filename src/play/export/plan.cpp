#include "play/export/plan.h"

#include <fmt/core.h>

#include <cmath>

#include "play/export/presets.h"
#include "play/export/shutter.h"
#include "play/loop.h"

namespace heartloop {
namespace {

void requireRanges(const Animation& animation, const ExportOptions& options) {
  using Limits = ExportOptions;
  requireLoop(animation, options.fps, options.at);
  requireRange("loops", options.loops, 0, Limits::maxLoops);
  requireRange("motionBlur", options.motionBlur, 1, Limits::maxMotionBlur);
  requireRange("quality", options.quality.value_or(1), 1, 100);
}

/// Sets how many frames the loop has, which of them are wanted, and how long those last.
void planTiming(ExportPlan& plan, Seconds duration, const Preset& preset, const ExportOptions& options) {
  const double seconds = duration.count();
  const double fps = options.fps.value_or(ExportOptions::defaultFps);
  plan.loopFrames = framesInLoop(duration, fps);
  const std::int64_t ticks = std::llround(seconds / plan.format.tick);

  if (plan.format.moves) {
    const double mostFps = 1 / (plan.format.tick * plan.format.fewestTicks);
    const int playable = int(ticks / plan.format.fewestTicks);
    if (plan.loopFrames > playable && fps > mostFps + 1e-6) {
      options.note(fmt::format("a {} file plays at most {:.0f} frames a second, so this one has that rate and not {:g}",
                               plan.format.extension, std::floor(mostFps + 1e-6), fps));
    }
    plan.loopFrames = std::min({plan.loopFrames, playable, preset.maxFrames});
  }

  const bool still = !plan.format.moves && !plan.pattern;
  if (still && options.frames) throw UsageError("--frames needs a name with a place for the number, such as f%04d.png");
  plan.start = options.at;
  plan.range = options.frames.value_or(FrameRange{0, still ? 1 : plan.loopFrames});
  plan.range.end = std::min(plan.range.end, plan.loopFrames);
  if (plan.range.first < 0 || plan.range.first >= plan.range.end) {
    throw UsageError(fmt::format("--frames: the loop has only the frames 0:{}", plan.loopFrames));
  }
  plan.clip.frames = plan.range.end - plan.range.first;
  const auto firstTick = [&](int frame) { return ticks * frame / plan.loopFrames; };
  plan.clip.seconds = double(firstTick(plan.range.end) - firstTick(plan.range.first)) * plan.format.tick;

  if (!plan.format.loops && options.loops > 1) {
    requireRange("--loops times the frames", double(options.loops) * plan.clip.frames, 1, ExportOptions::maxFrames);
    plan.repeats = options.loops;
    plan.clip.frames *= plan.repeats;
    plan.clip.seconds *= plan.repeats;
  }
}

}  // namespace

ExportPlan planExport(const Animation& animation, const std::filesystem::path& file, const ExportOptions& options) {
  requireRanges(animation, options);
  ExportPlan plan;
  plan.format = formatOf(file);
  if (!plan.format.moves) plan.pattern = FramePattern::find(file);

  static constexpr Preset anywhere;
  const Preset& preset = options.preset.empty() ? anywhere : findPreset(options.preset);
  if (options.maxBytes || !options.preset.empty()) {
    if (plan.pattern) throw UsageError("--max-bytes and --for fit one file, and cannot be used with numbered frames");
    plan.fit = {.maxBytes = std::min(options.maxBytes.value_or(preset.maxBytes), preset.maxBytes),
                .lossy = plan.format.lossy,
                .mayShrink = !preset.size};
  }
  plan.clip = {.size = preset.size.value_or(animation.size),
               .loops = options.loops,
               .quality = options.quality ? *options.quality
                          : plan.fit      ? 100
                                          : plan.format.defaultQuality,
               .dither = options.dither,
               .matte = options.matte && options.matte->a > 0 ? toPixel(options.matte->withAlpha(1)) : 0,
               .stop = options.stop};
  planTiming(plan, animation.duration, preset, options);

  if (plan.format.moves && plan.clip.seconds > preset.longest.count() + 1e-6) {
    throw UsageError(
        fmt::format("--for {0} allows {1:g} seconds, and this lasts {2:g}; --duration {1:g} would speed it up to fit",
                    preset.name, preset.longest.count(), plan.clip.seconds));
  }
  if (plan.format.moves && plan.clip.size.area() > ExportOptions::maxMovingPixels) {
    throw UsageError(fmt::format("--size: a frame of a {} file has at most {} million pixels, and {}x{} has more",
                                 plan.format.extension, ExportOptions::maxMovingPixels / 1'000'000,
                                 plan.clip.size.width, plan.clip.size.height));
  }
  return plan;
}

FrameSource plannedFrames(const Animation& animation, const ExportPlan& plan, const ExportOptions& options) {
  const auto newMaker = [&](const std::stop_token& stop) -> FrameMaker {
    return [&, shutter = std::make_shared<Shutter>(animation, plan.clip.size, stop)](int index) -> const Framebuffer& {
      const int frame = plan.range.first + index % (plan.range.end - plan.range.first);
      std::vector<double> moments(options.motionBlur);
      for (int k = 0; k < options.motionBlur; ++k) {
        const double turns = plan.start + (frame + double(k) / options.motionBlur) / plan.loopFrames;
        constexpr double rounding = 1e-12;  // The sum may fall just short of a whole turn.
        moments[k] = std::max(turns - std::floor(turns + rounding), 0.0);
      }
      return shutter->expose(moments);
    };
  };
  return {plan.clip.size, plan.clip.frames, newMaker, options.stop};
}

}  // namespace heartloop
