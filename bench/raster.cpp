/// The z-buffer beside Mesa's llvmpipe: a turning knot, with Gouraud shading, two lights and both sides drawn.
/// An argument, small or large, picks one size.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parallel.h>
#include <heartloop/draw/renderer.h>
#include <heartloop/raster/raster.h>

#include <cstdlib>

#include "support/pixels.h"
#include "timing.h"

using namespace heartloop;
using namespace heartloop::world;

namespace {

constexpr Size screen{1280, 720};
constexpr float eyeDistance = 9;
constexpr float fieldOfView = 38;
constexpr Color knotColor = Color::hex(0xe05070);
constexpr std::array<Vec3, 2> lamps{Vec3(-6, 7, 8), Vec3(7, -2, 5)};
const Material glaze{.color = knotColor, .ambient = 0.15F, .diffuse = 0.5F, .specular = 0.3F, .shininess = 10};

/// A tube along a trefoil, of `rings` × `sides` × 2 triangles.
Mesh trefoil(int rings, int sides) {
  const auto spine = [](double a) {
    return glm::dvec3(1.3 * (std::sin(a) + 2 * std::sin(2 * a)), 0.8 * (std::cos(a) - 2 * std::cos(2 * a)),
                      -0.9 * std::sin(3 * a));
  };
  Mesh mesh;
  for (int ring = 0; ring < rings; ++ring) {
    const double a = 2 * pi * ring / rings;
    const glm::dvec3 ahead = glm::normalize(spine(a + 1e-4) - spine(a));
    const glm::dvec3 aside = glm::normalize(glm::cross(ahead, {0, 0, 1}));
    for (int side = 0; side < sides; ++side) {
      const double turn = 2 * pi * side / sides;
      const glm::dvec3 normal = aside * std::cos(turn) + glm::cross(ahead, aside) * std::sin(turn);
      mesh.positions.emplace_back(spine(a) + 0.55 * normal);
      mesh.normals.emplace_back(normal);
      const auto at = [&](int onward, int round) {
        return std::uint32_t((ring + onward) % rings * sides + (side + round) % sides);
      };
      mesh.triangles.push_back({at(0, 0), at(0, 1), at(1, 1)});
      mesh.triangles.push_back({at(0, 0), at(1, 1), at(1, 0)});
    }
  }
  return mesh;
}

Affine turnAt(double t) { return Affine::rotation(Vec3(25 * std::sin(2 * pi * t), 30 * std::cos(2 * pi * t), 0)); }

World worldAt(double t, const std::shared_ptr<const Model>& model) {
  World world{.samples = 1, .shadows = false, .shading = Shading::gouraud};
  world.nodes = {{Camera{.at = {0, 0, eyeDistance}, .fov = fieldOfView}},
                 {Light{.at = lamps[0]}},
                 {Light{.at = lamps[1]}},
                 {Figure{model}, turnAt(t), std::make_shared<Material>(glaze)}};
  return world;
}

// The peer gets the quickest way to nearly the same picture: it encodes sRGB at the vertices, and not at each pixel.
constexpr const char* vertexShader = R"(#version 120
uniform mat3 turn;
uniform vec3 eye, lens, color, lamps[2];
uniform vec4 finish;  // Ambient, diffuse, specular and shininess.
vec4 lit(vec3 position, vec3 normal) {
  vec3 sum = color * finish.x;
  for (int i = 0; i < 2; ++i) {
    vec3 toLamp = normalize(lamps[i] - position);
    float aligned = max(dot(reflect(-toLamp, normal), normalize(eye - position)), 0.0);
    if (dot(normal, toLamp) > 0.0) sum += color * finish.y * dot(normal, toLamp) + finish.z * pow(aligned, finish.w);
  }
  return vec4(1.055 * pow(sum, vec3(1.0 / 2.4)) - 0.055, 1.0);
}
void main() {
  vec3 position = turn * gl_Vertex.xyz;
  gl_FrontColor = lit(position, turn * gl_Normal);
  gl_BackColor = lit(position, -(turn * gl_Normal));
  vec3 seen = position - eye;
  gl_Position = vec4(seen.xy * lens.xy, -seen.z - lens.z, -seen.z);
})";

/// The mesh stays in buffers from frame to frame.
class Llvmpipe {
 public:
  explicit Llvmpipe(const Mesh& mesh) : indexCount_(int(3 * mesh.triangles.size())) {
    if (!context_ ||
        !OSMesaMakeCurrent(context_.get(), frame.row(0).data(), GL_UNSIGNED_BYTE, screen.width, screen.height)) {
      throw Error("OSMesa gave no context");
    }
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    if (!name().starts_with("llvmpipe")) throw Error(fmt::format("OSMesa draws with {}, not llvmpipe", name()));

    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &vertexShader, nullptr);
    glCompileShader(shader);
    program_ = glCreateProgram();
    glAttachShader(program_, shader);
    glLinkProgram(program_);
    glUseProgram(program_);
    const auto zoom = float(1 / std::tan(radians(fieldOfView / 2)));
    glUniform3f(uniform("eye"), 0, 0, eyeDistance);
    glUniform3f(uniform("lens"), zoom * screen.height / screen.width, zoom, 2);
    glUniform3fv(uniform("color"), 1, &glaze.color.mean().x);
    glUniform3fv(uniform("lamps"), 2, &lamps[0].x);
    glUniform4f(uniform("finish"), glaze.ambient, glaze.diffuse, glaze.specular, glaze.shininess);

    upload(GL_ARRAY_BUFFER, mesh.positions);
    glVertexPointer(3, GL_FLOAT, 0, nullptr);
    upload(GL_ARRAY_BUFFER, mesh.normals);
    glNormalPointer(GL_FLOAT, 0, nullptr);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 1);
  }

  void draw(double t) const {
    const Affine turn = turnAt(t);
    const std::array columns{turn.xAxis, turn.yAxis, turn.zAxis};
    glUniformMatrix3fv(uniform("turn"), 1, GL_FALSE, &columns[0].x);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, indexCount_, GL_UNSIGNED_INT, nullptr);
    glFinish();
  }

  Framebuffer frame{screen};

 private:
  static std::string_view name() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }
  [[nodiscard]] GLint uniform(const char* variable) const { return glGetUniformLocation(program_, variable); }

  template <class Item>
  static void upload(GLenum target, const std::vector<Item>& items) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
  }

  std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{
      OSMesaCreateContextExt(OSMESA_BGRA, 24, 0, 0, nullptr), OSMesaDestroyContext};
  int indexCount_;
  GLuint program_ = 0;
};

void raceKnot(int rings, int sides, int frames) {
  const auto model = std::make_shared<const Model>(trefoil(rings, sides));
  const Llvmpipe peer(model->mesh());
  heartloop::Renderer renderer;
  Framebuffer frame(screen);
  TileRecord record;
  const RasterCache cache;
  const auto draw = [&](double t) {
    Canvas canvas(screen);
    canvas.setBackground(colors::black);
    canvas.layer(rasterized(worldAt(t, model), cache));
    renderer.render(canvas, frame, record);
  };

  for (const double t : {0.1, 0.6}) {
    draw(t);
    peer.draw(t);
    // Blending encoded colours, the peer is a little darker where the light falls off steeply.
    if (test::shareDiffering(frame, peer.frame, 8) > 0.02 || test::shareDiffering(frame, peer.frame, 24) > 0.0005) {
      throw Error("the z-buffer and llvmpipe drew different pictures");
    }
  }

  const auto loopOf = [&](const auto& side) {
    return [&] {
      for (int index = 0; index < frames; ++index) side(double(index) / frames);
    };
  };
  const auto drawPeer = [&](double t) { peer.draw(t); };
  const bench::Race best = bench::race(7, loopOf(draw), loopOf(drawPeer));
  fmt::print("  {:>7} triangles {:8.2f} ms   llvmpipe {:8.2f} ms {:6.1f}x   (goal 2x)\n",
             model->mesh().triangles.size(), 1e3 * best.ours / frames, 1e3 * best.peer / frames, best.ratio());
}

}  // namespace

int main(int count, char** arguments) try {
  const std::string_view wanted = count > 1 ? arguments[1] : "";
  setenv("LP_NUM_THREADS", "0", 1);  // It then draws on the thread that calls it.
  fmt::print("Z-buffer at {}x{}, one thread, {}\n", screen.width, screen.height, simdName());
  withThreads(1, [&] {
    if (wanted != "large") raceKnot(100, 10, 20);
    if (wanted != "small") raceKnot(1000, 100, 4);
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
