#include "support/activation.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/activation.hpp>

#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("each activation is within 4e-7 of its formula, relative above 1, from tiny to huge arguments") {
  Random random;
  const GuardedMatrix<> x(3, 1237);
  random.fill(x[0], -8, 8);
  random.fill(x[1], -300, 300);
  for (float& value : x[2]) value = std::copysign(std::exp(random.uniform(-40, 25)), random.uniform());
  for_each_target([&] {
    for (const Activation activation : all_activations) {
      const GuardedMatrix<> y(x.extent(0), x.extent(1));
      activate(x, {.activation = activation, .slope = 0.25F}, y);
      size_t wrong = 0;
      for (size_t index = 0; index < x.size(); ++index) {
        const double want = reference_activation(activation, x.data()[index], 0.25);
        wrong += std::abs(y.data()[index] - want) <= 4e-7 * std::max(1.0, std::abs(want)) ? 0 : 1;
      }
      CAPTURE(activation);
      CHECK(wrong == 0);
    }
  });
}

TEST_CASE("activations keep a NaN, and the bounded ones reach their limits at infinity") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::vector<float> x{std::nanf(""), infinity, -infinity};
  const auto applied = [&](Activation activation) {
    std::vector<float> y(3);
    activate(MatrixView<const float>(x.data(), 1, 3), {activation}, MatrixView<float>(y.data(), 1, 3));
    return y;
  };
  for_each_target([&] {
    for (const Activation activation : all_activations) CHECK(std::isnan(applied(activation)[0]));
    CHECK(applied(Activation::sigmoid)[1] == 1);
    CHECK(applied(Activation::sigmoid)[2] < 1e-37F);
    CHECK(applied(Activation::tanh)[1] == 1);
    CHECK(applied(Activation::tanh)[2] == -1);
    CHECK(applied(Activation::relu6)[1] == 6);
  });
}

}  // namespace ingot::test
