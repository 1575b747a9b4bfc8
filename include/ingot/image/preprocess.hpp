#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <ingot/core/result.hpp>
#include <ingot/image/resize.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// Where a centre crop starts when its margins cannot be equal.
enum class CropRounding : std::uint8_t {
  to_even,  ///< torchvision and timm
  down,     ///< transformers
};

/// How a model's training turned photos into its input. The defaults are the usual ones for ImageNet.
struct Preprocessing {
  size_t resize = 256;  ///< The short side after resizing; at least the longer side of the crop.
  Filter filter = Filter::bilinear;
  std::array<float, 3> mean{0.485F, 0.456F, 0.406F};  ///< Of values scaled to 0..1, as is the deviation.
  std::array<float, 3> deviation{0.229F, 0.224F, 0.225F};
  CropRounding crop_rounding = CropRounding::to_even;

  /// What is kept of an image of `width` by `height`.
  [[nodiscard]] ResizedPart centre(size_t width, size_t height, size_t kept_width, size_t kept_height) const noexcept {
    const auto resized = [&](std::uint64_t side) {
      return static_cast<size_t>(side * resize / std::min(width, height));
    };
    const auto crop = [&](size_t side, size_t kept) {
      const size_t margins = side - kept;
      const bool up = crop_rounding == CropRounding::to_even && margins % 4 == 3;
      const size_t begin = margins / 2 + (up ? 1 : 0);
      return Range{begin, begin + kept};
    };
    return {resized(width), resized(height), crop(resized(width), kept_width), crop(resized(height), kept_height)};
  }

  /// The most by which either side of an image shrinks. The long one is rounded down, so it shrinks a little more.
  [[nodiscard]] size_t shrinkage(size_t short_side) const noexcept {
    return divide_up(short_side, std::max<size_t>(resize, 2) - 1);
  }
};

/// Turns an image of any size into a model's input: Pillow's resize, a centre crop and normalisation.
/// All memory is taken at construction, about 500 KB for ImageNet's sizes.
template <size_t Height, size_t Width = Height>
class Preprocessor {
 public:
  static constexpr size_t max_short_side = 16384;
  static constexpr size_t max_long_side = 1 << 20;

  explicit Preprocessor(const Preprocessing& settings = {})
      : settings_(settings), resizer_(settings.filter, Width, settings.shrinkage(max_short_side)) {
    INGOT_ASSERT(settings.resize >= std::max(Height, Width), "the resized image must cover the crop");
    const FlushDenormals flush;
    for (size_t channel = 0; channel < channels; ++channel) {
      for (size_t byte = 0; byte < 256; ++byte) {
        levels_[channel][byte] =
            (static_cast<float>(byte) / 255 - settings.mean[channel]) / settings.deviation[channel];
      }
    }
  }

  /// Fails, and leaves `input` as it was, if the image is empty or past the limits.
  Result<> operator()(ImageView image, View<float, Height, Width, 3> input) {
    INGOT_CHECK(check(image));
    const ResizedPart centre = settings_.centre(image.width, image.height, Width, Height);
    resizer_(image, centre, [&](size_t y, const std::uint8_t* pixel) {
      for (size_t x = 0; x < Width; ++x, pixel += channels) {
        float* values = input.data() + y * input.stride(0) + x * input.stride(1);
        values[0] = levels_[0][pixel[0]];
        values[1] = levels_[1][pixel[1]];
        values[2] = levels_[2][pixel[2]];
      }
    });
    return {};
  }

 private:
  static constexpr size_t channels = ImageView::channels;

  static Result<> check(ImageView image) {
    const auto [short_side, long_side] = std::minmax(image.width, image.height);
    if (image.pixels == nullptr || short_side == 0) return fail("the image has no pixels");
    if (short_side > max_short_side || long_side > max_long_side) {
      return fail("the image is ", image.width, "x", image.height, "; the limit is ", max_short_side,
                  " on the short side and ", max_long_side, " on the long one");
    }
    if (image.stride < image.width * channels) {
      return fail("a stride of ", image.stride, " bytes is too short for ", image.width, " RGB pixels");
    }
    return {};
  }

  Preprocessing settings_;
  Resizer resizer_;
  std::array<std::array<float, 256>, channels> levels_{};
};

}  // namespace ingot::inline INGOT_ABI
