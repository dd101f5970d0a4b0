// The GIF encoder's vector loops. They use whole numbers only, so every processor gives the same bytes.
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>

#include "formats/gif/dictionary.h"
#include "formats/gif/lzw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/gif/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each builds on those before it.
// clang-format off
#include "core/packing-inl.h"
#include "formats/gif/lanes-inl.h"
#include "formats/gif/survey-inl.h"
#include "formats/gif/dither-inl.h"
#include "formats/gif/lzw-inl.h"
// clang-format on

#if HWY_ONCE
namespace heartloop::gif {

HWY_EXPORT(nearestIndex);
HWY_EXPORT(surveyStrip);
HWY_EXPORT(codeRows);

Palette::Search Palette::searchForThisProcessor() { return &HWY_DYNAMIC_DISPATCH(nearestIndex); }

void surveyRows(const Moment& moment, Neighbours neighbours, SurveyRules rules, int top, int bottom, Survey& survey) {
  survey.wrong = survey.vanishing = {};
  survey.work = 0;
  for (Demands* demands : {&survey.insides, &survey.edges, &survey.wiped}) demands->clear();
  HWY_DYNAMIC_DISPATCH(surveyStrip)(moment, neighbours, rules, top, bottom, survey);
}

Bits codeBand(const Moment& moment, const Palette& palette, CodingRules rules, Rect band, Rect frame) {
  return HWY_DYNAMIC_DISPATCH(codeRows)(moment, palette, rules, band, frame);
}

}  // namespace heartloop::gif
#endif
