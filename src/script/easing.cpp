#include "script/easing.h"

#include <cmath>

namespace heartloop {
namespace {

double cubed(double u) { return u * u * u; }

/// A fall from rest, then three bounces that each last half as long as the flight before.
double bounced(double u) {
  double time = u * 2.75;  // In units of the first fall.
  double reach = 1;
  while (time > reach && reach > 0.125) {
    time -= 1.5 * reach;
    reach /= 2;
  }
  return 1 - reach * reach + time * time;
}

double alongBezier(const std::array<double, 4>& handles, double x) {
  const auto cubic = [](double first, double second, double s) {
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + cubed(s);
  };
  double s = 0.5;
  for (int halvings = 2; halvings < 40; ++halvings) {
    const double miss = cubic(handles[0], handles[2], s) - x;
    if (miss == 0) break;
    s -= std::copysign(1.0 / double(1LL << halvings), miss);
  }
  return cubic(handles[1], handles[3], s);
}

}  // namespace

double Easing::operator()(double u) const {
  if (u <= 0) return 0;
  if (u >= 1) return 1;
  switch (kind) {
    case Kind::in:
      return cubed(u);
    case Kind::out:
      return 1 - cubed(1 - u);
    case Kind::inOut:
      return u < 0.5 ? cubed(2 * u) / 2 : 1 - cubed(2 - 2 * u) / 2;
    case Kind::bounce:
      return bounced(u);
    case Kind::hold:
      return 0;
    case Kind::bezier:
      return alongBezier(handles, u);
    default:
      return u;
  }
}

}  // namespace heartloop
