#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/top_k-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// An element and its place.
struct Ranked {
  float value = 0;
  std::uint32_t index = 0;
};

namespace detail {

inline constexpr std::int32_t order_of_nan = INT32_MAX;

/// An integer that orders as the float does, so that a NaN too has its place, whatever the compiler's flags.
constexpr std::int32_t order_of(float value) noexcept {
  constexpr std::int32_t infinity = 0x7f800000;
  const auto bits = std::bit_cast<std::int32_t>(value);
  const std::int32_t magnitude = bits & INT32_MAX;
  if (magnitude > infinity) return order_of_nan;
  return bits < 0 ? -magnitude : magnitude;
}

}  // namespace detail

/// The larger comes first, and of equal ones the earlier. A NaN counts as larger than any, as in PyTorch.
inline constexpr auto ranks_before = [](Ranked a, Ranked b) {
  const std::int32_t first = detail::order_of(a.value);
  const std::int32_t second = detail::order_of(b.value);
  return first > second || (first == second && a.index < b.index);
};

/// Fills `best` with the largest elements of `x`, in that order.
///
///     std::array<Ranked, 5> best;
///     top_k(logits, best);
inline void top_k(VectorView<const float> x, std::span<Ranked> best) noexcept {
  INGOT_ASSERT(best.size() <= x.size() && x.size() <= UINT32_MAX, "top_k cannot rank more elements than there are");
  if (best.empty()) return;
  const auto ranked = [&](size_t index) { return Ranked{x[index], static_cast<std::uint32_t>(index)}; };
  // A heap with the worst in front, which nearly all later elements fail to beat.
  for (size_t index = 0; index < best.size(); ++index) best[index] = ranked(index);
  std::ranges::make_heap(best, ranks_before);
  for (size_t index = best.size(); detail::order_of(best.front().value) != detail::order_of_nan; ++index) {
    index += INGOT_DISPATCH(first_above(x.data() + index, x.size() - index, best.front().value));
    if (index == x.size()) break;
    std::ranges::pop_heap(best, ranks_before);
    best.back() = ranked(index);
    std::ranges::push_heap(best, ranks_before);
  }
  std::ranges::sort_heap(best, ranks_before);
}

}  // namespace ingot::inline INGOT_ABI
