#include <doctest/doctest.h>
#include <fmt/core.h>
#include <heartloop/formats/obj.h>

#include <random>
#include <regex>

#include "support/process.h"

namespace heartloop::test {
namespace {

using doctest::Contains;

constexpr std::string_view squareCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

ObjFile objFrom(std::string_view text) { return loadObj(ScratchFolder().write("model.obj", text)); }

std::string squareWith(std::string_view faces) { return std::string(squareCorners) + std::string(faces); }

/// Its length is the triangle's area.
Vec3 areaOf(const Mesh& mesh, const Mesh::Triangle& corners) {
  const Vec3 first = mesh.positions[corners[0]];
  return glm::cross(mesh.positions[corners[1]] - first, mesh.positions[corners[2]] - first) / 2.0F;
}

/// Triangles that overlap or stray outside their face make this more than the face's area.
double totalArea(const Mesh& mesh) {
  double sum = 0;
  for (const Mesh::Triangle& triangle : mesh.triangles) sum += glm::length(areaOf(mesh, triangle));
  return sum;
}

bool sameShape(const Mesh& a, const Mesh& b) { return a.positions == b.positions && a.triangles == b.triangles; }

TEST_CASE("an OBJ's corners keep their uvs and normals, and share vertices where they agree") {
  const Mesh mesh = objFrom(squareWith("vt 0.25 0.75\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\nf 1/1/1 3/1/1 4\n")).mesh;
  REQUIRE(mesh.positions.size() == 4);
  CHECK(mesh.triangles == std::vector<Mesh::Triangle>{{0, 1, 2}, {0, 2, 3}});
  CHECK(mesh.uvs[2] == Vec2(0.25, 0.75));
  CHECK(mesh.normals[2] == Vec3(0, 0, 1));
  CHECK(mesh.normals[3] == Vec3(0));
}

TEST_CASE("negative OBJ indices count back from the vertices so far") {
  const Mesh mesh = objFrom(squareWith("f -4 -3 -2 -1\nv 9 9 9\n")).mesh;
  CHECK(sameShape(mesh, objFrom(squareWith("f 1 2 3 4\n")).mesh));
  CHECK(mesh.normals.empty());
}

TEST_CASE("concave OBJ faces are cut into triangles that fill them exactly") {
  std::mt19937 dice(4);
  std::uniform_real_distribution<double> reach(0.2, 1);
  for (const int count : {4, 4, 4, 4, 5, 6, 9, 17, 40, 300, 1000}) {
    // A ragged star, which runs either way round on a slanted plane.
    const double way = dice() % 2 == 0 ? 1 : -1;
    const Vec3 across(0.6, 0, 0.8);
    const Vec3 up(0, 1, 0);
    std::vector<Vec2> star;
    std::string text;
    std::string face = "f";
    for (int i = 0; i < count; ++i) {
      const double angle = way * 2 * pi * (i + 0.9 * reach(dice)) / count;
      star.push_back(Vec2(std::cos(angle), std::sin(angle)) * float(reach(dice)));
      const Vec3 point = across * star[i].x + up * star[i].y;
      text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
      face += fmt::format(" {}", i + 1);
    }
    double area = 0;
    for (int i = 0; i < count; ++i) area += way * cross(star[i], star[(i + 1) % count]) / 2;

    const Mesh mesh = objFrom(text + face + "\n").mesh;
    CHECK(mesh.triangles.size() == count - 2);
    CHECK(totalArea(mesh) == doctest::Approx(area).epsilon(1e-4));
    CHECK(glm::dot(areaOf(mesh, mesh.triangles[0]), glm::cross(across, up)) * way > 0);
  }
}

TEST_CASE("an OBJ face may reach a hole along a slit, or cross itself") {
  const std::string hole = "v 0.25 0.25 0\nv 0.25 0.75 0\nv 0.75 0.75 0\nv 0.75 0.25 0\nf 1 2 3 4 1 5 6 7 8 5\n";
  CHECK(totalArea(objFrom(squareWith(hole)).mesh) == doctest::Approx(0.75));
  CHECK(objFrom(squareWith("v 2 3 0\nf 1 3 2 4 5\n")).mesh.triangles.size() == 3);
}

TEST_CASE("an OBJ reads the same however it was saved") {
  const std::string clean = squareWith("f 1 2 3 4\n");
  const auto replaced = [&](const char* what, const char* with) {
    return std::regex_replace(clean, std::regex(what), with);
  };
  for (const std::string& text : {replaced("\n", "\r\n"), replaced("\n", "\r"), replaced(" ", "\t"),
                                  replaced("\n", "  \n\n "), replaced("\n", " # 1 2\n"), replaced("2 3", "2 \\\r\n3"),
                                  "\xef\xbb\xbf" + clean, "# C:\\models\\\n" + clean, clean.substr(0, clean.size() - 1),
                                  "f 1 2 3 4\n" + std::string(squareCorners), clean + "l 1 2\nf 1 2\ns off\n"}) {
    CAPTURE(text);
    CHECK(sameShape(loadObj(ScratchFolder().write("MODEL.OBJ", text)).mesh, objFrom(clean).mesh));
  }
}

TEST_CASE("a faulty OBJ gets an error that names the file and the line") {
  const std::pair<std::string, const char*> faults[] = {
      {squareWith("f 1 2 5\n"), "model.obj:5: a face uses vertex 5, but there are 4"},
      {squareWith("f 1 2 -5\n"), "model.obj:5: a face uses vertex -5"},
      {squareWith("f 0 1 2\n"), "model.obj:5: a face uses vertex 0"},
      {squareWith("f 1 2 4294967299\n"), "model.obj:5: a face"},
      {squareWith("vn 0 0 1\nf 1//1 2//1 3//2\n"), "model.obj:6: a face uses normal 2, but there are 1"},
      {squareWith("f one two three\n"), "model.obj:5: a face needs whole numbers"},
      {squareWith("f 1 2 3\nf 1 3"), "model.obj:6: the last face is not whole; is the file cut off?"},
      {squareWith("vn 0 0 1\nf 1//1 2//1 3/"), "cut off?"},
      {squareWith("v 1 0"), "model.obj:5: a vertex needs 3 finite numbers"},
      {squareWith(""), "model.obj has vertices but no faces"},
      {"v 0,5 1,5 0\n", "with a point before any decimals"},
      {"v nan 0 0\n", "model.obj:1: a vertex"},
      {"v 1e99 0 0\n", "model.obj:1: a vertex"},
      {squareWith("f 1 1 1\n"), "no face with any area"},
      {"", "model.obj is not a Wavefront OBJ file"},
      {"solid cube\nfacet normal 0 0 1\n", "model.obj is not a Wavefront OBJ file"},
      {std::string("\xff\xfev\0 \0", 6), "UTF-16"}};
  for (const auto& fault : faults) CHECK_THROWS_WITH_AS(objFrom(fault.first), Contains(fault.second), Error);

  std::string crowded = squareWith("f");
  for (int i = 0; i <= ObjLimits::maxCorners; ++i) crowded += " 1";
  CHECK_THROWS_WITH_AS(objFrom(crowded + "\n"), Contains("limit of 20000 corners"), Error);
}

TEST_CASE("an OBJ takes its materials from the MTL files that it names") {
  const ScratchFolder folder;
  const std::string mtl =
      folder.write("My Paints.MTL",
                   "\xef\xbb\xbfnewmtl Material #1\r\nKd 1 0.5 0\r\nKs 0.5 0.5 0.5\r\nNs 64\r\nd 0.25\r\n"
                   "illum 2\r\nnewmtl wood\r\nmap_Kd C:\\maps\\Oak.PNG\r\n");
  const std::string picture = folder.write("oak.png", "");
  std::vector<std::filesystem::path> sources;
  const ObjFile obj = loadObj(
      folder.write("a.obj",
                   squareWith("mtllib my paints.mtl\nf 1 2 3\nusemtl Material #1\nf 1 2 3\nusemtl wood \nf 1 3 4\n")),
      {.noteSource = [&](const auto& file) { sources.push_back(file); }});
  const auto materialOf = [&](int face) { return obj.materials.at(obj.mesh.materials.at(face)); };
  CHECK(materialOf(0).color == colors::white);
  CHECK(materialOf(1).color == Color{1, 0.5, 0});
  CHECK(materialOf(1).specular == 0.5);
  CHECK(materialOf(1).shininess == 64);
  CHECK(materialOf(1).opacity == 0.25);
  CHECK(materialOf(2).picture == picture);
  CHECK(sources == std::vector<std::filesystem::path>{mtl});
}

TEST_CASE("an OBJ whose MTL file is missing is white, with a warning") {
  std::string warning;
  const ObjFile obj = loadObj(ScratchFolder().write("a.obj", squareWith("mtllib gone.mtl\nusemtl red\nf 1 2 3\n")),
                              {.warn = [&](std::string_view line) { warning = line; }});
  CHECK(obj.materials.at(obj.mesh.materials.at(0)).color == colors::white);
  CHECK(warning.find("gone.mtl") != std::string::npos);
}

TEST_CASE("smoothing rounds a prism's sides and keeps its rim sharp") {
  constexpr int sides = 12;
  std::string text;
  std::string lid = "f";
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * pi * i / sides;
    const int next = 2 * ((i + 1) % sides);
    text += fmt::format("v {0} {1} 0\nv {0} {1} 1\n", std::cos(angle), std::sin(angle));
    text += fmt::format("f {} {} {} {}\n", 2 * i + 1, next + 1, next + 2, 2 * i + 2);
    lid += fmt::format(" {}", 2 * i + 2);
  }
  const Mesh mesh = smoothed(objFrom(text + lid + "\n").mesh, 40);
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const bool onLid = areaOf(mesh, triangle).z > 1e-3;
    for (const std::uint32_t vertex : triangle) {
      const Vec3 outward = onLid ? Vec3(0, 0, 1) : mesh.positions[vertex] * Vec3(1, 1, 0);
      CHECK(glm::distance(mesh.normals[vertex], outward) < 1e-4);
    }
  }
}

}  // namespace
}  // namespace heartloop::test
