#pragma once

#include <bit>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/rotate-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Multiplies each run of `block` elements by `rotation_signs` and the unscaled Hadamard matrix; `x` and `y` may be the
/// same. `block` is 16, 32, 64 or 128. Packed weights carry the inverse, so no product changes, but an outlier is
/// spread over its block and no longer sets the scale of quantisation.
inline void rotate(VectorView<const float> x, size_t block, VectorView<float> y) noexcept {
  INGOT_ASSERT(
      std::has_single_bit(block) && block >= 16 && block <= 128 && x.size() % block == 0 && x.size() == y.size(),
      "rotate needs whole blocks of 16, 32, 64 or 128");
  INGOT_DISPATCH(rotate(x.data(), x.size(), block, y.data()));
}

}  // namespace ingot::inline INGOT_ABI
