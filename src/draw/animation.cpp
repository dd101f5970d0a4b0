#include <heartloop/draw/animation.h>
#include <heartloop/draw/renderer.h>

namespace heartloop {
namespace {

class PixelLayer : public Layer {
 public:
  PixelLayer(std::shared_ptr<const DrawPixels> draw, double t, Size size)
      : draw_(std::move(draw)), t_(t), size_(size) {}

  void render(Framebuffer& target, const RenderOptions& /*options*/) const override {
    if (target.size() == size_) return drawOn(target);

    // Code that counts pixels draws another picture at another size, so a small copy is shrunk from the real one.
    Framebuffer whole(size_);
    drawOn(whole);
    Canvas canvas(target.size());
    canvas.picture(std::make_shared<Picture>(std::move(whole)), Transform::scaling(2.0F * canvas.corner()));
    TileRecord record;
    Renderer().render(canvas, target, record);
  }

  [[nodiscard]] bool hasQuickPreview() const override { return false; }

 private:
  void drawOn(Framebuffer& frame) const {
    frame.clear(colors::black);
    (*draw_)(frame, t_);
  }

  std::shared_ptr<const DrawPixels> draw_;
  double t_;
  Size size_;
};

}  // namespace

Animation pixelAnimation(DrawPixels draw, Seconds duration, Size size) {
  return {[shared = std::make_shared<const DrawPixels>(std::move(draw))](Canvas& canvas, double t) {
            canvas.layer(std::make_shared<PixelLayer>(shared, t, canvas.size()));
          },
          duration, size};
}

Framebuffer renderFrame(const Animation& animation, double t, Size size) {
  Canvas canvas(size);
  animation.draw(canvas, t);
  return render(canvas);
}

}  // namespace heartloop
