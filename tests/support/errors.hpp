#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace ingot::test {

/// How far values lie from their reference. Ranges of different sizes, empty ones and NaN are infinitely far.
struct Difference {
  double largest = 0;
  double rms = 0;
  double relative = 0;  ///< The norm of the difference over that of the reference.

  Difference(const std::ranges::sized_range auto& got, const std::ranges::sized_range auto& want) {
    double squares = 0;
    double reference = 0;
    const size_t count = std::ranges::size(got) == std::ranges::size(want) ? std::ranges::size(got) : 0;
    for (size_t index = 0; index < count; ++index) {
      const auto wanted = static_cast<double>(want[index]);
      const double error = static_cast<double>(got[index]) - wanted;
      largest = std::max(largest, std::abs(error));
      squares += error * error;
      reference += wanted * wanted;
    }
    if (count == 0 || std::isnan(squares)) largest = squares = std::numeric_limits<double>::infinity();
    rms = std::sqrt(squares / static_cast<double>(count));
    relative = std::sqrt(squares / reference);
  }
};

}  // namespace ingot::test
