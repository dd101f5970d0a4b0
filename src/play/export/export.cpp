#include <fmt/core.h>
#include <heartloop/formats/byte_count.h>
#include <heartloop/play/export.h>

#include <cmath>
#include <mutex>

#include "core/alpha.h"
#include "play/export/plan.h"
#include "play/export/spool.h"

namespace heartloop {
namespace {

std::string describeClip(const Clip& clip, const Format& format) {
  std::string size = fmt::format("{}x{}", clip.size.width, clip.size.height);
  if (!format.moves) return size;
  return fmt::format("{}, {} frame{} in {:.4g} s", size, clip.frames, clip.frames == 1 ? "" : "s", clip.seconds);
}

void commitAndTell(OutputFile& file, const Clip& clip, const ExportPlan& plan, const ExportOptions& options) {
  const std::int64_t bytes = file.size();
  throwIfStopped(options.stop);
  file.commit();
  options.progress(1);
  options.note(
      fmt::format("wrote {}: {}, {}", file.name().string(), describeBytes(bytes), describeClip(clip, plan.format)));
}

void encodeFrames(const FrameSource& frames, const Format& format, Clip clip, OutputFile& file,
                  const AfterFrame& after) {
  clip.peek = frames.newMaker(frames.stop);
  const std::unique_ptr<Encoder> encoder = format.open(file, clip);
  const auto add = [&](const Framebuffer& frame) { return encoder->add(frame); };
  streamFrames(frames, add, after);
  encoder->finish();
}

void saveWhole(const FrameSource& frames, const std::filesystem::path& name, const ExportPlan& plan,
               const ExportOptions& options) {
  const auto attempt = [&](const Clip& clip) {
    OutputFile file(name);
    encodeFrames(frames, plan.format, clip, file, options.progress);
    commitAndTell(file, clip, plan, options);
  };
  try {
    attempt(plan.clip);
  } catch (const Translucent&) {
    Clip clip = plan.clip;
    clip.translucent = true;
    attempt(clip);
  }
}

void saveFitted(const FrameSource& frames, const std::filesystem::path& name, const ExportPlan& plan,
                const FitRules& rules, const ExportOptions& options) {
  auto kept = std::make_unique<OutputFile>(name);
  if (plan.format.external) plan.format.open(*kept, plan.clip);  // A missing ffmpeg shows before anything is drawn.
  Clip best = plan.clip;
  Spool spool(best.size, plan.repeats);
  const auto keep = [&](const Framebuffer& frame) {
    spool.add(frame);
    best.translucent = best.translucent || !isOpaque(frame, frame.bounds());
    return Encoder::Remainder{};
  };
  streamFrames({frames.size, frames.count / plan.repeats, frames.newMaker, frames.stop}, keep,
               [&](double share) { options.progress(share / 2); });

  struct FarTooLarge {
    std::int64_t estimate;
  };
  int trials = 0;
  std::int64_t smallest = std::numeric_limits<std::int64_t>::max();
  const std::optional<Clip> clip = fitClip(best, rules, [&](const Clip& trial) {
    auto file = std::make_unique<OutputFile>(name);
    std::int64_t bytes = 0;
    try {
      encodeFrames(spool.replay(trial), plan.format, trial, *file, [&](double share) {
        options.progress(1 - 0.5 * std::pow(0.8, trials + share));  // How many trials it will take is not known.
        const auto soFar = double(file->size());
        if (!plan.format.external && soFar > 1.5 * double(rules.maxBytes))
          throw FarTooLarge{std::int64_t(soFar / share)};
      });
      bytes = file->size();
    } catch (const FarTooLarge& failure) {
      bytes = failure.estimate;
    }
    ++trials;
    smallest = std::min(smallest, bytes);
    if (bytes <= rules.maxBytes) kept = std::move(file);
    return bytes;
  });
  if (!clip) {
    throw Error(fmt::format("cannot fit {} in {}: at its smallest it takes about {}", name.string(),
                            describeBytes(rules.maxBytes), describeBytes(smallest)));
  }
  std::string choice = plan.format.lossy ? fmt::format("quality {:.0f}, ", clip->quality) : "";
  if (plan.format.moves) choice += fmt::format("{:.3g} frames a second, ", clip->frames / clip->seconds);
  options.note(fmt::format("to fit {}, chose {}{}x{}", describeBytes(rules.maxBytes), choice, clip->size.width,
                           clip->size.height));
  commitAndTell(*kept, *clip, plan, options);
}

/// A new frame is there as soon as it is whole, so an interrupted render loses none. Old ones are replaced only at the
/// end, so a failure leaves them all as they were.
void saveNumbered(const FrameSource& frames, const FramePattern& pattern, const ExportPlan& plan,
                  const ExportOptions& options) {
  const std::filesystem::path first = pattern.file(plan.range.first);
  (void)OutputFile(first);  // A missing folder shows before anything is drawn.
  std::mutex mutex;
  std::vector<std::unique_ptr<OutputFile>> replacements;
  std::int64_t bytes = 0;
  const auto saveFrame = [&](int index, const Framebuffer& frame) {
    auto file = std::make_unique<OutputFile>(pattern.file(plan.range.first + index));
    const std::unique_ptr<Encoder> encoder = plan.format.open(*file, plan.clip);
    const Encoder::Remainder left = encoder->add(frame);
    left.compress();
    left.write();
    encoder->finish();
    const std::int64_t size = file->size();
    file->replacesAnother() ? file->close() : file->commit();

    const std::scoped_lock lock(mutex);
    if (file->replacesAnother()) replacements.push_back(std::move(file));
    bytes += size;
  };
  scatterFrames(frames, saveFrame, options.progress);
  throwIfStopped(options.stop);
  for (const auto& file : replacements) file->commit();

  if (const std::filesystem::path stale = pattern.file(plan.loopFrames); exists(stale)) {
    options.note(fmt::format("{} is left from a longer loop, and is no part of this one", stale.string()));
  }
  const std::string last = frames.count > 1 ? " to " + pattern.file(plan.range.end - 1).filename().string() : "";
  options.note(fmt::format("wrote {}{}: {}, {}", first.string(), last, describeBytes(bytes),
                           describeClip(plan.clip, plan.format)));
}

}  // namespace

void save(const Animation& animation, const std::filesystem::path& file, ExportOptions options) {
  if (!options.note) options.note = [](std::string_view) {};
  if (!options.progress) options.progress = [](double) {};

  const ExportPlan plan = planExport(animation, file, options);
  const FrameSource frames = plannedFrames(animation, plan, options);
  if (plan.pattern) {
    saveNumbered(frames, *plan.pattern, plan, options);
  } else if (plan.fit) {
    saveFitted(frames, file, plan, *plan.fit, options);
  } else {
    saveWhole(frames, file, plan, options);
  }
}

void save(DrawPixels draw, const std::filesystem::path& file, const ExportOptions& options) {
  save(pixelAnimation(std::move(draw)), file, options);
}

}  // namespace heartloop
