/// Exact area coverage.
///
/// Coverage is summed down the columns, not along the rows: an edge adds its signed width to every pixel below it.
/// Each lane then has a column to itself, and the running sum is one addition for a whole row.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// A part of a tile that is one vector wide.
struct Strip {
  int column;  ///< In the tile.
  int left;    ///< In the picture.
  int top;

  /// The left side of each of its pixels.
  [[nodiscard]] HWY_INLINE Floats x() const { return hn::ConvertTo(floats, laneNumbers() + hn::Set(ints, left)); }
};

/// Adds one edge's changes of coverage, from row to row.
HWY_INLINE void addEdge(const Strip& strip, const float* edge, float (*changes)[tileWidth], int firstRow, int lastRow) {
  const auto field = [&](BandEdges::Field which) HWY_ATTR { return splat(edge[int{which} * lanes]); };
  const Floats zero = splat(0);
  const Floats one = splat(1);

  // The piece of the edge in each column.
  const Floats left = field(BandEdges::left);
  const Floats from = clamp(strip.x(), left, field(BandEdges::right)) - left;
  const Floats to = clamp(strip.x() + one, left, field(BandEdges::right)) - left;
  const Floats width = (to - from) * field(BandEdges::direction);
  const Floats fromY = hn::MulAdd(from, field(BandEdges::slope), field(BandEdges::yAtLeft));
  const Floats toY = hn::MulAdd(to, field(BandEdges::slope), field(BandEdges::yAtLeft));
  const Floats height = hn::Abs(toY - fromY);
  const Floats halfPerHeight = splat(0.5F) / hn::Max(height, splat(1e-6F));

  // Between the piece and a line `depth` below its top lies a triangle, and then a rectangle.
  Floats depth = splat(float(firstRow)) - hn::Min(fromY, toY);
  Floats areaAbove = zero;
  Floats coverAbove = zero;
  float* change = &changes[firstRow][strip.column];
  do {
#pragma GCC unroll 8
    for (int i = 0; i < BandScratch::rowBatch; ++i, change += tileWidth) {
      depth += one;
      const Floats below = hn::Max(depth, zero);
      const Floats beside = hn::Min(below, height);
      const Floats area = hn::MulAdd(beside, hn::MulSub(beside, halfPerHeight, one), below);
      const Floats cover = area - areaAbove;
      hn::Store(hn::MulAdd(cover - coverAbove, width, hn::Load(floats, change)), floats, change);
      areaAbove = area;
      coverAbove = cover;
    }
  } while ((firstRow += BandScratch::rowBatch) <= lastRow);
}

/// Calls `visit(row, weights)`, from the top, for the rows of the strip that the shape may cover.
/// With `EveryRow`, for the others too. The weights are coverage times `strength`.
template <bool EveryRow = false, class Visit>
HWY_INLINE void sweep(const Strip& strip, const Cover& cover, float strength, BandScratch& scratch, Visit visit) {
  Floats winding = splat(float(cover.winding));
  int firstRow = tileHeight;
  int lastRow = 0;
  const float* const edges = scratch.edges.values.data();
  for (const int place : std::span(scratch.tileEdges).subspan(cover.firstEdge, cover.edgeCount)) {
    const float* const edge = edges + place;
    const Floats past = strip.x() + splat(1) - splat(edge[int{BandEdges::crossingX} * lanes]);
    winding = hn::MulAdd(clamp(past, splat(0), splat(1)), splat(edge[int{BandEdges::crossing} * lanes]), winding);

    // Where a tile is several strips wide, an edge may miss this one.
    if (lanes < tileWidth && !(edge[int{BandEdges::left} * lanes] < float(strip.left + lanes) &&
                               edge[int{BandEdges::right} * lanes] > float(strip.left))) {
      continue;
    }
    const int rows = std::bit_cast<int>(edge[int{BandEdges::rows} * lanes]);
    const int top = rows & 255;
    const int bottom = rows >> 8;
    addEdge(strip, edge, scratch.changes, top, bottom);
    firstRow = std::min(firstRow, top);
    lastRow = std::max(lastRow, bottom);
  }

  // Clamping the sum is the non-zero rule.
  const auto weights = [&]() HWY_ATTR { return Weights::of(hn::Min(hn::Abs(winding), splat(1)), strength); };
  const auto visible = [&]() HWY_ATTR { return !hn::AllTrue(floats, hn::Abs(winding) < splat(1e-3F)); };

  int row = 0;
  if (!visible()) {
    for (; EveryRow && row < firstRow; ++row) visit(row, Weights{hn::Zero(shorts)});
    row = firstRow;
  }
  for (const int end = std::min(lastRow + 1, tileHeight); row < end; ++row) {
    float* const change = &scratch.changes[row][strip.column];
    winding += hn::Load(floats, change);
    hn::Store(splat(0), floats, change);
    visit(row, weights());
  }
  // A batch that runs past its edge's end adds only rounding errors.
  for (int i = 1; i < BandScratch::rowBatch; ++i)
    hn::Store(splat(0), floats, &scratch.changes[lastRow + i][strip.column]);
  if (!visible()) {
    if (!EveryRow) return;
    winding = splat(0);
  }
  for (const Weights steady = weights(); row < tileHeight; ++row) visit(row, steady);
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
