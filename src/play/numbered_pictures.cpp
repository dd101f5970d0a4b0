#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/formats/frame_pattern.h>
#include <heartloop/formats/picture_file.h>
#include <heartloop/play/numbered_pictures.h>

#include <cmath>

#include "play/resample.h"

namespace heartloop {
namespace {

struct NumberedFiles {
  FramePattern pattern;
  int first = 0;
  int count = 0;
  Size size;

  [[nodiscard]] Framebuffer load(int index, Framebuffer spare = {}) const {
    const std::filesystem::path file = pattern.file(first + index);
    Framebuffer picture = loadPicture(file, std::move(spare));
    if (picture.size() == size) return picture;
    throw Error(fmt::format("{} is {}x{}, but {} is {}x{}", file.string(), picture.width(), picture.height(),
                            pattern.file(first).string(), size.width, size.height));
  }
};

NumberedFiles findNumberedFiles(std::string_view name) {
  const std::optional<FramePattern> pattern = FramePattern::find(name);
  if (!pattern) throw UsageError(fmt::format("{} has no place for a number, such as %04d", name));

  std::error_code failure;
  int first = std::numeric_limits<int>::max();
  int last = -1;
  for (const auto& entry : std::filesystem::directory_iterator(pattern->folder(), failure)) {
    if (const std::optional<int> number = pattern->numberOf(entry.path())) {
      first = std::min(first, *number);
      last = std::max(last, *number);
    }
  }
  if (failure) throw Error(fmt::format("cannot read {}: {}", name, failure.message()));
  if (last < 0) throw Error(fmt::format("no picture is named like {}", name));
  for (int index = 0; index <= last - first; ++index) {
    if (const std::filesystem::path file = pattern->file(first + index); !exists(file)) {
      throw Error(fmt::format("{} is missing from the pictures numbered {} to {}", file.string(), first, last));
    }
  }
  return {*pattern, first, last - first + 1, loadPicture(pattern->file(first)).size()};
}

/// A picture at its own size, which is decoded where it is wanted.
class ExactPicture final : public Layer {
 public:
  ExactPicture(NumberedFiles files, int index) : files_(std::move(files)), index_(index) {}

  void render(Framebuffer& target, const RenderOptions& /*options*/) const override {
    Framebuffer picture = files_.load(index_, target.view(target.bounds()));
    if (picture.size() != target.size()) picture = shrunk(picture, target.size());
    if (picture.row(0).data() != target.row(0).data()) target.copy(picture, target.bounds());
  }

 private:
  NumberedFiles files_;
  int index_;
};

void drawFitted(Canvas& canvas, Framebuffer picture) {
  const Vec2 room(canvas.size().width, canvas.size().height);
  const Vec2 own(picture.width(), picture.height());
  const float scale = std::min(room.x / own.x, room.y / own.y);
  const Vec2 fitted = glm::max(glm::round(own * scale), 1.0F);
  if (scale < 1) picture = shrunk(picture, {int(fitted.x), int(fitted.y)});

  // Its edges lie between pixels, so that it stays sharp.
  const Vec2 center = glm::floor((room - fitted) / 2.0F) + fitted / 2.0F;
  canvas.picture(
      std::make_shared<Picture>(std::move(picture)),
      canvas.toPixels().inverse() * Transform::translation(center) * Transform::scaling({fitted.x, -fitted.y}));
}

}  // namespace

bool isFramePattern(std::string_view name) { return FramePattern::find(name).has_value(); }

Animation numberedPictures(std::string_view pattern, double fps) {
  const NumberedFiles files = findNumberedFiles(pattern);
  const Seconds duration{files.count / fps};
  if (duration > Animation::longest) {
    throw UsageError(fmt::format("{} pictures at {:g} a second last longer than the limit of {:g} seconds", files.count,
                                 fps, Animation::longest.count()));
  }
  const auto draw = [files](Canvas& canvas, double t) {
    constexpr double rounding = 1e-6;  // t is often i / count, which may fall just short.
    const int index = std::clamp(int(t * files.count + rounding), 0, files.count - 1);
    if (canvas.size() == files.size) return canvas.layer(std::make_shared<ExactPicture>(files, index));
    drawFitted(canvas, files.load(index));
  };
  return {draw, std::max(duration, Animation::shortest), files.size};
}

}  // namespace heartloop
