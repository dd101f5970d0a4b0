/// Finding where a ray crosses a surface that has no neat formula.
#if defined(HEARTLOOP_WORLD_SHAPES_ROOTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_WORLD_SHAPES_ROOTS_INL_H
#undef HEARTLOOP_WORLD_SHAPES_ROOTS_INL_H
#else
#define HEARTLOOP_WORLD_SHAPES_ROOTS_INL_H
#endif

#include "world/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

/// A function's value at some t, and its derivative.
struct Slope {
  Floats value, change;
};

/// The t where `function` is within `tolerance` of 0, between `outside`, where it is positive, and `inside`, where it
/// is negative. It takes Newton's steps from `guess`, and halves the gap where they would leave it.
template <class Function>
HWY_INLINE Floats rootBetween(Floats outside, Floats inside, Floats guess, Mask lanes, float tolerance,
                              Function&& function) {
  constexpr int maxSteps = 24;
  Floats t = guess;
  for (int step = 0; step < maxSteps && any(lanes); ++step) {
    const Slope here = function(t);
    outside = select(here.value > 0, t, outside);
    inside = select(here.value > 0, inside, t);
    const Floats newton = t - here.value / here.change;
    const Mask between = (newton - outside) * (newton - inside) <= 0;
    const Mask close = abs(here.value) < tolerance;
    t = select(lanes & between, newton, select(lanes & ~close, (outside + inside) * 0.5F, t));
    lanes &= ~close;
  }
  return t;
}

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
