/// The second step of a band: carries out one tile's commands.

HWY_BEFORE_NAMESPACE();
namespace heartloop::HWY_NAMESPACE {
namespace {

/// CSS's hue-rotate. It is linear, so it works with alpha multiplied in.
void rotateHue(Tile& tile, float degrees) {
  constexpr float luma[] = {0.213F, 0.715F, 0.072F};
  constexpr float quarterTurn[3][3] = {
      {-0.213F, -0.715F, 0.928F}, {0.143F, 0.140F, -0.283F}, {-0.787F, 0.715F, 0.072F}};
  const Vec2 turn = Transform::rotation(degrees).xAxis;
  float matrix[3][3];
  for (int to = 0; to < 3; ++to) {
    for (int from = 0; from < 3; ++from) {
      matrix[to][from] = luma[from] + turn.x * (float(to == from) - luma[from]) + turn.y * quarterTurn[to][from];
    }
  }
  for (auto& row : tile.rows) {
    for (int x = 0; x < tileWidth; x += lanes) {
      const Ints packed = hn::BitCast(ints, hn::Load(words, row + x));
      if (hn::AllTrue(ints, packed == hn::Zero(ints))) continue;
      const auto part = [&](int shift) HWY_ATTR {
        return hn::ConvertTo(floats, hn::ShiftRightSame(packed, shift) & hn::Set(ints, 255));
      };
      Ints turned = hn::ShiftRight<24>(packed);
      for (const auto& weights : matrix) {
        const Floats sum = part(16) * splat(weights[0]) + part(8) * splat(weights[1]) + part(0) * splat(weights[2]);
        turned = hn::ShiftLeft<8>(turned) | hn::NearestInt(clamp(sum, splat(0), part(24)));
      }
      hn::Store(hn::BitCast(words, turned), words, row + x);
    }
  }
}

HWY_INLINE void clear(Tile& tile, Pixel pixel) {
  for (auto& row : tile.rows) {
    for (int x = 0; x < tileWidth; x += lanes) hn::Store(hn::Set(words, pixel), words, row + x);
  }
}

/// Paints one strip of a sheet through one shape.
struct StripPainter {
  Tile& sheet;
  Strip strip;
  const Cover& cover;
  BandScratch& scratch;

  [[nodiscard]] HWY_INLINE Pixel* at(int row) const { return &sheet.rows[row][strip.column]; }

  /// Laying a colour over a pixel is moving the pixel some of the way to it.
  HWY_INLINE void paint(const SolidShader& shader) const {
    const Pixels color = Pixels::unpack(hn::Set(words, shader.opaque));
    Pixel* const first = at(0);
    sweep(strip, cover, shader.alpha, scratch, [&](int row, Weights weights) HWY_ATTR {
      lerp(Pixels::load(first + row * tileWidth), color, weights).store(first + row * tileWidth);
    });
  }

  /// `rows(i)` gives the colours of row i, and is asked from the top down.
  template <class Rows>
  HWY_INLINE void paint(Rows&& rows, bool opaque, float strength = 1) const {
    Pixel* const first = at(0);
    const auto lay = [&](int row, Pixels colors) HWY_ATTR {
      over(colors, Pixels::load(first + row * tileWidth)).store(first + row * tileWidth);
    };
    if (!cover.whole() || strength < 1) {
      sweep(strip, cover, strength, scratch, [&](int row, Weights weights) HWY_ATTR { lay(row, rows(row) * weights); });
    } else if (opaque) {
      for (int row = 0; row < tileHeight; ++row) rows(row).store(first + row * tileWidth);
    } else {
      for (int row = 0; row < tileHeight; ++row) lay(row, rows(row));
    }
  }

  HWY_NOINLINE void paint(const GradientShader& shader) const {
    if (shader.spans <= lanes) {
      paint(GradientRows<true>(shader, strip), shader.opaque);
    } else {
      paint(GradientRows<false>(shader, strip), shader.opaque);
    }
  }

  HWY_NOINLINE void paint(const Framebuffer& texels, const Transform& fromPixels, bool opaque) const {
    withPictureRows(texels, fromPixels, strip, [&](auto&& rows) HWY_ATTR { paint(rows, opaque); });
  }

  /// From the smaller copy that has between 0.8 and 1.6 texels to a pixel.
  void paint(const PictureShader& shader) const {
    const float texelsToPixel = std::min(shader.fromPixels.stretch(), float(Size::maxSide));
    const int halvings = int(std::bit_width(unsigned(texelsToPixel / 1.6F)));
    paint(shader.picture->halved(halvings), Transform::scaling(1 / float(1 << halvings)) * shader.fromPixels,
          shader.picture->opaque());
  }
};

/// Where thousands of shapes overlap, what a command reads has left the caches since it was binned.
HWY_INLINE void expect(const Command& command, const Band& band, const BandScratch& scratch) {
  hwy::Prefetch(&band.list.items[command.item].action);
  if (command.cover.edgeCount == 0) return;
  const float* const edge = &scratch.edges.values[scratch.tileEdges[command.cover.firstEdge]];
  for (int field = 0; field < BandEdges::fieldCount; ++field) hwy::Prefetch(edge + field * lanes);
}

/// Leaves the result in the first of the scratch's sheets, which must hold what lies beneath the commands.
void paintTile(const Band& band, int left, std::span<const Command> commands, BandScratch& scratch) {
  std::size_t depth = 0;
  constexpr std::size_t foresight = 4;
  const bool crowded = commands.size() > 16 * foresight;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (crowded && i + foresight < commands.size()) expect(commands[i + foresight], band, scratch);
    const auto& [index, cover] = commands[i];
    const auto forEachStrip = [&, &cover = cover](auto paint) HWY_ATTR {
      for (int column = 0; column < tileWidth; column += lanes) {
        paint(StripPainter{scratch.sheets[depth], {column, left + column, band.top}, cover, scratch});
      }
    };
    const auto& action = band.list.items[index].action;
    if (const auto* fill = std::get_if<Fill>(&action)) {
      forEachStrip([&](const StripPainter& painter) HWY_ATTR {
        if (const auto* solid = std::get_if<SolidShader>(&fill->shader)) return painter.paint(*solid);
        if (const auto* gradient = std::get_if<GradientShader>(&fill->shader)) return painter.paint(*gradient);
        if (const auto* picture = std::get_if<PictureShader>(&fill->shader)) return painter.paint(*picture);
        const auto& [fromPixels, layer] = std::get<LayerShader>(fill->shader);
        const Framebuffer& texels = band.layers[layer];
        painter.paint(texels, Transform::scaling(Vec2(texels.width(), texels.height())) * fromPixels, false);
      });
    } else if (const auto* end = std::get_if<GroupEnd>(&action)) {
      Tile& group = scratch.sheets[depth--];
      if (end->hue != 0) rotateHue(group, end->hue);
      forEachStrip([&](const StripPainter& painter) HWY_ATTR {
        painter.paint(AlignedRows{&group.rows[0][painter.strip.column], tileWidth}, false, end->opacity);
      });
    } else {
      if (++depth == scratch.sheets.size()) scratch.sheets.emplace_back();
      clear(scratch.sheets[depth], 0);
    }
  }
}

}  // namespace
}  // namespace heartloop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
