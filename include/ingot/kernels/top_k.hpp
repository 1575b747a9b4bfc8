#pragma once

#include <algorithm>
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

/// The larger comes first, and of equal ones the earlier.
inline constexpr auto ranks_before = [](Ranked a, Ranked b) {
  return a.value > b.value || (a.value == b.value && a.index < b.index);
};

/// Fills `best` with the largest elements of `x`, in that order. `x` holds no NaN.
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
  for (size_t index = best.size();; ++index) {
    index += INGOT_DISPATCH(first_above(x.data() + index, x.size() - index, best.front().value));
    if (index == x.size()) break;
    std::ranges::pop_heap(best, ranks_before);
    best.back() = ranked(index);
    std::ranges::push_heap(best, ranks_before);
  }
  std::ranges::sort_heap(best, ranks_before);
}

}  // namespace ingot::inline INGOT_ABI
