#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <ingot/image/filter.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// The taps and weights of a range of target pixels. Images are often alike, so they are kept between calls.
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

}  // namespace ingot::inline INGOT_ABI::detail
