#include "script/world_optics.h"

namespace heartloop {
namespace {

using world::Light;

/// The way from `at` to `look_at`.
Vec3 readGaze(Table& node, Vec3 home) {
  const Vec3 gaze = node["look_at"].vec3(Vec3(0)) - node["at"].vec3(home);
  if (gaze == Vec3(0)) node.self().fail("`at` and `look_at` are the same point, so it faces no way");
  return gaze;
}

Vec3 readDirection(const Value& value, Vec3 fallback) {
  const Vec3 direction = value.vec3(fallback);
  if (direction == Vec3(0)) value.fail("{0, 0, 0} points no way");
  return direction;
}

world::Bulge readBulge(Table& table) {
  return {readSize(table.fieldOrItem("radius"), world::Bulge().radius),
          float(table.fieldOrItem("strength", 2).number(1, -0.5, 100))};
}

Light readGlow(Table& node, Light::Kind kind) {
  Light light{.kind = kind};
  light.color = node["color"].color(light.color);
  light.power = float(node["power"].number(light.power));
  light.radius = node["radius"].length(light.radius);
  light.shadows = node["shadows"].boolean(light.shadows);
  if (kind != Light::Kind::sun) light.reach = readSize(node["reach"], light.reach);
  return light;
}

}  // namespace

Content readCamera(Table& node) {
  world::Camera camera;
  camera.lookAt = readGaze(node, camera.at);
  camera.at = Vec3(0);
  camera.up = readDirection(node["up"], camera.up);
  camera.projection = node["projection"].choice(camera.projection, {"perspective", "parallel", "fisheye"});
  const Value fov = node["fov"];
  camera.fov = readSize(fov, camera.fov);
  if (camera.projection == world::Projection::fisheye ? camera.fov > 360 : camera.fov >= 180) {
    fov.expected("degrees under 180, or up to 360 for a fish eye");
  }
  camera.span = readSize(node["span"], camera.span);
  if (const Value bulge = node["bulge"]) camera.bulge = readTable(bulge, readBulge);
  return camera;
}

Content readLight(Table& node) { return readGlow(node, Light::Kind::point); }

Content readSpot(Table& node) {
  Light light = readGlow(node, Light::Kind::spot);
  light.direction = readGaze(node, Vec3(0));
  // Where only one angle is given, the other keeps its proportion to it.
  const double spread = light.penumbra / light.umbra;
  const Value penumbra = node["penumbra"];
  light.umbra = float(node["umbra"].number(penumbra.number(light.penumbra, 0, 180) / spread, 0, 180));
  light.penumbra = std::max(light.umbra, float(penumbra.number(std::min(light.umbra * spread, 180.0))));
  return light;
}

Content readSun(Table& node) {
  Light light = readGlow(node, Light::Kind::sun);
  light.direction = readDirection(node["direction"], light.direction);
  return light;
}

Content readFog(Table& node) {
  world::Fog fog;
  fog.color = node["color"].color(node.run().background);
  fog.distance = readSize(node["distance"], fog.distance);
  fog.start = node["start"].length(fog.start);
  fog.from = node["from"].choice(fog.from, {"camera", "lights"});
  return fog;
}

}  // namespace heartloop
