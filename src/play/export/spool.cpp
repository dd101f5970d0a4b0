#include "play/export/spool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <unistd.h>

#include <cstring>

#include "play/resample.h"

namespace heartloop {
namespace {

void checkSpool(bool succeeded, const std::string& folder) {
  if (!succeeded) throw Error(fmt::format("cannot keep the frames in {}: {}", folder, std::strerror(errno)));
}

}  // namespace

Spool::Spool(Size size, int repeats) : size_(size), repeats_(repeats), packed_(size.area()) {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = folder_ + "/heartloop-XXXXXX";
  file_ = Descriptor(mkostemp(name.data(), O_CLOEXEC));
  checkSpool(file_ && unlink(name.c_str()) == 0, folder_);
}

void Spool::add(const Framebuffer& frame) {
  Framebuffer(packed_.data(), size_, size_.width).copy(frame, frame.bounds());
  checkSpool(file_.write({reinterpret_cast<const char*>(packed_.data()), packed_.size() * sizeof(Pixel)}), folder_);
  ++count_;
}

FrameSource Spool::replay(const Clip& clip) const {
  const int count = clip.frames;
  const Size size = clip.size;
  struct Buffers {
    std::vector<Pixel> packed;
    Framebuffer frame;
  };
  const auto newMaker = [=, this](const std::stop_token& /*stop*/) -> FrameMaker {
    return [=, this, buffers = std::make_shared<Buffers>()](int index) -> const Framebuffer& {
      std::vector<Pixel>& packed = buffers->packed;
      packed.resize(size_.area());
      const std::size_t bytes = packed.size() * sizeof(Pixel);
      const std::int64_t frame = std::int64_t{index} * count_ * repeats_ / count % count_;
      checkSpool(file_.read(packed.data(), bytes, frame * bytes), folder_);
      Framebuffer whole(packed.data(), size_, size_.width);
      return buffers->frame = size == size_ ? std::move(whole) : shrunk(whole, size);
    };
  };
  return {size_, count, newMaker, clip.stop};
}

}  // namespace heartloop
