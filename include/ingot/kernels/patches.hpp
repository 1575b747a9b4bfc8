#pragma once

#include <ingot/kernels/window2d.hpp>
#include <ingot/simd/dispatch.hpp>

#define INGOT_KERNEL <ingot/kernels/patches-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Copies what each window covers, with zeros for the padding, into a row of `patches`, so that a `matmul` convolves
/// it. Windows are counted row by row, and the first to be copied is `first`.
///
///     gather_patches(image, {{.kernel = 7, .stride = 2}, {.kernel = 7, .stride = 2}}, 0, patches);
inline void gather_patches(GridView<const float> x, const Window2d& window, size_t first,
                           MatrixView<float> patches) noexcept {
  INGOT_ASSERT(patches.extent(1) == window.area() * x.extent(2) &&
                   first + patches.extent(0) <= window.rows.outputs(x.extent(0)) * window.columns.outputs(x.extent(1)),
               "gather_patches: the patches do not fit the image and the window");
  if (!patches.empty()) INGOT_DISPATCH(gather_patches(x, window, first, patches));
}

}  // namespace ingot::inline INGOT_ABI
