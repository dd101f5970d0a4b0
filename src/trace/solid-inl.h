/// Mergers, intersections and differences.
///
/// A point of a ray is inside an object if an odd number of the object's crossings lie beyond it. So the rays gather
/// the crossings of every part that they come near, and leap to each one where the solid's verdict may change.
#if defined(HEARTLOOP_TRACE_SOLID_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARTLOOP_TRACE_SOLID_INL_H
#undef HEARTLOOP_TRACE_SOLID_INL_H
#else
#define HEARTLOOP_TRACE_SOLID_INL_H
#endif

#include "trace/crowd-inl.h"
#include "trace/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace heartloop::world::HWY_NAMESPACE {

class SolidSearch {
 public:
  /// Offers `probe` each place where `lanes` of `rays` cross the surface of the solid `index`.
  HWY_NOINLINE static void cross(const Scenery& scenery, Workspace& workspace, int index, const Rays& rays,
                                 const Mask& lanes, Probe& probe) {
    // Starting afresh near the solid keeps crossings apart that would be one number as seen from far away.
    const Bounds& bounds = scenery.stage.solids[index].bounds;
    Floats start = 0;
    Floats far = select(lanes, probe.far, retired);
    if (!bounds.endless()) {
      const Span span = boxSpan(rays, bounds);
      assign(~span.within(far), far, retired);
      if (none(far >= 0)) return;
      start = select(far >= 0, max(0.999F * span.enter - 0.01F * world::largest(bounds.size()), 0), 0);
    }
    SolidSearch search(scenery, workspace, {rays.at(start), rays.direction});
    const Mask near = search.gatherSolid(index, far - start);
    if (any(near)) search.stepThrough(near, start, probe);
  }

 private:
  /// Marks the far side of a sheet, which stands in a solid as a very thin slab.
  static constexpr int backOfSheet = -1;

  /// A step of the whole packet looks at every crossing. After this many, each ray goes on alone and sorts its own.
  static constexpr int maxPacketSteps = 24;

  HWY_INLINE SolidSearch(const Scenery& scenery, Workspace& workspace, const Rays& rays)
      : rays_(rays),
        scenery_(scenery),
        workspace_(workspace),
        crossings_(workspace.crossings),
        terms_(workspace.terms) {
    crossings_.clear();
    terms_.clear();
  }

  /// Crossings that are closer together than this count as one, so faces that coincide leave no film.
  [[nodiscard]] HWY_INLINE Floats slackAt(Floats t) const { return 16 * roundingAlong(rays_, t); }

  [[nodiscard]] HWY_INLINE Floats timesOf(int crossing) const { return Floats::load(crossings_[crossing].t.data()); }

  // Each of these adds the terms of a body, and returns the lanes that may be inside it somewhere from 0 to `far`.
  // A body that none is inside adds nothing.

  HWY_INLINE Mask gather(const Crowd::Member& member, const Floats& far) {
    return member.body.isSolid ? gatherSolid(member.body.index, far) : gatherObject(member, far);
  }

  HWY_NOINLINE Mask gatherObject(const Crowd::Member& member, const Floats& far) {
    const Object& object = scenery_.stage.objects[member.body.index];
    const int first = int(crossings_.size());
    Probe probe(Probe::Goal::all, scenery_.stage, infinity);
    probe.crossings = &crossings_;
    crossObject(member, rays_, far >= 0, probe);

    Mask crossed = everyLane(false);
    for (int crossing = first, end = int(crossings_.size()); crossing < end; ++crossing) {
      const Floats t = timesOf(crossing);
      crossed |= t > 0;
      if (!object.sheet) continue;
      crossings_.push_back({{}, member.body.index, backOfSheet});
      select(t > 0, t + 2 * slackAt(t), retired).store(crossings_.back().t.data());
    }
    if (any(crossed)) terms_.push_back({Join::group, int(terms_.size()) + 1, first, int(crossings_.size())});
    return crossed;
  }

  HWY_NOINLINE Mask gatherSolid(int index, const Floats& far) {
    const Solid& solid = scenery_.stage.solids[index];
    const SolidParts& parts = scenery_.solids[index];
    const std::size_t self = terms_.size();
    const std::size_t crossingsBefore = crossings_.size();
    terms_.push_back({solid.join, 0});

    Mask lanes = far >= 0;
    for (const Crowd::Member& part : parts.essential) {
      if (any(lanes)) lanes &= gather(part, select(lanes, far, retired));
    }
    if (any(lanes) && solid.join != Join::intersection) {
      const Mask met = gatherAny(parts.optional, select(lanes, far, retired));
      if (solid.join == Join::merger) lanes &= met;
    }
    terms_[self].end = int(terms_.size());
    if (none(lanes)) {
      terms_.resize(self);
      crossings_.resize(crossingsBefore);
    }
    return lanes;
  }

  HWY_NOINLINE HWY_FLATTEN Mask gatherAny(const Crowd& crowd, const Floats& far) {
    Mask met = everyLane(false);
    forEachNear(scenery_.stage, crowd, rays_, nullptr, far, [&](const Crowd::Member& member, Mask lanes) HWY_ATTR {
      met |= gather(member, select(lanes, far, retired));
    });
    return met;
  }

  /// The lanes that are inside a body at some t, and a later t before which that cannot change.
  struct Verdict {
    Mask inside;
    Floats until;
  };

  [[nodiscard]] HWY_INLINE Verdict verdictOnObject(const Term& term, const Floats& t) const {
    Verdict verdict{everyLane(false), infinity};
    for (int crossing = term.firstCrossing; crossing < term.endCrossing; ++crossing) {
      const Mask ahead = timesOf(crossing) > t;
      verdict = {verdict.inside ^ ahead, select(ahead, min(verdict.until, timesOf(crossing)), verdict.until)};
    }
    return verdict;
  }

  /// Each part sets a condition: an intersection's to be in it, a cutter to be out of it. A merger is the opposite of
  /// being out of all its parts.
  [[nodiscard]] HWY_NOINLINE Verdict verdictOnSolid(int index, const Floats& t) const {
    const Term& term = terms_[index];
    const bool merger = term.join == Join::merger;
    Mask allMet = everyLane(true);
    Floats firstChange = infinity;
    Floats lastMet = 0;
    for (int part = index + 1; part < term.end; part = terms_[part].end) {
      const Verdict own = terms_[part].join == Join::group ? verdictOnObject(terms_[part], t) : verdictOnSolid(part, t);
      const bool mustBeOut = merger || (term.join == Join::difference && part > index + 1);
      const Mask met = mustBeOut ? ~own.inside : own.inside;
      allMet &= met;
      firstChange = min(firstChange, own.until);
      assign(~met, lastMet, max(lastMet, own.until));
    }
    return {merger ? ~allMet : allMet, select(allMet, firstChange, lastMet)};
  }

  HWY_INLINE void stepThrough(Mask lanes, Floats start, Probe& probe) const {
    Floats t = 0;
    Verdict before = verdictOnSolid(0, t);
    for (int step = 0; step < maxPacketSteps; ++step) {
      lanes &= start + before.until < probe.far;
      if (none(lanes)) return;
      const Floats slack = slackAt(before.until);
      t = before.until + slack;
      const Verdict after = verdictOnSolid(0, t);
      const Mask changed = lanes & (after.inside ^ before.inside);
      if (any(changed)) offerFirstNamed({max(before.until - slack, 0), t}, changed, start, probe);
      before = after;
    }
    forEachValue(Ints::counting(), lanes,
                 [&](int lane, Mask alone) HWY_ATTR { sweepThrough(lane, alone, t[lane], start, probe); });
  }

  HWY_NOINLINE void sweepThrough(int lane, const Mask& alone, float from, const Floats& start, Probe& probe) const {
    for (SolidSweep sweep(workspace_, lane, from); any(alone & (start + sweep.next() < probe.far));) {
      const bool wasInside = sweep.inside();
      const int crossing = sweep.advanceTo(sweep.next() + slackAt(sweep.next())[lane]);
      if (sweep.inside() != wasInside) offer(crossing, alone, start, probe);
    }
  }

  /// Of the crossings in `span`, the one whose object was named first shows, so that coinciding faces do not flicker.
  HWY_INLINE void offerFirstNamed(const Span& span, Mask lanes, Floats start, Probe& probe) const {
    Ints chosen = 0;
    Ints object = std::numeric_limits<std::int32_t>::max();
    for (int crossing = 0; crossing < int(crossings_.size()); ++crossing) {
      const Floats t = timesOf(crossing);
      const Mask better = (t >= span.enter) & (t <= span.exit) & (crossings_[crossing].object < object);
      assign(better, chosen, crossing);
      assign(better, object, crossings_[crossing].object);
    }
    forEachValue(chosen, lanes, [&](int crossing, Mask alike) HWY_ATTR { offer(crossing, alike, start, probe); });
  }

  HWY_INLINE void offer(int crossing, Mask lanes, Floats start, Probe& probe) const {
    probe.current = crossings_[crossing].object;
    const int triangle = crossings_[crossing].triangle;
    if (triangle != backOfSheet && probe.heeds(probe.current)) probe.offer(lanes, start + timesOf(crossing), triangle);
  }

  Rays rays_;
  const Scenery& scenery_;
  const Workspace& workspace_;
  Crossings& crossings_;
  std::vector<Term>& terms_;
};

}  // namespace heartloop::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
