#pragma once

// The loops that pooling and depthwise filters share. A `Fold` says what they compute for a vector of channels:
//
//     Floats start(size_t channel);
//     Floats step(Floats result, Floats pixel, size_t channel, size_t tap_row, size_t tap_column);
//     float gain(size_t output_column);  // Equal for all windows that lie inside the image's width.

#include <ingot/kernels/window2d.hpp>
#include <ingot/simd/dispatch.hpp>

#define INGOT_KERNEL <ingot/kernels/fold_windows-inl.hpp>
#include <ingot/simd/for_each_target.inc>
