// g++ first.cpp $(pkg-config --cflags --libs heartloop)
#include <heartloop/heartloop.h>
using namespace heartloop;

void draw(Framebuffer& frame, double t) {
  const Vec2 middle(frame.width() / 2, frame.height() / 2);
  for (int x = 0; x < frame.width(); x += 4) drawPixel(frame, x, 40 + int(20 * beat(t - x / 400.0)), colors::white);
  drawLine(frame, 0, frame.height() - 40, int(t * frame.width()), frame.height() - 40, hsv(360 * t, 0.6F, 1));
  fillHeart(frame, middle, Vec2(100 + 20 * beat(t)), colors::red);
  drawHeart(frame, middle, {150, 140}, parseColor("hotpink"));
}

int main(int count, char** arguments) { count > 1 ? save(draw, arguments[1]) : play(draw); }
