/// Cairo, behind the same calls and units as Canvas, so that one function can draw on either.
#pragma once

#include <cairo.h>
#include <heartloop/draw/canvas.h>

#include "draw/curves.h"

namespace heartloop::test {

class CairoCanvas {
 public:
  explicit CairoCanvas(Size size)
      : pixels_(size), surface_(surfaceOn(pixels_)), context_(cairo_create(surface_.get())) {
    cairo_set_line_cap(cairo(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
  }

  [[nodiscard]] cairo_t* cairo() const { return context_.get(); }

  [[nodiscard]] const Framebuffer& pixels() const {
    cairo_surface_flush(surface_.get());
    return pixels_;
  }

  /// Paints it at once.
  void setBackground(Color color) {
    cairo_set_operator(cairo(), CAIRO_OPERATOR_SOURCE);
    setSource(color);
    cairo_paint(cairo());
    cairo_set_operator(cairo(), CAIRO_OPERATOR_OVER);
  }

  void fill(const Path& path, const Paint& paint, const Transform& transform = {}) {
    trace(path, transform);
    setSource(paint);
    cairo_fill(cairo());
  }

  void stroke(const Path& path, const Paint& paint, float width, const Transform& transform = {}) {
    trace(path, transform);
    setSource(paint);
    cairo_set_line_width(cairo(), width);
    cairo_stroke(cairo());
  }

  /// Only the clip and the opacity.
  void group(const Effects& effects, const std::function<void()>& drawChildren) {
    cairo_save(cairo());
    if (effects.clip) {
      trace(*effects.clip, {});
      cairo_clip(cairo());
    }
    if (effects.opacity < 1) cairo_push_group(cairo());
    drawChildren();
    if (effects.opacity < 1) {
      cairo_pop_group_to_source(cairo());
      cairo_paint_with_alpha(cairo(), effects.opacity);
    }
    cairo_restore(cairo());
  }

 private:
  struct Release {
    void operator()(cairo_t* context) const { cairo_destroy(context); }
    void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
    void operator()(cairo_pattern_t* pattern) const { cairo_pattern_destroy(pattern); }
  };
  template <class Object>
  using Owned = std::unique_ptr<Object, Release>;

  static Owned<cairo_surface_t> surfaceOn(const Framebuffer& pixels) {
    auto* bytes = reinterpret_cast<unsigned char*>(const_cast<Pixel*>(pixels.row(0).data()));
    return Owned<cairo_surface_t>(cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, pixels.width(),
                                                                      pixels.height(), 4 * int(pixels.stride())));
  }

  static cairo_matrix_t matrixOf(const Transform& t) {
    return {t.xAxis.x, t.xAxis.y, t.yAxis.x, t.yAxis.y, t.origin.x, t.origin.y};
  }

  void trace(const Path& path, const Transform& transform) {
    const float unit = float(pixels_.size().shorterSide()) / 2;
    const Transform toPixels{{unit, 0}, {0, -unit}, Vec2(pixels_.width(), pixels_.height()) / 2.0F};
    const cairo_matrix_t pathSpace = matrixOf(toPixels * transform * path.transform());
    cairo_set_matrix(cairo(), &pathSpace);
    const Vec2* p = path.curves()->points.data();
    for (const Verb verb : path.curves()->verbs) {
      if (verb == Verb::move) cairo_move_to(cairo(), p->x, p->y);
      if (verb == Verb::line) cairo_line_to(cairo(), p->x, p->y);
      if (verb == Verb::cubic) cairo_curve_to(cairo(), p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
      if (verb == Verb::close) cairo_close_path(cairo());
      p += verb == Verb::cubic ? 3 : int(verb != Verb::close);
    }
    const cairo_matrix_t paintSpace = matrixOf(toPixels * transform);
    cairo_set_matrix(cairo(), &paintSpace);
  }

  void setGradient(cairo_pattern_t* created, const std::vector<Color>& colors) {
    const Owned<cairo_pattern_t> pattern(created);
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const auto [r, g, b, a] = colors[i];
      cairo_pattern_add_color_stop_rgba(created, double(i) / double(colors.size() - 1), r, g, b, a);
    }
    cairo_set_source(cairo(), created);
  }

  void setSource(const Paint& paint) {
    if (const auto* color = std::get_if<Color>(&paint)) {
      cairo_set_source_rgba(cairo(), color->r, color->g, color->b, color->a);
    } else if (const auto* line = std::get_if<LinearGradient>(&paint)) {
      setGradient(cairo_pattern_create_linear(line->from.x, line->from.y, line->to.x, line->to.y), line->colors);
    } else if (const auto* disc = std::get_if<RadialGradient>(&paint)) {
      const Vec2 center = disc->center;
      setGradient(cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, disc->radius), disc->colors);
    } else {
      const auto& [picture, placement] = std::get<PicturePaint>(paint);
      const Vec2 size(picture->size().width, picture->size().height);
      const cairo_matrix_t toTexels = matrixOf(Transform{{size.x, 0}, {0, -size.y}, size / 2.0F} * placement.inverse());
      cairo_set_source_surface(cairo(), surfaceOn(picture->pixels()).get(), 0, 0);
      cairo_pattern_set_matrix(cairo_get_source(cairo()), &toTexels);
      cairo_pattern_set_extend(cairo_get_source(cairo()), CAIRO_EXTEND_PAD);
      cairo_pattern_set_filter(cairo_get_source(cairo()), CAIRO_FILTER_BILINEAR);
    }
  }

  Framebuffer pixels_;
  Owned<cairo_surface_t> surface_;
  Owned<cairo_t> context_;
};

}  // namespace heartloop::test
