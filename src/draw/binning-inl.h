/// The first step of a band: sorts its items into commands for each tile.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

constexpr int edgeBlock = int{BandEdges::fieldCount} * lanes;

/// Scratch arrays only ever grow, so that a frame like the last allocates nothing.
template <class Value>
HWY_INLINE Value* withRoom(std::vector<Value>& values, std::size_t count) {
  if (HWY_UNLIKELY(count > values.size())) values.resize(count + count / 2);
  return values.data();
}

class Binner {
 public:
  Binner(const Band& band, BandScratch& scratch)
      : band_(band), scratch_(scratch), edges_(scratch.edges), tileCount_(band.tileCount()) {
    edges_.end = scratch.tileEdgeCount = 0;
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
      if (commandCount_ + scratch_.tileEdgeCount / 4 + edges_.end / 4 > maxBandCommands) {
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
    const int firstEdge = edges_.end;
    const auto [left, right] = gatherEdges(item.shape);
    Box area{{std::max(left, item.bounds.min.x), band_.top},
             {std::min(right, item.bounds.max.x), band_.top + tileHeight}};
    const auto* picture = std::get_if<PictureShader>(&std::get<Fill>(item.action).shader);
    if (picture != nullptr && !area.empty()) area = picture->inked(area);
    const auto [first, end] = tilesBetween(area.min.x, area.max.x);
    std::vector<Command>* const commands = scratch_.commands.data();
    for (int tile = first; tile < end;) {
      const Cover cover = coverOf(tile, firstEdge);
      const int next = cover.edgeCount > 0 ? tile + 1 : std::min(nextTileWithEdges(tile, firstEdge), end);
      for (; tile < next && !cover.none(); ++tile) commands[tile].push_back({index, cover});
      tile = next;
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
    const int firstEdge = edges_.end;
    gatherEdges(item.shape);

    const auto [first, end] = tilesBetween(item.bounds.min.x, item.bounds.max.x);
    for (int tile = end - 1; tile >= first; --tile) {
      std::vector<Command>& commands = scratch_.commands[tile];
      const int mark = popMark();
      if (mark == int(commands.size())) continue;
      const Cover cover = coverOf(tile, firstEdge);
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
    const auto transformed = [&](int point, int axis, float shift) HWY_ATTR {
      const Floats partial =
          hn::MulAdd(hn::LoadU(floats, polygon.y() + point), splat(place.yAxis[axis]), splat(place.origin[axis]));
      return hn::MulAdd(hn::LoadU(floats, polygon.x() + point), splat(place.xAxis[axis]), partial) - splat(shift);
    };

    const int room = polygon.edgeCount() + lanes;
    float* const gathered = withRoom(scratch_.gathered, 4 * room);
    const std::array ends{gathered, gathered + room, gathered + 2 * room, gathered + 3 * room};
    const Floats top = splat(0);
    const Floats bottom = splat(float(std::min(tileHeight, band_.target.height() - band_.top)));
    int end = 0;
    for (int i = 0; i < polygon.edgeCount(); i += lanes) {
      const Floats y0 = transformed(i, 1, float(band_.top));
      const Floats y1 = transformed(i + 1, 1, float(band_.top));
      const auto inBand = hn::Or(hn::And(y0 < bottom, top < y1), hn::And(y1 < bottom, top < y0));
      if (polygon.edgeCount() > 8 * widestVector && hn::AllFalse(floats, inBand)) continue;
      const Packing packing(floats, inBand);
      packing.store(transformed(i, 0, 0), ends[0] + end);
      packing.store(y0, ends[1] + end);
      packing.store(transformed(i + 1, 0, 0), ends[2] + end);
      packing.store(y1, ends[3] + end);
      end += packing.count();
    }

    Floats least = splat(far);
    Floats greatest = splat(-far);
    float* const values = withRoom(edges_.values, edges_.end + (end + lanes) * BandEdges::fieldCount);
    for (int i = 0; i < end; i += lanes, edges_.end += edgeBlock) {
      const auto load = [&](int which) HWY_ATTR { return hn::LoadU(floats, ends[which] + i); };
      trimToBand(values + edges_.end, hn::FirstN(floats, std::min(end - i, lanes)), load(0), load(1), load(2), load(3),
                 bottom, least, greatest);
    }
    return {hn::GetLane(hn::MinOfLanes(floats, least)), hn::GetLane(hn::MaxOfLanes(floats, greatest))};
  }

  /// Fills in one block of edges. Lanes that are not `real` become edges too far to the right to matter.
  static HWY_INLINE void trimToBand(float* block, hn::Mask<decltype(floats)> real, Floats x0, Floats y0, Floats x1,
                                    Floats y1, Floats bottom, Floats& least, Floats& greatest) {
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
                         HWY_ATTR { hn::StoreU(value, floats, block + int{field} * lanes); };
    const auto rises = y1 <= zero;
    set(BandEdges::left, left);
    set(BandEdges::right, right);
    set(BandEdges::yAtLeft, hn::IfThenElse(rightwards, fromY, toY));
    set(BandEdges::slope, ratio(toY - fromY, toX - fromX));
    set(BandEdges::direction, hn::IfThenElse(rightwards, splat(1), splat(-1)));
    set(BandEdges::crossing, hn::IfThenElse(rises, splat(1), hn::IfThenElseZero(y0 <= zero, splat(-1))));
    set(BandEdges::crossingX, hn::IfThenElse(rises, toX, fromX));
    const Ints lastRow = hn::ConvertTo(ints, hn::Max(fromY, toY)) + hn::Set(ints, 1);
    set(BandEdges::rows, hn::BitCast(floats, hn::ShiftLeft<8>(lastRow) | hn::ConvertTo(ints, hn::Min(fromY, toY))));
  }

  /// Lists the edges, from `firstEdge` on, that enter a tile.
  HWY_INLINE Cover coverOf(int tile, int firstEdge) {
    Cover cover{scratch_.tileEdgeCount};
    std::int32_t* const listed =
        withRoom(scratch_.tileEdges, cover.firstEdge + (edges_.end - firstEdge) / BandEdges::fieldCount + lanes) +
        cover.firstEdge;
    const Floats left = splat(float(tile * tileWidth));
    for (int i = firstEdge; i < edges_.end; i += edgeBlock) {
      const auto field = [&](BandEdges::Field which)
                             HWY_ATTR { return hn::LoadU(floats, &edges_.values[i + int{which} * lanes]); };
      const auto passed = field(BandEdges::right) <= left;
      const auto enters = hn::AndNot(passed, field(BandEdges::left) < left + splat(tileWidth));
      const Floats crossing = field(BandEdges::crossing);
      cover.winding += int(hn::CountTrue(floats, hn::And(passed, crossing > splat(0)))) -
                       int(hn::CountTrue(floats, hn::And(passed, crossing < splat(0))));
      const Packing entering(ints, hn::RebindMask(ints, enters));
      entering.store(laneNumbers() + hn::Set(ints, i), listed + cover.edgeCount);
      cover.edgeCount += entering.count();
    }
    scratch_.tileEdgeCount += cover.edgeCount;
    return cover;
  }

  /// From a tile that no edge enters, the first that is not covered just as it is.
  [[nodiscard]] HWY_INLINE int nextTileWithEdges(int tile, int firstEdge) const {
    Floats nearest = splat(far);
    for (int i = firstEdge; i < edges_.end; i += edgeBlock) {
      const Floats left = hn::LoadU(floats, &edges_.values[i + int{BandEdges::left} * lanes]);
      nearest = hn::IfThenElse(left > splat(float(tile * tileWidth)), hn::Min(nearest, left), nearest);
    }
    return std::max(int(hn::GetLane(hn::MinOfLanes(floats, nearest))) / tileWidth, tile + 1);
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
