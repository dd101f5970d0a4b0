/// The colours of a gradient, for one strip.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// Where a transform sends the centres of a strip's pixels.
class StripPlaces {
 public:
  HWY_INLINE StripPlaces(const Transform& transform, const Strip& strip) : down_(transform.yAxis) {
    const Vec2 start = transform({0.5F, float(strip.top) + 0.5F});
    x_ = hn::MulAdd(strip.x(), splat(transform.xAxis.x), splat(start.x));
    y_ = hn::MulAdd(strip.x(), splat(transform.xAxis.y), splat(start.y));
  }

  [[nodiscard]] HWY_INLINE Floats x(int row) const { return hn::MulAdd(rowNumber(row), splat(down_.x), x_); }
  [[nodiscard]] HWY_INLINE Floats y(int row) const { return hn::MulAdd(rowNumber(row), splat(down_.y), y_); }

 private:
  /// A load is cheaper than a conversion.
  [[nodiscard]] static HWY_INLINE Floats rowNumber(int row) {
    static constexpr auto numbers = [] {
      std::array<float, tileHeight> all{};
      for (int i = 0; i < tileHeight; ++i) all[i] = float(i);
      return all;
    }();
    return splat(numbers[row]);
  }

  Floats x_;
  Floats y_;
  Vec2 down_;
};

/// With `FewSpans`, the tables fit in registers, where a look-up is many times quicker.
template <bool FewSpans>
class GradientRows {
 public:
  HWY_INLINE GradientRows(const GradientShader& shader, const Strip& strip)
      : places_(shader.fromPixels, strip),
        last_(splat(float(shader.spans) * (1 - 1e-6F))),
        radial_(shader.radial),
        opaque_(shader.opaque),
        shader_(shader) {
    for (int i = 0; i < GradientShader::tableCount; ++i)
      tables_[i] = hn::LoadU(ints, shader.table(GradientShader::Table(i)));
  }

  HWY_INLINE Pixels operator()(int row) const {
    Floats place = places_.x(row);
    if (radial_) place = hn::Sqrt(hn::MulAdd(place, place, places_.y(row) * places_.y(row)));
    place = clamp(place, splat(0), last_);
    const Floats whole = hn::Floor(place);
    const Ints span = roundedInLowBits(whole, splat(1)) & hn::Set(ints, (1 << 23) - 1);
    const Weights along = Weights::of(place - whole);

    const auto lookUp = [&](GradientShader::Table table) HWY_ATTR {
      if constexpr (FewSpans) {
        return hn::BitCast(shorts, hn::TableLookupLanes(tables_[table], hn::IndicesFromVec(ints, span)));
      } else {
        return hn::BitCast(shorts, hn::GatherIndex(ints, shader_.table(table), span));
      }
    };
    Pixels color = Pixels{lookUp(GradientShader::blueRed), lookUp(GradientShader::greenAlpha)} +
                   Pixels{lookUp(GradientShader::blueRedChange), lookUp(GradientShader::greenAlphaChange)} * along;
    if (!opaque_) color = premultiplied(color);
    const Weights toByte{hn::Set(shorts, 32768 >> GradientShader::extraBits)};
    return color * toByte;
  }

 private:
  [[nodiscard]] static HWY_INLINE Pixels premultiplied(Pixels color) {
    const Shorts alpha = bothHalves<1>(color.greenAlpha);
    const Shorts full = hn::BitCast(shorts, hn::Set(ints, 255 << GradientShader::extraBits << 16));
    return Pixels{color.blueRed, hn::Max(color.greenAlpha, full)} * Weights{alpha + alpha + hn::ShiftRight<7>(alpha)};
  }

  StripPlaces places_;
  Floats last_;
  Ints tables_[GradientShader::tableCount];
  bool radial_;
  bool opaque_;
  const GradientShader& shader_;
};

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
