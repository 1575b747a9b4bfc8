#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <ingot/image/camera_frame.hpp>
#include <ingot/image/preprocess.hpp>
#include <ingot/image/strip.hpp>
#include <ingot/simd/denormals.hpp>

namespace ingot::inline INGOT_ABI {

/// Turns a camera's frame into a model's input in one pass, with the filter and the centre crop that `Preprocessor`
/// gives a photo. Colours are converted after resizing, where there are fewest. All memory is taken at construction.
class FramePreprocessor {
 public:
  static constexpr size_t max_short_side = 4320;

  FramePreprocessor(size_t height, size_t width, const Preprocessing& settings = {})
      : settings_(settings),
        height_(height),
        width_(width),
        row_taps_(AxisFilter::most_taps(settings.filter, settings.shrinkage(max_short_side))),
        rows_(2, detail::AxisWeights(std::max(height, width), row_taps_.size())),
        columns_(rows_),
        blended_(detail::strip_rows * most_row_bytes()),
        transposed_(blended_.size()) {
    INGOT_ASSERT(settings.resize >= std::max(height, width), "the resized image must cover the crop");
  }

  /// `input` is `[height, width, 3]`. Fails, and leaves it as it was, if the frame cannot be read or is too large.
  Result<> operator()(const CameraFrame& frame, GridView<float> input) {
    INGOT_ASSERT(input.extent(0) == height_ && input.extent(1) == width_ && input.extent(2) == 3,
                 "the input must have the size that its preprocessor was made for");
    INGOT_CHECK(frame.check());
    const FlushDenormals flush;
    const Crop region = frame.region();
    if (std::min(region.width, region.height) > max_short_side) {
      return fail("the frame is ", region.width, "x", region.height, "; the limit is ", max_short_side,
                  " on the short side");
    }
    weigh(region, unrotated_centre(region, frame.rotation), frame.antialias);
    const std::array recipes{recipe(frame, 0), recipe(frame, 1), recipe(frame, 2)};
    const detail::StripTarget whole = rotated(input, frame.rotation);
    for (size_t row = 0; row < whole.rows; row += detail::strip_rows) {
      detail::StripTarget strip = whole;
      strip.first += static_cast<std::ptrdiff_t>(row) * whole.row_step;
      strip.rows = std::min(detail::strip_rows, whole.rows - row);
      const auto components = read_strip(frame, {row, row + strip.rows});
      INGOT_DISPATCH(finish_strip(components, recipes, strip));
    }
    return {};
  }

 private:
  // Four bytes a pixel is the most, and transposing rounds up each of three planes.
  [[nodiscard]] size_t most_row_bytes() const noexcept {
    const size_t pixels = std::max(height_, width_) * settings_.shrinkage(max_short_side) + row_taps_.size();
    return 4 * pixels + 3 * detail::strip_rows;
  }

  // The centre crop of the upright picture, along the frame's own axes.
  [[nodiscard]] ResizedPart unrotated_centre(Crop region, Rotation rotation) const noexcept {
    if (rotation == Rotation::by_90 || rotation == Rotation::by_270) std::swap(region.width, region.height);
    ResizedPart part = settings_.centre(region.width, region.height, width_, height_);
    for (int turn = 0; turn < static_cast<int>(rotation); ++turn) {
      part = {part.height, part.width, part.rows, {part.width - part.columns.end, part.width - part.columns.begin}};
    }
    return part;
  }

  static detail::StripTarget rotated(GridView<float> input, Rotation rotation) noexcept {
    const auto down = static_cast<std::ptrdiff_t>(input.stride(0));
    const auto right = static_cast<std::ptrdiff_t>(input.stride(1));
    const size_t height = input.extent(0);
    const size_t width = input.extent(1);
    if (rotation == Rotation::by_90) return {&input(0, width - 1, 0), down, -right, width};
    if (rotation == Rotation::by_180) return {&input(height - 1, width - 1, 0), -right, -down, height};
    if (rotation == Rotation::by_270) return {&input(height - 1, 0, 0), -down, right, width};
    return {input.data(), right, down, height};
  }

  void weigh(Crop region, const ResizedPart& part, bool antialias) noexcept {
    const Filter filter = antialias ? settings_.filter : Filter::bilinear;
    for (size_t plane = 0; plane < rows_.size(); ++plane) {
      // A crop at an odd pixel starts in the middle of a sample of U and V.
      const auto axis = [&](size_t start, size_t length, size_t target) {
        const size_t inside = start % FormatTraits::subsampling(plane);
        const auto pixels = static_cast<double>(FormatTraits::subsampling(plane));
        return AxisFilter(filter, FormatTraits::samples(plane, inside + length), target,
                          static_cast<double>(inside) / pixels, static_cast<double>(length) / pixels, antialias);
      };
      rows_[plane].weigh(axis(region.top, region.height, part.height), part.rows);
      columns_[plane].weigh(axis(region.left, region.width, part.width), part.columns);
    }
  }

  [[nodiscard]] detail::ChannelRecipe recipe(const CameraFrame& frame, size_t channel) const noexcept {
    const float deviation = settings_.deviation[channel];
    detail::ChannelRecipe recipe{{}, 0, 1 / (255 * deviation), -settings_.mean[channel] / deviation};
    if (traits_of(frame.format).planes == 1) {
      recipe.mix[channel] = 1;
      return recipe;
    }
    const bool bt709 = frame.colours == YuvColours::bt709_video || frame.colours == YuvColours::bt709_full;
    const bool full = frame.colours == YuvColours::bt601_full || frame.colours == YuvColours::bt709_full;
    const float red = bt709 ? 0.2126F : 0.299F;  // The shares of the colours in Y.
    const float blue = bt709 ? 0.0722F : 0.114F;
    const float green = 1 - red - blue;
    const float chroma_gain = full ? 2 : 2 * 255.0F / 224;
    const float u = (1 - blue) * chroma_gain * std::array{0.0F, -blue / green, 1.0F}[channel];
    const float v = (1 - red) * chroma_gain * std::array{1.0F, -red / green, 0.0F}[channel];
    recipe.mix = {full ? 1 : 255.0F / 219, u, v};
    recipe.bias = (full ? 0 : -16 * recipe.mix[0]) - 128 * (u + v);
    return recipe;
  }

  // The vertical pass over all planes, which end side by side in one transposed strip.
  std::array<detail::StripComponent, 3> read_strip(const CameraFrame& frame, Range rows) noexcept {
    const FormatTraits& traits = traits_of(frame.format);
    std::array<detail::StripComponent, 3> planes{};
    std::uint8_t* to = transposed_.data();
    for (size_t plane = 0; plane < traits.planes; ++plane) {
      planes[plane] = {to, traits.sample_bytes[plane] * detail::strip_rows, &columns_[plane == 0 ? 0 : 1]};
      to += read_plane(frame, plane, rows, to) * detail::strip_rows;
    }
    std::array<detail::StripComponent, 3> components{};
    for (size_t index = 0; index < components.size(); ++index) {
      components[index] = planes[traits.components[index].plane];
      components[index].first += traits.components[index].byte * detail::strip_rows;
    }
    return components;
  }

  // Returns how many columns it wrote.
  size_t read_plane(const CameraFrame& frame, size_t plane, Range rows, std::uint8_t* to) noexcept {
    const detail::AxisWeights& vertical = rows_[plane == 0 ? 0 : 1];
    const Range columns = columns_[plane == 0 ? 0 : 1].all_taps();
    const size_t sample_bytes = traits_of(frame.format).sample_bytes[plane];
    const size_t left = frame.region().left / FormatTraits::subsampling(plane) + columns.begin;
    const size_t top = frame.region().top / FormatTraits::subsampling(plane);
    const size_t row_bytes = columns.size() * sample_bytes;
    const size_t padded = round_up(row_bytes, detail::strip_rows);
    const auto& [bytes, stride] = frame.planes[plane];
    for (size_t row = rows.begin; row < rows.end; ++row) {
      const Range taps = vertical.taps(row);
      for (size_t y = taps.begin; y < taps.end; ++y) {
        row_taps_[y - taps.begin] = &bytes[(top + y) * stride + left * sample_bytes];
      }
      const std::span target(&blended_[(row - rows.begin) * padded], row_bytes);
      INGOT_DISPATCH(blend_rows({row_taps_.data(), taps.size()}, vertical.weights(row), target));
    }
    const MatrixView<const std::uint8_t> blended(blended_.data(), rows.size(), padded);
    INGOT_DISPATCH(transpose_bytes(blended, to, detail::strip_rows));
    return padded;
  }

  Preprocessing settings_;
  size_t height_;
  size_t width_;
  std::vector<const std::uint8_t*> row_taps_;
  std::vector<detail::AxisWeights> rows_;  // For the first plane, and for those of U and V; likewise the columns.
  std::vector<detail::AxisWeights> columns_;
  std::vector<std::uint8_t> blended_;
  std::vector<std::uint8_t> transposed_;
};

}  // namespace ingot::inline INGOT_ABI
