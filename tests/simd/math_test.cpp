// Holds each approximation to the bounds that docs/precision.md states.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/activation.hpp>
#include <ingot/simd/denormals.hpp>

#include "support/activation.hpp"
#include "support/data.hpp"
#include "support/targets.hpp"

#define INGOT_KERNEL "simd/evaluate-inl.hpp"
#include <ingot/simd/for_each_target.inc>

namespace ingot::test {
namespace {

using Limits = std::numeric_limits<float>;

/// Exact at the zeros too, where the rounding of π would show.
double sine_of_turns(double turns) {
  const double rest = std::remainder(turns, 1);
  return std::sin(2 * std::numbers::pi * std::copysign(std::min(std::abs(rest), 0.5 - std::abs(rest)), rest));
}

struct Approximation {
  std::string name;
  Activation activation = Activation::none;
  double (*formula)(double) = nullptr;  ///< For what is not an activation.

  [[nodiscard]] double exact(double x) const {
    return formula != nullptr ? formula(x) : reference_activation(activation, x);
  }

  [[nodiscard]] std::vector<float> of(std::vector<float> x) const {
    const MatrixView<float> row(x.data(), 1, x.size());
    formula != nullptr ? INGOT_DISPATCH(evaluate(name, x.data(), x.size(), x.data()))
                       : activate(row, {activation}, row);
    return x;
  }
};

const std::vector<Approximation> approximations{
    {"exp", {}, [](double x) { return std::exp(std::min(x, 88.0)); }},
    {"log", {}, [](double x) { return std::log(x); }},
    {"sin_turns", {}, sine_of_turns},
    {"cos_turns", {}, [](double x) { return sine_of_turns(0.25 - std::remainder(x, 1)); }},
    {"sin_squared_pi", {}, [](double x) { return std::pow(sine_of_turns(x / 2), 2); }},
    {"quick_tanh", {}, [](double x) { return std::tanh(x); }},
    {"quick_sigmoid", {}, [](double x) { return reference_activation(Activation::sigmoid, x); }},
    {"relu", Activation::relu},
    {"relu6", Activation::relu6},
    {"leaky_relu", Activation::leaky_relu},
    {"elu", Activation::elu},
    {"sigmoid", Activation::sigmoid},
    {"tanh", Activation::tanh},
    {"silu", Activation::silu},
    {"gelu_tanh", Activation::gelu_tanh},
    {"gelu", Activation::gelu},
    {"hardsigmoid", Activation::hardsigmoid},
    {"hardswish", Activation::hardswish},
    {"softplus", Activation::softplus},
    {"mish", Activation::mish}};

struct Errors {
  double absolute = 0;  ///< Relative where the result is above 1.
  double relative = 0;

  /// The results that count as zero.
  static constexpr double negligible = 1e-35;

  void add(double got, double want) {
    const double error = std::isnan(got) ? HUGE_VAL : std::abs(got - want);
    if (error <= negligible) return;
    absolute = std::max(absolute, error / std::max(1.0, std::abs(want)));
    relative = std::max(relative, error / std::abs(want));
  }
};

/// From the row of the manual's table that names the function. An empty cell promises nothing.
Errors stated_bounds(const std::string& name) {
  const std::string page = read_bytes("docs/precision.md");
  const size_t row = page.find('`' + name + '`', page.find("| function |"));
  REQUIRE(row != std::string::npos);
  std::istringstream cells(page.substr(row));
  std::array<std::string, 3> cell;
  for (std::string& each : cell) std::getline(cells, each, '|');
  return {std::stod(cell[1]), cell[2] == " " ? HUGE_VAL : std::stod(cell[2])};
}

/// Finite floats of every size and both signs, at a prime stride of their bits.
std::vector<float> sampled_floats(bool positive_and_normal) {
  const std::uint32_t stride = std::getenv("INGOT_SLOW_TESTS") != nullptr ? 251 : 16381;
  std::vector<float> all{Limits::max(), Limits::min(), Limits::lowest(), Limits::denorm_min(), 1, -1, 0.5F, 0.25F};
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += stride)
    all.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  std::erase_if(all, [&](float x) { return !std::isfinite(x) || (positive_and_normal && x < Limits::min()); });
  return all;
}

}  // namespace

TEST_CASE("each approximation keeps its stated bounds over the whole range of floats") {
  for (const Approximation& function : approximations) {
    const Errors bounds = stated_bounds(function.name);
    const std::vector<float> x = sampled_floats(function.name == "log");
    std::vector<double> want(x.size());
    std::ranges::transform(x, want.begin(), [&](float value) { return function.exact(value); });
    for_each_target([&] {
      std::vector<float> y;
      {
        const FlushDenormals flush;
        y = function.of(x);
      }
      Errors errors;
      for (size_t at = 0; at < x.size(); ++at) errors.add(y[at], want[at]);
      CAPTURE(function.name);
      CHECK(errors.absolute <= bounds.absolute);
      CHECK(errors.relative <= bounds.relative);
    });
  }
}

TEST_CASE("approximations keep a NaN, reach their limits at infinity, and are exact where zero gives zero") {
  constexpr float infinity = Limits::infinity();
  for (const Approximation& function : approximations) {
    if (function.name == "log") continue;
    const double bound = stated_bounds(function.name).absolute;
    for_each_target([&] {
      CAPTURE(function.name);
      for (const float y : function.of({Limits::quiet_NaN(), -Limits::quiet_NaN()})) CHECK(std::isnan(y));
      for (const float y : function.of({0.F, -0.F})) CHECK((function.exact(0) != 0 || y == 0));
      for (const float x : {infinity, -infinity}) {
        const float y = function.of({x})[0];
        const double want = function.exact(x);
        CAPTURE(x, y);
        if (std::isnan(want)) {
          // A periodic function has no limit. For an activation, the formula's infinity times zero has the limit 0.
          CHECK((std::isnan(y) || (function.formula == nullptr && std::abs(y) <= bound)));
        } else {
          CHECK((y == want || std::abs(y - want) <= bound * std::max(1.0, std::abs(want))));
        }
      }
      if (function.name.ends_with("tanh")) CHECK(std::signbit(function.of({-0.F})[0]));
    });
  }
}

}  // namespace ingot::test
