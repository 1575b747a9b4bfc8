#pragma once

// A frame is resized in strips of rows. Each is blended vertically and then transposed, so that the horizontal pass
// also works on whole vectors, and finds the components apart whatever the format.

#include <array>
#include <cstddef>
#include <cstdint>

#include <ingot/image/passes.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// One component in a transposed strip: `strip_rows` bytes for each of `columns->all_taps()`, `step` bytes apart.
struct StripComponent {
  const std::uint8_t* first;
  size_t step;
  const AxisWeights* columns;
};

/// One channel of the model's input: `clamp(mix . components + bias, 0, 255) * scale + shift`.
struct ChannelRecipe {
  std::array<float, 3> mix;
  float bias;
  float scale;
  float shift;
};

/// Where a strip's pixels go. The steps are in floats, and carry the rotation.
struct StripTarget {
  float* first;
  std::ptrdiff_t column_step;
  std::ptrdiff_t row_step;
  size_t rows;
};

}  // namespace ingot::inline INGOT_ABI::detail

#define INGOT_KERNEL <ingot/image/strip-inl.hpp>
#include <ingot/simd/for_each_target.inc>
