#pragma once

// Rounding to the levels of `Precision::int4`.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include <ingot/kernels/packed_matrix.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// The code of the level nearest to a weight that is measured in steps.
inline std::uint8_t int4_code(double steps) noexcept {
  // The levels are whole, so the borders between them lie at multiples of a half.
  constexpr int reach = 128;
  static constexpr auto code_of_each_half = [] {
    std::array<std::uint8_t, size_t{2} * reach> codes{};
    for (size_t half = 0; half < codes.size(); ++half) {
      const auto distance = [&](int level) {
        const int quarters = 2 * (static_cast<int>(half) - reach) + 1 - 4 * level;
        return quarters * quarters;
      };
      codes[half] =
          static_cast<std::uint8_t>(std::ranges::min_element(int4_levels, {}, distance) - int4_levels.begin());
    }
    return codes;
  }();
  return code_of_each_half[static_cast<std::uint8_t>(std::clamp<double>(2 * steps + reach, 0, 2 * reach - 1))];
}

/// The step at which one output's weights have about the least squared error: the one for a normal distribution,
/// refined by rounding and fitting in turns.
inline float int4_step(std::span<const float> row) noexcept {
  constexpr int rounds = 3;
  double squares = 0;
  for (const double value : row) squares += value * value;
  double step = std::sqrt(squares / static_cast<double>(row.size())) / int4_steps_per_deviation;
  for (int round = 0; round < rounds && step > 0; ++round) {
    const double inverse = 1 / step;
    double overlap = 0;
    int level_squares = 0;
    for (const double value : row) {
      const std::int8_t level = int4_levels[int4_code(value * inverse)];
      overlap += value * level;
      level_squares += level * level;
    }
    step = overlap / level_squares;
  }
  return static_cast<float>(step);
}

}  // namespace ingot::inline INGOT_ABI::detail
