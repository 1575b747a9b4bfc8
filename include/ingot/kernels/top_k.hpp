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

/// Fills `best` with the largest elements of `x`, in falling order; of equal ones the first wins. `x` holds no NaN.
///
///     std::array<Ranked, 5> best;
///     top_k(logits, best);
inline void top_k(VectorView<const float> x, std::span<Ranked> best) noexcept {
  INGOT_ASSERT(best.size() <= x.size() && x.size() <= UINT32_MAX, "top_k cannot rank more elements than there are");
  if (best.empty()) return;
  const auto ranked = [&](size_t index) { return Ranked{x[index], static_cast<std::uint32_t>(index)}; };
  const auto better = [](Ranked a, Ranked b) { return a.value > b.value || (a.value == b.value && a.index < b.index); };
  // A heap with the worst in front, which nearly all later elements fail to beat.
  for (size_t index = 0; index < best.size(); ++index) best[index] = ranked(index);
  std::ranges::make_heap(best, better);
  for (size_t index = best.size();; ++index) {
    index += INGOT_DISPATCH(first_above(x.data() + index, x.size() - index, best.front().value));
    if (index == x.size()) break;
    std::ranges::pop_heap(best, better);
    best.back() = ranked(index);
    std::ranges::push_heap(best, better);
  }
  std::ranges::sort_heap(best, better);
}

}  // namespace ingot::inline INGOT_ABI
