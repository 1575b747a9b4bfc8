#include "highway_dynamic.hpp"

#include <cstdint>

#define HWY_TARGET_INCLUDE "portability/highway_dynamic.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace host::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

bool runs_as(std::int64_t target) {
  const hn::ScalableTag<float> tag;
  return target == HWY_TARGET && hn::ReduceSum(tag, hn::Set(tag, 1)) == static_cast<float>(hn::Lanes(tag));
}

}  // namespace host::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace host {

HWY_EXPORT(runs_as);

bool dynamic_dispatch_works() {
  int targets_run = 0;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    if (!HWY_DYNAMIC_DISPATCH(runs_as)(target)) return false;
    ++targets_run;
  }
  hwy::SetSupportedTargetsForTest(0);
  return targets_run > 1;
}

}  // namespace host
#endif
