// A host that uses Highway's static dispatch in one file with ingot, and its dynamic dispatch in another.

#ifdef INGOT_TEST_INGOT_FIRST
#include "tiny_model.hpp"
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#ifndef INGOT_TEST_INGOT_FIRST
#include "tiny_model.hpp"
#endif

// This one comes after ingot in both orders.
#include <hwy/contrib/algo/find-inl.h>

#include "highway_dynamic.hpp"

HWY_BEFORE_NAMESPACE();
namespace host::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_TARGET == HWY_STATIC_TARGET, "ingot left Highway on another target");

bool static_dispatch_works() {
  const hn::ScalableTag<float> tag;
  static_assert(hn::MaxLanes(tag) * sizeof(float) == HWY_MAX_BYTES);
  const std::array<float, 5> values{5, 4, 3, 1, 2};
  const float one = hn::GetLane(hn::Exp(tag, hn::Zero(tag)));
  return hn::Find(tag, one, values.data(), values.size()) == 3;
}

}  // namespace host::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace host {

static bool both_dispatches_work() { return HWY_STATIC_DISPATCH(static_dispatch_works)() && dynamic_dispatch_works(); }

}  // namespace host

int main() {
  for (const ingot::Target target : ingot::all_targets) {
    if (!ingot::is_available(target)) continue;
    ingot::cap_target(target);
    if (!host::both_dispatches_work() || !tiny_model_works() || ingot::active_target() != target) return 1;
  }
  std::printf("ingot works beside Highway's %s\n", hwy::TargetName(HWY_TARGET));
  return 0;
}
