/// The last step of a band: its pixels go to the target, each once.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// Writes tiles to the target. Neighbours of one plain colour are filled together, along the rows.
class TileWriter {
 public:
  explicit TileWriter(const Band& band)
      : first_(band.target.row(band.top).data()),
        stride_(band.target.stride()),
        width_(band.target.width()),
        rows_(std::min(tileHeight, band.target.height() - band.top)) {}

  HWY_INLINE void fill(int left, Pixel color) {
    if (left != runEnd_ || color != runColor_) {
      finish();
      runStart_ = left;
      runColor_ = color;
    }
    runEnd_ = left + tileWidth;
  }

  /// Starts to fetch the memory of a tile that will be written soon.
  HWY_INLINE void expect(int left) const {
    for (int row = 0; row < rows_; ++row) hwy::Prefetch(first_ + row * stride_ + left);
  }

  void read(int left, Tile& tile) const {
    const int count = std::min(tileWidth, width_ - left);
    for (int row = 0; row < rows_; ++row) std::copy_n(first_ + row * stride_ + left, count, tile.rows[row]);
  }

  HWY_INLINE void copy(int left, const Tile& tile) const {
    Pixel* to = first_ + left;
    if (left + tileWidth > width_) {
      for (int row = 0; row < rows_; ++row) std::copy_n(tile.rows[row], width_ - left, to + row * stride_);
      return;
    }
    const std::ptrdiff_t stride = stride_;
    for (int row = 0, rows = rows_; row < rows; ++row, to += stride) {
      for (int x = 0; x < tileWidth; x += lanes) hn::StoreU(hn::Load(words, &tile.rows[row][x]), words, to + x);
    }
  }

  /// The commonest tile with an edge in it, one colour over another, goes straight to the target if it fits there.
  HWY_INLINE bool paintTwoColors(const Band& band, int left, Pixel beneath, std::span<const Command> commands,
                                 BandScratch& scratch) const {
    if (commands.size() > 1 || rows_ < tileHeight || left + tileWidth > width_) return false;
    const auto* solid = std::get_if<SolidShader>(&std::get<Fill>(band.list.items[commands[0].item].action).shader);
    if (solid == nullptr) return false;

    const Pixels base = Pixels::unpack(hn::Set(words, beneath));
    const Pixels color = Pixels::unpack(hn::Set(words, solid->opaque));
    for (int column = 0; column < tileWidth; column += lanes) {
      sweep<true>({column, left + column, band.top}, commands[0].cover, solid->alpha, scratch,
                  [&, to = first_ + left + column, stride = stride_](int row, Weights weights)
                      HWY_ATTR { lerp(base, color, weights).store(to + row * stride); });
    }
    return true;
  }

  /// Fills the run of plain tiles so far.
  void finish() {
    const int count = std::min(runEnd_, width_) - runStart_;
    const Pixel color = runColor_;
    const std::ptrdiff_t stride = stride_;
    Pixel* to = first_ + std::exchange(runStart_, runEnd_);
    for (int rows = count > 0 ? rows_ : 0; rows > 0; --rows, to += stride) {
      int x = 0;
      for (; x + lanes <= count; x += lanes) hn::StoreU(hn::Set(words, color), words, to + x);
      for (; x < count; ++x) to[x] = color;
    }
  }

 private:
  Pixel* first_;
  std::ptrdiff_t stride_;
  int width_;
  int rows_;
  int runStart_ = 0;
  int runEnd_ = 0;
  Pixel runColor_ = 0;
};

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
