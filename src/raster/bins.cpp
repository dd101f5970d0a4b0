#include "raster/bins.h"

#include <numeric>

#include "raster/clip.h"
#include "raster/shares.h"

namespace heartloop::world {
namespace {

using Projected = Bins::Projected;

ClipPoint clipPointOf(const Piece& piece, std::uint32_t vertex) {
  const glm::dvec3 point = piece.mesh().positions[vertex];
  return piece.toClip[0] * point.x + piece.toClip[1] * point.y + piece.toClip[2] * point.z + piece.toClip[3];
}

/// Cuts the triangles of one piece into facets.
class FacetCutter {
 public:
  FacetCutter(const Stage& stage, const Screen& screen, std::span<const Piece> pieces, int piece,
              const Projected* vertices, Bins::Batch& batch)
      : stage_(stage),
        screen_(screen),
        piece_(pieces[piece]),
        object_(stage.objects[piece_.object]),
        mesh_(piece_.mesh()),
        clipper_(screen, piece_.near),
        vertices_(vertices),
        batch_(batch),
        perTile_(1 / float(screen.tileStep)) {
    source_.piece = piece;
  }

  [[gnu::flatten]] void cut(int first, int end) {
    for (source_.triangle = first; source_.triangle < end; ++source_.triangle) {
      const Mesh::Triangle& corners = mesh_.triangles[source_.triangle];
      source_.vertices = corners;
      piece_.style == Style::wireframe && !piece_.endless ? cutLines(corners) : cutFace(corners);
    }
  }

 private:
  void cutFace(const Mesh::Triangle& corners) {
    const Projected& a = vertices_[corners[0]];
    const Projected& b = vertices_[corners[1]];
    const Projected& c = vertices_[corners[2]];
    if ((a.walls | b.walls | c.walls) == 0) return addFace(a.spot, b.spot, c.spot);
    if ((a.walls & b.walls & c.walls) == 0) cutClippedFace(corners);
  }

  [[gnu::noinline]] void cutClippedFace(const Mesh::Triangle& corners) {
    const auto [left, size] = clipper_.clipTriangle(clipPointOf(piece_, corners[0]), clipPointOf(piece_, corners[1]),
                                                    clipPointOf(piece_, corners[2]));
    for (std::size_t corner = 2; corner < size; ++corner) {
      addFace(screen_.spotOf(left[0]), screen_.spotOf(left[corner - 1]), screen_.spotOf(left[corner]));
    }
  }

  void addFace(const Spot& a, const Spot& b, const Spot& c) {
    const std::int64_t area = doubleArea(a, b, c);
    source_.fromBehind = (area > 0) != piece_.mirrored;
    if (area == 0 || (source_.fromBehind && !piece_.twoSided)) return;
    const Rect bounds = intersect(Facet::boundsOf(a, b, c), Rect::of(screen_.samples));
    if (bounds.empty()) return;
    source_.fromInside = source_.fromBehind != (piece_.shading == Shading::gouraud && normalsFaceBack());
    source_.veil = piece_.style == Style::wireframe || isVeil(*stage_.coats[object_.coatOf(source_.triangle)].material);
    source_.precedence = std::int8_t(int(source_.veil) - int(piece_.endless));
    add(a, area > 0 ? b : c, area > 0 ? c : b, bounds);
  }

  /// Some files wind their triangles the wrong way round, and their normals are likelier to be right.
  [[nodiscard]] bool normalsFaceBack() const {
    if (!piece_.twoSided || mesh_.normals.empty()) return false;
    const auto [a, b, c] = source_.vertices;
    const Vec3 front = glm::cross(mesh_.positions[b] - mesh_.positions[a], mesh_.positions[c] - mesh_.positions[a]);
    return glm::dot(front, mesh_.normals[a] + mesh_.normals[b] + mesh_.normals[c]) < 0;
  }

  [[gnu::noinline, gnu::flatten]] void cutLines(const Mesh::Triangle& corners) {
    for (int edge = 0; edge < 3; ++edge) {
      if ((piece_.wires[source_.triangle].owned >> edge & 1) == 0) continue;
      const std::uint32_t from = corners[edge];
      const std::uint32_t to = corners[(edge + 1) % 3];
      source_.vertices = {from, to, corners[(edge + 2) % 3]};
      if ((vertices_[from].walls | vertices_[to].walls) == 0) {
        addLine(vertices_[from].spot, vertices_[to].spot);
      } else if (ClipPoint start = clipPointOf(piece_, from), end = clipPointOf(piece_, to);
                 clipper_.clipLine(start, end)) {
        addLine(screen_.spotOf(start), screen_.spotOf(end));
      }
    }
  }

  /// A rectangle that reaches half a line's width past each end, so that lines join.
  void addLine(const Spot& from, const Spot& to) {
    const Vec2 way(to.x - from.x, to.y - from.y);
    if (way == Vec2(0)) return;
    const glm::ivec2 half(glm::normalize(way) * (screen_.lineWidth * Spot::unit / 2 + 0.5F));
    const auto corner = [&](const Spot& end, int onward, int aside) {
      return Spot{end.x + onward * half.x - aside * half.y, end.y + onward * half.y + aside * half.x, end.nearness};
    };
    const std::array box{corner(from, -1, -1), corner(to, 1, -1), corner(to, 1, 1), corner(from, -1, 1)};
    for (const int last : {2, 3}) {
      const Rect bounds = intersect(Facet::boundsOf(box[0], box[last - 1], box[last]), Rect::of(screen_.samples));
      if (!bounds.empty()) add(box[0], box[last - 1], box[last], bounds);
    }
  }

  void add(const Spot& a, const Spot& b, const Spot& c, Rect bounds) {
    const auto index = std::uint32_t(batch_.facets.size());
    batch_.facets.emplace_back(source_).corners = {a, b, c};
    const auto enter = [&](int tile) {
      batch_.entries.push_back({std::uint32_t(2 * tile + int(source_.veil)), index});
    };

    const auto tileOf = [&](int sample) { return int((float(sample) + 0.5F) * perTile_); };
    const int overlap = 2 * screen_.apron;
    const Rect tiles{tileOf(bounds.left - overlap), tileOf(bounds.top - overlap),
                     std::min(tileOf(bounds.right - 1) + 1, screen_.tiles.width),
                     std::min(tileOf(bounds.bottom - 1) + 1, screen_.tiles.height)};
    if (tiles.size() == Size{1, 1}) return enter(tiles.top * screen_.tiles.width + tiles.left);

    const std::array edges{EdgeFunction(a, b), EdgeFunction(b, c), EdgeFunction(c, a)};
    for (int row = tiles.top; row < tiles.bottom; ++row) {
      for (int column = tiles.left; column < tiles.right; ++column) {
        const Rect area =
            Rect::of({Screen::tileSide, Screen::tileSide}).moved(column * screen_.tileStep, row * screen_.tileStep);
        if (std::ranges::any_of(edges, [&](const EdgeFunction& edge) { return edge.excludes(area); })) continue;
        enter(row * screen_.tiles.width + column);
      }
    }
  }

  const Stage& stage_;
  const Screen& screen_;
  const Piece& piece_;
  const Object& object_;
  const Mesh& mesh_;
  Clipper clipper_;
  const Projected* vertices_;
  Bins::Batch& batch_;
  float perTile_;
  Facet source_{};  ///< The next facet, but for its corners.
};

}  // namespace

void Bins::fill(const Stage& stage, const Screen& screen, std::span<const Piece> pieces, const std::stop_token& stop) {
  Shares vertices;
  Shares triangles;
  for (const Piece& piece : pieces) {
    vertices.addList(piece.mesh().positions.size());
    triangles.addList(piece.mesh().triangles.size());
  }

  projected_.resize(vertices.total());
  vertices.forEachPart(stop, [&](int /*share*/, int piece, int first, int end) {
    const Clipper clipper(screen, pieces[piece].near);
    Projected* own = &projected_[vertices.startOf(piece)];
    for (int vertex = first; vertex < end; ++vertex) {
      const ClipPoint point = clipPointOf(pieces[piece], vertex);
      own[vertex].walls = clipper.wallsPassed(point);
      if (own[vertex].walls == 0) own[vertex].spot = screen.spotOf(point);
    }
  });

  batches_.resize(triangles.count());
  for (Batch& batch : batches_) {
    batch.facets.clear();
    batch.entries.clear();
  }
  triangles.forEachPart(stop, [&](int share, int piece, int first, int end) {
    FacetCutter(stage, screen, pieces, piece, &projected_[vertices.startOf(piece)], batches_[share]).cut(first, end);
  });
  sort(screen.tileCount());
}

/// A counting sort, which keeps the order of the scene.
void Bins::sort(int tileCount) {
  starts_.assign(2 * tileCount + 1, 0);
  for (const Batch& batch : batches_) {
    for (const Batch::Entry entry : batch.entries) ++starts_[entry.bin + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(starts_.back());
  std::vector<std::size_t> next = starts_;
  for (const Batch& batch : batches_) {
    for (const Batch::Entry entry : batch.entries) sorted_[next[entry.bin]++] = &batch.facets[entry.facet];
  }
}

}  // namespace heartloop::world
