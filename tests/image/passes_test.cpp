// The kernels under the resizers, on guarded memory, which the resizers' own scratch is not.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/image/resize.hpp>
#include <ingot/image/strip.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

constexpr double whole_weight = 1 << AxisFilter::fraction_bits;

VectorView<std::uint8_t> random_bytes(Trial& trial, size_t size) {
  const VectorView<std::uint8_t> bytes = trial.zeros<std::uint8_t>(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(trial.between(0, 255));
  return bytes;
}

/// Some are negative, and their sum may pass 1, as a bicubic filter's do.
VectorView<std::int32_t> random_taps(Trial& trial, size_t count) {
  const VectorView<std::int32_t> weights = trial.zeros<std::int32_t>(count);
  for (std::int32_t& weight : weights) weight = static_cast<std::int32_t>(trial.uniform(-0.1F, 0.35F) * whole_weight);
  return weights;
}

double as_level(double weighted_sum) { return std::clamp(std::floor(weighted_sum / whole_weight + 0.5), 0.0, 255.0); }

}  // namespace

TEST_CASE("blend_rows equals a plain loop") {
  for_each_trial(150, [](Trial& trial) {
    const VectorView<std::int32_t> weights = random_taps(trial, trial.between(1, 5));
    const auto rows = trial.zeros<const std::uint8_t*>(weights.size());
    for (const std::uint8_t*& row : rows) row = random_bytes(trial, trial.number).data();
    const VectorView<std::uint8_t> y = trial.zeros<std::uint8_t>(trial.number);
    INGOT_DISPATCH(blend_rows(rows.flat(), weights.data(), y.flat()));
    const auto want = tabulate(y.size(), [&](size_t at) {
      return as_level(sum_of(rows.size(), [&](size_t tap) { return rows[tap][at] * weights[tap]; }));
    });
    REQUIRE(Difference(y, want).largest == 0);
  });
}

TEST_CASE("blend_columns equals a plain loop") {
  for_each_trial(40, [](Trial& trial) {
    constexpr size_t pixel = 3 * detail::strip_rows;
    const size_t source = trial.between(1, 60);
    const AxisFilter filter(Filter::bicubic, source, trial.number);
    detail::AxisWeights columns(trial.number, filter.most_taps());
    columns.weigh(filter, {0, trial.number});
    const VectorView<std::uint8_t> x = random_bytes(trial, source * pixel);
    const VectorView<std::uint8_t> y = trial.zeros<std::uint8_t>(trial.number * pixel);
    INGOT_DISPATCH(blend_columns(x.data(), columns, {0, trial.number}, y.data()));
    const auto want = tabulate(trial.number, pixel, [&](size_t at, size_t byte) {
      const Range taps = columns.taps(at);
      return as_level(sum_of(
          taps.size(), [&](size_t tap) { return x[(taps.begin + tap) * pixel + byte] * columns.weights(at)[tap]; }));
    });
    REQUIRE(Difference(y, want).largest == 0);
  });
}

TEST_CASE("transpose_bytes equals a plain loop, and writes no further than the next multiples of 16") {
  for_each_trial(150, [](Trial& trial) {
    const size_t rows = trial.between(1, 40);
    const size_t columns = trial.number;
    const size_t pitch = round_up(rows, detail::strip_rows);
    const MatrixView<const std::uint8_t> x(random_bytes(trial, rows * columns).data(), rows, columns);
    const VectorView<std::uint8_t> y = trial.zeros<std::uint8_t>(round_up(columns, detail::strip_rows) * pitch);
    INGOT_DISPATCH(transpose_bytes(x, y.data(), pitch));
    const auto got = tabulate(rows, columns, [&](size_t row, size_t column) { return y[column * pitch + row]; });
    REQUIRE(Difference(got, tabulate(rows, columns, x)).largest == 0);
  });
}

TEST_CASE("finish_strip equals a plain loop") {
  for_each_trial(32, [](Trial& trial) {
    constexpr size_t step = detail::strip_rows;
    const size_t source = trial.between(1, 60);
    const AxisFilter filter(trial.either() ? Filter::bicubic : Filter::bilinear, source, trial.number);
    detail::AxisWeights columns(trial.number, filter.most_taps());
    columns.weigh(filter, {0, trial.number});
    std::array<detail::StripComponent, 3> components{};
    for (auto& component : components) component = {random_bytes(trial, source * step).data(), step, &columns};
    std::array<detail::ChannelRecipe, 3> recipes{};
    for (auto& recipe : recipes) recipe = {{1, trial.uniform(), trial.uniform()}, trial.uniform(-99, 99), 0.01F, -1};
    const GridView<float> y = trial.grid(trial.between(1, step), trial.number, 3);
    const detail::StripTarget target{y.data(), static_cast<std::ptrdiff_t>(y.stride(1)),
                                     static_cast<std::ptrdiff_t>(y.stride(0)), y.extent(0)};
    INGOT_DISPATCH(finish_strip(components, recipes, target));
    const auto want = tabulate(y.extent(0), 3 * trial.number, [&](size_t row, size_t at) {
      const Range taps = columns.taps(at / 3);
      const std::int32_t* const weights = columns.weights(at / 3);
      const auto blended = [&](const std::uint8_t* samples) {
        return sum_of(taps.size(), [&](size_t tap) { return samples[(taps.begin + tap) * step + row] * weights[tap]; });
      };
      const double mixed =
          sum_of(3, [&](size_t i) { return blended(components[i].first) / whole_weight * recipes[at % 3].mix[i]; });
      return std::clamp(mixed + recipes[at % 3].bias, 0.0, 255.0) / 100 - 1;
    });
    REQUIRE(Difference(elements(y), want).largest < 2e-6);
  });
}

TEST_CASE("a resizer reads nothing outside an image of any size, and is within rounding of a plain loop") {
  for_each_trial(60, [](Trial& trial) {
    const size_t width = trial.between(1, 40);
    const size_t height = trial.between(1, 40);
    const VectorView<std::uint8_t> pixels = random_bytes(trial, 3 * width * height);
    ResizedPart part{trial.between(1, 20), trial.between(1, 20), {}, {}};
    part.columns = {trial.between(0, part.width - 1), part.width};
    part.rows = {trial.between(0, part.height - 1), part.height};
    std::vector<std::uint8_t> got;
    Resizer(Filter::bilinear, part.columns.size(), 40)(
        {pixels.data(), width, height}, part,
        [&](size_t /*row*/, const std::uint8_t* row) { got.insert(got.end(), row, row + 3 * part.columns.size()); });
    // A triangle over the source pixels, which widens as the image shrinks.
    const auto mean_under = [](size_t source, size_t target, size_t index, const auto& value) {
      const double scale = static_cast<double>(source) / static_cast<double>(target);
      const auto weight = [&](size_t at) {
        return std::max(0.0, std::max(scale, 1.0) -
                                 std::abs(static_cast<double>(at) + 0.5 - (static_cast<double>(index) + 0.5) * scale));
      };
      return sum_of(source, [&](size_t at) { return weight(at) == 0 ? 0 : weight(at) * value(at); }) /
             sum_of(source, weight);
    };
    const auto want = tabulate(part.rows.size(), 3 * part.columns.size(), [&](size_t row, size_t at) {
      return mean_under(height, part.height, part.rows.begin + row, [&](size_t y) {
        return mean_under(width, part.width, part.columns.begin + at / 3,
                          [&](size_t x) { return pixels[3 * (y * width + x) + at % 3]; });
      });
    });
    REQUIRE(Difference(got, want).largest < 1.01);
  });
}

}  // namespace ingot::test
