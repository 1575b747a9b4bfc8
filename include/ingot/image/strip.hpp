#pragma once

// A frame is resized in strips of rows. Each is blended vertically and then transposed, so that the horizontal pass
// also works on whole vectors, and finds the components apart whatever the format.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <ingot/image/resize.hpp>

namespace ingot::inline INGOT_ABI::detail {

inline constexpr size_t strip_rows = 16;

/// The taps and weights of a range of target pixels. A camera's frames are alike, so they are kept between calls.
class AxisWeights {
 public:
  AxisWeights(size_t pixels, size_t most_taps) : most_taps_(most_taps), taps_(pixels), weights_(pixels * most_taps) {}

  void weigh(const AxisFilter& filter, Range pixels) noexcept {
    if (filter_ == filter && pixels_ == pixels) return;
    filter_ = filter;
    pixels_ = pixels;
    for (size_t at = 0; at < size(); ++at) taps_[at] = filter.weigh(pixels.begin + at, &weights_[at * most_taps_]);
  }

  [[nodiscard]] size_t size() const noexcept { return pixels_.size(); }
  [[nodiscard]] Range taps(size_t at) const noexcept { return taps_[at]; }
  [[nodiscard]] Range all_taps() const noexcept { return {taps_[0].begin, taps_[size() - 1].end}; }
  [[nodiscard]] const std::int32_t* weights(size_t at) const noexcept { return &weights_[at * most_taps_]; }

 private:
  size_t most_taps_;
  std::optional<AxisFilter> filter_;
  Range pixels_;
  std::vector<Range> taps_;
  std::vector<std::int32_t> weights_;
};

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
