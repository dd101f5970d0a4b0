/// Moves the chosen lanes of vectors to their front. Like every -inl.h, it is compiled once for each target.
///
/// Highway has Compress for this, but below AVX-512 its version 1.0 copies a whole table to the stack in each call.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `Tag` describes vectors of 32-bit lanes.
template <class Tag>
class Packing {
 public:
  HWY_INLINE Packing(Tag /*unused*/, hn::Mask<Tag> chosen) : chosen_(chosen) {}

  [[nodiscard]] HWY_INLINE int count() const { return int(hn::CountTrue(Tag(), chosen_)); }

  /// Writes a whole vector, whose first `count` lanes are the chosen ones.
  HWY_INLINE void store(hn::Vec<Tag> values, hn::TFromD<Tag>* to) const {
    if constexpr (width > 8) {
      hn::StoreU(hn::Compress(values, chosen_), Tag(), to);
    } else {
      static constexpr auto orders = ordersByMask();
      std::uint8_t bits[8] = {};
      hn::StoreMaskBits(Tag(), chosen_, bits);
      hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(Tag(), orders[bits[0]].data())), Tag(), to);
    }
  }

 private:
  static constexpr int width = int(hn::MaxLanes(Tag()));

  [[nodiscard]] static constexpr auto ordersByMask() {
    std::array<std::array<std::int32_t, width>, 1 << width> orders{};
    for (int mask = 0; mask < 1 << width; ++mask) {
      for (int lane = 0, packed = 0; lane < width; ++lane) {
        if ((mask >> lane & 1) != 0) orders[mask][packed++] = lane;
      }
    }
    return orders;
  }

  hn::Mask<Tag> chosen_;
};

}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
