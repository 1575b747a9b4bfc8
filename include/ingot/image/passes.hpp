#pragma once

// The two passes of a resize, on bytes. The horizontal one works on strips of rows that are transposed first, so that
// it too fills whole vectors.

#include <cstdint>
#include <span>

#include <ingot/image/axis_weights.hpp>
#include <ingot/image/image.hpp>
#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI::detail {

inline constexpr size_t strip_rows = 16;

}  // namespace ingot::inline INGOT_ABI::detail

#define INGOT_KERNEL <ingot/image/transpose-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/image/passes-inl.hpp>
#include <ingot/simd/for_each_target.inc>
