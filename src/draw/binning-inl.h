/// The first step of a band: sorts its items into commands for each tile.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

class Binner {
 public:
  Binner(const Band& band, BandScratch& scratch)
      : band_(band), scratch_(scratch), edges_(scratch.edges), tileCount_(band.tileCount()) {
    edges_.count = scratch.tileEdgeCount = 0;
    scratch.groupMarks.clear();
    scratch.commands.resize(tileCount_);
  }

  /// Returns the tiles that may have commands.
  CellRange binAll() {
    Box inked;
    for (const int index : band_.items) {
      const Item& item = band_.list.items[index];
      inked.add(item.bounds);
      if (std::holds_alternative<Fill>(item.action)) {
        binFill(index);
      } else if (std::holds_alternative<GroupStart>(item.action)) {
        startGroup(index);
      } else {
        endGroup(index);
      }
      if (commandCount_ + scratch_.tileEdgeCount / 4 + 2 * std::size_t(edges_.count) > maxBandCommands) {
        scratch_.commands.clear();
        throw Error("too many shapes overlap to draw");
      }
    }
    return tilesBetween(inked.min.x, inked.max.x);
  }

 private:
  [[nodiscard]] CellRange tilesBetween(float left, float right) const { return {left, right, tileWidth, tileCount_}; }

  void binFill(int index) {
    const Item& item = band_.list.items[index];
    const int firstEdge = edges_.count;
    const auto [left, right] = gatherEdges(item.shape);
    const auto [first, end] = tilesBetween(std::max(left, item.bounds.min.x), std::min(right, item.bounds.max.x));
    for (int tile = first; tile < end; ++tile) {
      const Cover cover = coverOf(tile, firstEdge);
      if (!cover.none()) scratch_.commands[tile].push_back({index, cover});
    }
    commandCount_ += std::max(end - first, 0);
  }

  void startGroup(int index) {
    const Box& bounds = band_.list.items[index].bounds;
    const auto [first, end] = tilesBetween(bounds.min.x, bounds.max.x);
    for (int tile = first; tile < end; ++tile) scratch_.groupMarks.push_back(int(scratch_.commands[tile].size()));
    scratch_.groupMarks.push_back(index);
  }

  /// A tile pays for a group only where the group changes it.
  void endGroup(int index) {
    const Item& item = band_.list.items[index];
    const auto [opacity, hue] = std::get<GroupEnd>(item.action);
    const auto popMark = [&] {
      const int mark = scratch_.groupMarks.back();
      scratch_.groupMarks.pop_back();
      return mark;
    };
    const int startIndex = popMark();
    const int firstEdge = edges_.count;
    if (item.shape.polygon) gatherEdges(item.shape);

    const auto [first, end] = tilesBetween(item.bounds.min.x, item.bounds.max.x);
    for (int tile = end - 1; tile >= first; --tile) {
      std::vector<Command>& commands = scratch_.commands[tile];
      const int mark = popMark();
      if (mark == int(commands.size())) continue;
      const Cover cover = item.shape.polygon ? coverOf(tile, firstEdge) : Cover{0, 0, 1};
      if (cover.none()) {
        commands.resize(mark);
      } else if (!cover.whole() || opacity < 1 || hue != 0) {
        commands.insert(commands.begin() + mark, {startIndex, {}});
        commands.push_back({index, cover});
        commandCount_ += 2;
      }
    }
  }

  /// Adds the shape's edges that reach into the band, and returns the least and the greatest x that they have there.
  std::pair<float, float> gatherEdges(const Shape& shape) {
    const Polygon& polygon = *shape.polygon;
    const Transform& place = shape.toPixels;
    edges_.makeRoom(polygon.edgeCount());
    const auto transformed = [&](int point, int axis, float shift) HWY_ATTR {
      const Floats partial =
          hn::MulAdd(hn::LoadU(floats, polygon.y() + point), splat(place.yAxis[axis]), splat(place.origin[axis]));
      return hn::MulAdd(hn::LoadU(floats, polygon.x() + point), splat(place.xAxis[axis]), partial) - splat(shift);
    };

    // The ends wait in four of the fields until trimToBand works out all of them.
    const std::array ends{edges_[BandEdges::left], edges_[BandEdges::right], edges_[BandEdges::yAtLeft],
                          edges_[BandEdges::slope]};
    const Floats top = splat(0);
    const Floats bottom = splat(float(std::min(tileHeight, band_.target.height() - band_.top)));
    const int first = edges_.count;
    int end = first;
    for (int i = 0; i < polygon.edgeCount(); i += lanes) {
      const Floats y0 = transformed(i, 1, float(band_.top));
      const Floats y1 = transformed(i + 1, 1, float(band_.top));
      const auto inBand = hn::Or(hn::And(y0<bottom, y1> top), hn::And(y1<bottom, y0> top));
      if (polygon.edgeCount() > 8 * widestVector && hn::AllFalse(floats, inBand)) continue;
      hn::StoreU(hn::Compress(transformed(i, 0, 0), inBand), floats, ends[0] + end);
      hn::StoreU(hn::Compress(y0, inBand), floats, ends[1] + end);
      hn::StoreU(hn::Compress(transformed(i + 1, 0, 0), inBand), floats, ends[2] + end);
      hn::StoreU(hn::Compress(y1, inBand), floats, ends[3] + end);
      end += int(hn::CountTrue(floats, inBand));
    }

    Floats least = splat(far);
    Floats greatest = splat(-far);
    for (int i = first; i < end; i += lanes) {
      const auto load = [&](int which) HWY_ATTR { return hn::LoadU(floats, ends[which] + i); };
      trimToBand(i, hn::FirstN(floats, std::min(end - i, lanes)), load(0), load(1), load(2), load(3), bottom, least,
                 greatest);
    }
    edges_.count = first + piecesToCover(end - first, lanes) * lanes;
    return {hn::GetLane(hn::MinOfLanes(floats, least)), hn::GetLane(hn::MaxOfLanes(floats, greatest))};
  }

  /// Fills in one vector of edges. Lanes that are not `real` become edges too far to the right to matter.
  HWY_INLINE void trimToBand(int at, hn::Mask<decltype(floats)> real, Floats x0, Floats y0, Floats x1, Floats y1,
                             Floats bottom, Floats& least, Floats& greatest) {
    const Floats zero = splat(0);
    const auto ratio = [](Floats a, Floats b) HWY_ATTR { return hn::IfThenElseZero(hn::Abs(b) > splat(1e-9F), a / b); };
    const Floats run = ratio(x1 - x0, y1 - y0);
    const Floats fromY = clamp(y0, zero, bottom);
    const Floats toY = clamp(y1, zero, bottom);
    const Floats fromX = hn::MulAdd(fromY - y0, run, x0);
    const Floats toX = hn::MulAdd(toY - y1, run, x1);
    const auto rightwards = fromX < toX;
    const Floats left = hn::IfThenElse(real, hn::Min(fromX, toX), splat(far));
    const Floats right = hn::IfThenElse(real, hn::Max(fromX, toX), splat(far));
    least = hn::Min(least, left);
    greatest = hn::IfThenElse(real, hn::Max(greatest, right), greatest);

    const auto set = [&](BandEdges::Field field, Floats value)
                         HWY_ATTR { hn::StoreU(value, floats, edges_[field] + at); };
    const auto rises = y1 <= zero;
    set(BandEdges::left, left);
    set(BandEdges::right, right);
    set(BandEdges::yAtLeft, hn::IfThenElse(rightwards, fromY, toY));
    set(BandEdges::slope, ratio(toY - fromY, toX - fromX));
    set(BandEdges::direction, hn::IfThenElse(rightwards, splat(1), splat(-1)));
    set(BandEdges::crossing, hn::IfThenElse(rises, splat(1), hn::IfThenElseZero(y0 <= zero, splat(-1))));
    set(BandEdges::crossingX, hn::IfThenElse(rises, toX, fromX));
    set(BandEdges::topRow, hn::Min(fromY, toY));
    set(BandEdges::bottomRow, hn::Max(fromY, toY));
  }

  /// Lists the edges, from `firstEdge` on, that enter a tile.
  HWY_INLINE Cover coverOf(int tile, int firstEdge) {
    const std::size_t needed = scratch_.tileEdgeCount + edges_.count - firstEdge + widestVector;
    if (needed > scratch_.tileEdges.size()) scratch_.tileEdges.resize(2 * needed);

    Cover cover{scratch_.tileEdgeCount};
    std::int32_t* const listed = &scratch_.tileEdges[cover.firstEdge];
    const Floats left = splat(float(tile * tileWidth));
    for (int i = firstEdge; i < edges_.count; i += lanes) {
      const auto passed = hn::LoadU(floats, edges_[BandEdges::right] + i) <= left;
      const auto enters = hn::AndNot(passed, hn::LoadU(floats, edges_[BandEdges::left] + i) < left + splat(tileWidth));
      const Floats crossing = hn::LoadU(floats, edges_[BandEdges::crossing] + i);
      cover.winding += int(hn::CountTrue(floats, hn::And(passed, crossing > splat(0)))) -
                       int(hn::CountTrue(floats, hn::And(passed, crossing < splat(0))));
      hn::StoreU(hn::Compress(laneNumbers() + hn::Set(ints, i), hn::RebindMask(ints, enters)), ints,
                 listed + cover.edgeCount);
      cover.edgeCount += int(hn::CountTrue(floats, enters));
    }
    scratch_.tileEdgeCount += cover.edgeCount;
    return cover;
  }

  static constexpr float far = 1e9F;

  const Band& band_;
  BandScratch& scratch_;
  BandEdges& edges_;
  int tileCount_;
  std::size_t commandCount_ = 0;
};

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
