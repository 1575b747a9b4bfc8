#pragma once

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/argmax-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The first index of the largest value. A NaN counts as larger than any, as in PyTorch.
///
///     const size_t token = argmax(logits[frame]);
inline size_t argmax(VectorView<const float> x) noexcept {
  INGOT_ASSERT(!x.empty(), "argmax needs a value");
  return INGOT_DISPATCH(argmax(x.data(), x.size()));
}

}  // namespace ingot::inline INGOT_ABI
