// A host's own use of Highway, before and after ours, must go on working.
// clang-format off
#include <hwy/highway.h>
#include <ingot/simd/dispatch.hpp>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

#include <cfenv>
#include <cmath>
#include <utility>

#include <catch2/catch_test_macros.hpp>

#include <ingot/simd/denormals.hpp>

#include "support/targets.hpp"

#define INGOT_KERNEL "simd/identify-inl.hpp"
#include <ingot/simd/for_each_target.inc>

namespace ingot::test {

TEST_CASE("a kernel of one's own runs on the target that was asked for") {
  for_each_target([] {
    const Target target = active_target();
    WARN("ran on " << name_of(target));
    const auto [ran_on, lanes] = INGOT_DISPATCH_DOT(identify());
    CHECK(ran_on == target);
    CHECK(lanes == (target == Target::avx512 ? 16 : name_of(target).starts_with("avx2") ? 8 : 4));
    CHECK(INGOT_DISPATCH(identify()).second == lanes);
    CHECK(target_named(name_of(target)) == target);
  });
  CHECK(target_named("AVX2") == Target::avx2);
  CHECK(!target_named("avx"));
}

TEST_CASE("Highway's static target still works beside ours") {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<float> tag;
  STATIC_CHECK(HWY_TARGET == HWY_STATIC_TARGET);
  CHECK(std::abs(hn::GetLane(hn::Sin(tag, hn::Set(tag, 0.5F))) - std::sin(0.5F)) < 1e-6F);
}

TEST_CASE("denormals are flushed inside the guard, and the host's flags are as they were after it") {
  const volatile float tiny = 1e-30F;
  volatile float product = 1;
  std::feclearexcept(FE_ALL_EXCEPT);
  {
    const FlushDenormals flush;
    product = tiny * 1e-10F;
  }
  CHECK(std::fetestexcept(FE_ALL_EXCEPT) == 0);
  CHECK(product == 0);
  product = tiny * 1e-10F;
  CHECK(product > 0);
}

}  // namespace ingot::test
