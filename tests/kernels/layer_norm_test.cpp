#include <algorithm>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/layer_norm.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"
#include "support/transformer.hpp"

namespace ingot::test {

TEST_CASE("layer_norm equals a plain loop, on rows with a large offset too") {
  for_each_target([] {
    Random random;
    for (size_t size = 3; size < 90; ++size) {
      const GuardedVector<> x(size);
      const GuardedVector<> weight(size);
      const GuardedVector<> bias(size);
      const float offset = size % 2 == 0 ? 0 : 100;
      random.fill(x, offset - 2, offset + 2);
      random.fill(weight);
      random.fill(bias);
      const std::vector<double> want = plain_layer_norm(x, weight.data(), bias.data(), 1e-3);
      layer_norm(x, {weight.data(), bias.data(), 1e-3F}, x);
      REQUIRE(Difference(x, want).largest < (offset == 0 ? 1e-6 : 3e-5));
    }
  });
}

TEST_CASE("add_layer_norm keeps the sum, and applies an activation to the norm") {
  for_each_target([] {
    Random random;
    constexpr size_t size = 37;
    const GuardedVector<> branch(size);
    const GuardedVector<> sum(size);
    const std::vector<float> weight = random.values(size);
    const std::vector<float> bias = random.values(size);
    random.fill(branch);
    random.fill(sum);
    std::vector<float> want_sum(size);
    for (size_t i = 0; i < size; ++i) want_sum[i] = sum[i] + branch[i];
    add_layer_norm(branch, sum, {.weight = weight.data(), .bias = bias.data(), .activation = Activation::relu}, branch);
    REQUIRE(Difference(sum, want_sum).largest == 0);
    std::vector<double> want = plain_layer_norm(sum, weight.data(), bias.data());
    for (double& value : want) value = std::max(value, 0.0);
    REQUIRE(Difference(branch, want).largest < 1e-6);
  });
}

}  // namespace ingot::test
