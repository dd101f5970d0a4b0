/// The colours of a picture, for one strip: three ways to the same bilinear filter, from the quickest down.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// The two texels either side of some places along one axis, and the weight of the second.
struct Taps {
  HWY_INLINE Taps(Floats places, int size) {
    const Floats centered = clamp(places - splat(0.5F), splat(0), splat(float(size - 1)));
    first = hn::ConvertTo(ints, centered);
    second = hn::Min(first + hn::Set(ints, 1), hn::Set(ints, size - 1));
    weights = Weights::of(centered - hn::ConvertTo(floats, first));
  }

  Ints first;
  Ints second;
  Weights weights;
};

/// Pixels that lie one to one on the strip's.
struct AlignedRows {
  const Pixel* first;
  std::ptrdiff_t stride;

  HWY_INLINE Pixels operator()(int row) const { return Pixels::load(first + row * stride); }
};

/// A picture that is stretched but not turned. Each of its rows is filtered across once, and needs no gather.
class UprightRows {
 public:
  HWY_INLINE UprightRows(const Framebuffer& texels, const Transform& fromPixels, const Strip& strip)
      : texels_(texels), columns_(StripPlaces(fromPixels, strip).x(0), texels.width()) {
    leftmost_ = hn::GetLane(hn::MinOfLanes(ints, columns_.first));
    rightmost_ = hn::GetLane(hn::MaxOfLanes(ints, columns_.second));
    for (int row = 0; row < tileHeight; row += lanes) {
      const Floats y = hn::ConvertTo(floats, laneNumbers() + hn::Set(ints, strip.top + row)) + splat(0.5F);
      const Taps taps(hn::MulAdd(y, splat(fromPixels.yAxis.y), splat(fromPixels.origin.y)), texels.height());
      hn::StoreU(taps.first, ints, &upperRows_[row]);
      hn::StoreU(hn::BitCast(ints, taps.weights.value), ints, &rowWeights_[row]);
    }
  }

  [[nodiscard]] static bool suits(const Framebuffer& texels, const Transform& fromPixels) {
    return fromPixels.xAxis.y == 0 && fromPixels.yAxis.x == 0 && texels.width() >= lanes &&
           std::abs(fromPixels.xAxis.x) < 4;
  }

  HWY_INLINE Pixels operator()(int row) {
    if (const int y = upperRows_[row]; y != upperRow_) {
      upper_ = y == upperRow_ + 1 ? upper_ + change_ : filtered(y);
      change_ = filtered(std::min(y + 1, texels_.height() - 1)) - upper_;
      upperRow_ = y;
    }
    return upper_ + change_ * Weights{hn::BitCast(shorts, hn::Set(ints, rowWeights_[row]))};
  }

 private:
  [[nodiscard]] HWY_INLINE Pixels filtered(int y) const {
    Words first = hn::Zero(words);
    Words second = first;
    for (int x = leftmost_; x <= rightmost_; x += lanes) {
      const int start = std::min(x, texels_.width() - lanes);
      const Words window = hn::LoadU(words, &texels_.row(y)[start]);
      const auto pick = [&](Ints columns, Words earlier) HWY_ATTR {
        const Ints offsets = columns - hn::Set(ints, start);
        const auto order = hn::IndicesFromVec(words, offsets & hn::Set(ints, lanes - 1));
        return hn::IfThenElse(hn::RebindMask(words, offsets < hn::Zero(ints)), earlier,
                              hn::TableLookupLanes(window, order));
      };
      first = pick(columns_.first, first);
      second = pick(columns_.second, second);
    }
    return lerp(Pixels::unpack(first), Pixels::unpack(second), columns_.weights);
  }

  const Framebuffer& texels_;
  Taps columns_;
  int leftmost_;
  int rightmost_;
  std::int32_t upperRows_[tileHeight];
  std::int32_t rowWeights_[tileHeight];
  int upperRow_ = -2;
  Pixels upper_{hn::Zero(shorts), hn::Zero(shorts)};
  Pixels change_ = upper_;
};

/// A picture under any transform.
class TurnedRows {
 public:
  HWY_INLINE TurnedRows(const Framebuffer& texels, const Transform& fromPixels, const Strip& strip)
      : texels_(texels), places_(fromPixels, strip) {}

  HWY_INLINE Pixels operator()(int row) const {
    const Taps columns(places_.x(row), texels_.width());
    const Taps rows(places_.y(row), texels_.height());
    const auto filtered = [&](Ints y) HWY_ATTR {
      const Ints start = y * hn::Set(ints, int(texels_.stride()));
      const auto fetch = [&](Ints x) HWY_ATTR {
        return Pixels::unpack(hn::GatherIndex(words, texels_.row(0).data(), start + x));
      };
      return lerp(fetch(columns.first), fetch(columns.second), columns.weights);
    };
    return lerp(filtered(rows.first), filtered(rows.second), rows.weights);
  }

 private:
  const Framebuffer& texels_;
  StripPlaces places_;
};

/// Calls `use` with the quickest of the three that can sample `texels` for this strip.
template <class Use>
HWY_INLINE void withPictureRows(const Framebuffer& texels, const Transform& fromPixels, const Strip& strip, Use use) {
  const Vec2 corner = fromPixels(Vec2(strip.left, strip.top));
  const Vec2 whole = glm::floor(corner + 0.5F);
  const auto near = [](Vec2 a, Vec2 b, float within) { return glm::dot(a - b, a - b) < within * within; };
  if (near(fromPixels.xAxis, {1, 0}, 1e-5F) && near(fromPixels.yAxis, {0, 1}, 1e-5F) && near(corner, whole, 2e-3F) &&
      whole.x >= 0 && whole.y >= 0 && whole.x + lanes <= float(texels.width()) &&
      whole.y + tileHeight <= float(texels.height())) {
    use(AlignedRows{&texels.row(int(whole.y))[int(whole.x)], texels.stride()});
  } else if (UprightRows::suits(texels, fromPixels)) {
    use(UprightRows(texels, fromPixels, strip));
  } else {
    use(TurnedRows(texels, fromPixels, strip));
  }
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
