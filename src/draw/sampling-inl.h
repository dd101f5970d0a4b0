/// The colours of a picture, for one strip: three ways to the same bilinear filter, from the quickest down.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// The two texels either side of some places along one axis, and the weight of the second.
struct Taps {
  HWY_INLINE Taps(Floats places, int size) {
    const Floats centered = clamp(places - splat(0.5F), splat(0), splat(float(size - 1)));
    first = hn::Min(hn::ConvertTo(ints, centered), hn::Set(ints, std::max(size - 2, 0)));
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
    // The next tile's texels lie a row apart, which the processor would not foresee.
    const int ahead = std::min(rightmost_ + tileWidth, texels.width() - 1);
    for (int y = upperRows_[0]; y <= upperRows_[tileHeight - 1]; ++y) hwy::Prefetch(&texels.row(y)[ahead]);
  }

  [[nodiscard]] static bool suits(const Framebuffer& texels, const Transform& fromPixels) {
    return fromPixels.xAxis.y == 0 && fromPixels.yAxis.x == 0 && texels.width() >= lanes &&
           std::abs(fromPixels.xAxis.x) < 4 && std::abs(fromPixels.yAxis.y) < 4;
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

/// A picture under any transform. Plain copies of neighbouring texels are quicker than gather instructions, so long as
/// they are made some rows before the vectors that load them.
class TurnedRows {
 public:
  HWY_INLINE TurnedRows(const Framebuffer& texels, const Transform& fromPixels, const Strip& strip)
      : texels_(texels), places_(fromPixels, strip) {}

  HWY_INLINE Pixels operator()(int row) {
    if (row >= first_ + batch) fetchFrom(row);
    const Fetched& fetched = fetched_[row - first_];
    const auto filtered = [&](const Pixel* pairs) HWY_ATTR {
      const Words low = hn::LoadU(words, pairs);
      const Words high = hn::LoadU(words, pairs + lanes);
      return lerp(Pixels::unpack(hn::ConcatEven(words, high, low)), Pixels::unpack(hn::ConcatOdd(words, high, low)),
                  fetched.across);
    };
    return lerp(filtered(fetched.upper), filtered(fetched.lower), fetched.down);
  }

 private:
  static constexpr int batch = 8;

  struct Fetched {
    Weights across;
    Weights down;
    std::int32_t places[lanes];
    Pixel upper[2 * lanes];
    Pixel lower[2 * lanes];
  };

  HWY_NOINLINE void fetchFrom(int row) {
    first_ = row;
    const std::span<Fetched> wanted(fetched_, std::min(batch, tileHeight - row));
    for (Fetched& fetched : wanted) {
      const Taps columns(places_.x(row), texels_.width());
      const Taps rows(places_.y(row++), texels_.height());
      fetched.across = columns.weights;
      fetched.down = rows.weights;
      hn::StoreU(rows.first * hn::Set(ints, int(texels_.stride())) + columns.first, ints, fetched.places);
    }
    const Pixel* const upper = texels_.row(0).data();
    const Pixel* const lower = texels_.row(std::min(1, texels_.height() - 1)).data();
    for (Fetched& fetched : wanted) {
#pragma GCC unroll 16
      for (int i = 0; i < lanes; ++i) {
        const int place = fetched.places[i];
        std::memcpy(&fetched.upper[2 * i], upper + place, 2 * sizeof(Pixel));
        std::memcpy(&fetched.lower[2 * i], lower + place, 2 * sizeof(Pixel));
      }
    }
  }

  const Framebuffer& texels_;
  StripPlaces places_;
  int first_ = -batch;
  Fetched fetched_[batch];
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
