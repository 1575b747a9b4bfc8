#pragma once

#include <cstddef>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

using std::size_t;

/// The alignment of all weights, tensors and scratch: a cache line, and the widest vector.
inline constexpr size_t alignment = 64;

constexpr size_t divide_up(size_t value, size_t divisor) noexcept { return (value + divisor - 1) / divisor; }
constexpr size_t round_up(size_t value, size_t multiple) noexcept { return divide_up(value, multiple) * multiple; }

/// The indices from `begin` up to, and without, `end`.
struct Range {
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] constexpr size_t size() const noexcept { return end - begin; }
  [[nodiscard]] constexpr bool empty() const noexcept { return end == begin; }

  /// Part `index` of `count` near-equal parts, which are cut at multiples of `grain` from `begin`.
  [[nodiscard]] constexpr Range part(size_t index, size_t count, size_t grain = 1) const noexcept {
    const auto cut = [&](size_t at) {
      const size_t offset = divide_up(divide_up(size(), grain) * at, count) * grain;
      return offset < size() ? begin + offset : end;
    };
    return {cut(index), cut(index + 1)};
  }

  friend constexpr bool operator==(Range, Range) = default;
};

}  // namespace ingot::inline INGOT_ABI
