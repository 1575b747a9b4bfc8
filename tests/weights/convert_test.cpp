#include <bit>
#include <cmath>
#include <cstdint>

#include <catch2/catch_test_macros.hpp>

#include <ingot/weights/convert.hpp>

namespace ingot::test {

TEST_CASE("widen_half equals Highway's conversion for every f16") {
  size_t wrong = 0;
  for (std::uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    const auto half = static_cast<std::uint16_t>(bits);
    const float want = hwy::F32FromF16(hwy::BitCastScalar<hwy::float16_t>(half));
    const float got = widen_half(half);
    const bool same = std::isnan(want) ? std::isnan(got) : std::bit_cast<int>(got) == std::bit_cast<int>(want);
    if (!same) ++wrong;
  }
  CHECK(wrong == 0);
}

}  // namespace ingot::test
