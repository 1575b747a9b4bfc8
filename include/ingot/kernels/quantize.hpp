#pragma once

#include <concepts>
#include <cstdint>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// How an activation is stored for an integer matmul. A byte holds it plus `int8_activation_offset`.
template <class T>
concept Quantized = std::same_as<T, std::int16_t> || std::same_as<T, std::uint8_t>;

/// The largest magnitude of a signed activation stored as `T`.
template <Quantized T>
inline constexpr float quantized_limit = sizeof(T) == 2 ? int16_signed_limit : int8_limit;

/// The largest activation stored as `T` among those that are never negative.
template <Quantized T>
inline constexpr float unsigned_limit = sizeof(T) == 2 ? int16_unsigned_limit : UINT8_MAX;

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/quantize-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The largest magnitude in `x`; infinite or NaN if an element is.
inline float peak(VectorView<const float> x) noexcept { return INGOT_DISPATCH(peak(x.data(), x.size())); }

/// Rounds values of at most `largest` in magnitude, and returns the scale that brings them back.
///
///     const float scale = quantize<std::int16_t>(x, peak(x), rounded);
template <Quantized T>
float quantize(VectorView<const float> x, float largest, VectorView<T> y) noexcept {
  INGOT_ASSERT(x.size() <= y.size(), "quantize needs room for every value");
  return INGOT_DISPATCH(quantize(x.data(), x.size(), largest, quantized_limit<T>, y.data()));
}

}  // namespace ingot::inline INGOT_ABI
