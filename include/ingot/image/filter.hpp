#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Pillow's filters of these names. They widen when an image shrinks, so that every source pixel counts.
enum class Filter : std::uint8_t { bilinear, bicubic };

/// One axis of a resize: which source pixels make a target pixel, and with what fixed-point weights.
/// The order of the floating-point steps is Pillow's, since the weights must round as its do.
class AxisFilter {
 public:
  static constexpr int fraction_bits = 22;

  AxisFilter(Filter filter, size_t source, size_t target) noexcept
      : AxisFilter(filter, source, target, 0, static_cast<double>(source)) {}

  /// Resizes only `length` of the source's pixels, from `start`. Unless `widens`, it skips pixels when it shrinks.
  AxisFilter(Filter filter, size_t source, size_t target, double start, double length, bool widens = true) noexcept
      : filter_(filter),
        source_(static_cast<double>(source)),
        start_(start),
        scale_(length / static_cast<double>(target)),
        sharpness_(widens ? 1 / std::max(scale_, 1.0) : 1),
        radius_((filter == Filter::bicubic ? 2 : 1) * (widens ? std::max(scale_, 1.0) : 1)) {}

  /// No target pixel has more taps than this.
  [[nodiscard]] size_t most_taps() const noexcept { return 2 * static_cast<size_t>(std::ceil(radius_)) + 1; }

  /// The same for any filter that shrinks by at most this.
  static constexpr size_t most_taps(Filter filter, size_t shrinkage) noexcept {
    return (filter == Filter::bicubic ? 4 : 2) * std::max<size_t>(shrinkage, 1) + 1;
  }

  [[nodiscard]] Range taps(size_t index) const noexcept {
    return {static_cast<size_t>(std::max(centre(index) - radius_ + 0.5, 0.0)),
            static_cast<size_t>(std::min(centre(index) + radius_ + 0.5, source_))};
  }

  /// Writes a weight for each of the taps, and returns those.
  Range weigh(size_t index, std::int32_t* weights) const noexcept {
    const Range range = taps(index);
    const auto weight = [&](size_t tap) {
      return kernel(std::abs((static_cast<double>(tap) - centre(index) + 0.5) * sharpness_));
    };
    double total = 0;
    for (size_t tap = range.begin; tap < range.end; ++tap) total += weight(tap);
    for (size_t tap = range.begin; tap < range.end; ++tap) {
      const double scaled = weight(tap) / total * (1 << fraction_bits);
      weights[tap - range.begin] = static_cast<std::int32_t>(scaled + std::copysign(0.5, scaled));
    }
    return range;
  }

  friend bool operator==(const AxisFilter&, const AxisFilter&) = default;

 private:
  [[nodiscard]] double centre(size_t index) const noexcept {
    return start_ + (static_cast<double>(index) + 0.5) * scale_;
  }

  [[nodiscard]] double kernel(double x) const noexcept {
    if (filter_ == Filter::bilinear) return std::max(1 - x, 0.0);
    if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
  }

  Filter filter_;
  double source_;
  double start_;
  double scale_;
  double sharpness_;
  double radius_;
};

}  // namespace ingot::inline INGOT_ABI
