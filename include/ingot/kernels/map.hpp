#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include <xsimd/xsimd.hpp>

#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// Sets each element of `y` to a function of that of `x`; they may be the same. `function` takes and returns an
/// `xsimd::batch`, whose width follows the build's flags and not the CPU:
///
///     ingot::map(x, y, [](auto v) { return v * xsimd::tanh(v); });
template <class From, size_t... Got, class T, size_t... Want, class Function>
  requires std::is_same_v<const From, const T> && (extents_match<Got, Want> && ...)
void map(View<From, Got...> x, View<T, Want...> y, const Function& function) {
  INGOT_ASSERT(x.extents().all() == y.extents().all(), "map needs views of one shape");
  if constexpr (sizeof...(Got) > 1) {
    if (x.is_contiguous() && y.is_contiguous()) {
      return map(x.template reshape<dynamic_extent>(), y.template reshape<dynamic_extent>(), function);
    }
    for (size_t row = 0; row < x.extent(0); ++row) map(x[row], y[row], function);
  } else {
    using Batch = xsimd::batch<T>;
    const auto apply = [&](const T* from, T* to) { Batch(function(Batch::load_unaligned(from))).store_unaligned(to); };
    size_t at = 0;
    for (; at + Batch::size <= x.size(); at += Batch::size) apply(x.data() + at, y.data() + at);
    if (at == x.size()) return;
    // Spare lanes repeat a real element, so the function sees nothing outside its domain.
    std::array<T, Batch::size> tail;
    tail.fill(x[at]);
    std::copy(x.begin() + at, x.end(), tail.begin());
    apply(tail.data(), tail.data());
    std::copy_n(tail.begin(), x.size() - at, y.begin() + at);
  }
}

/// The same in place.
template <class T, size_t... Shape, class Function>
void map(View<T, Shape...> x, const Function& function) {
  map(x, x, function);
}

}  // namespace ingot::inline INGOT_ABI
