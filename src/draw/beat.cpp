#include <heartloop/draw/beat.h>

#include <cmath>

namespace heartloop {
namespace {

/// Rises to 1 at `peak` and falls back, with no jolt at either end or at the top.
double pulse(double t, double start, double peak, double end) {
  if (t <= start || t >= end) return 0;
  const double u = t < peak ? (t - start) / (peak - start) : (end - t) / (end - peak);
  return u * u * (3 - 2 * u);
}

}  // namespace

double beat(double t) {
  t -= std::floor(t);
  // The dub starts as the lub fades, and takes its share of what the lub has left.
  const double lub = pulse(t, 0, 0.11, 0.35);
  const double dub = pulse(t, 0.25, 0.39, 0.8);
  return lub + (1 - lub) * 0.66 * dub;
}

}  // namespace heartloop
