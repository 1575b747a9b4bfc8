#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <ingot/image/filter.hpp>
#include <ingot/image/image.hpp>

namespace ingot::inline INGOT_ABI {

/// A part of an image as it would be after resizing to `width` by `height`.
struct ResizedPart {
  size_t width = 0;
  size_t height = 0;
  Range columns;
  Range rows;
};

/// Resizes to the same bytes as Pillow 13, row by row, and computes only the part that is asked for.
class Resizer {
 public:
  /// Takes the memory for parts of up to `columns` columns, from images that shrink by at most `shrinkage`.
  Resizer(Filter filter, size_t columns, size_t shrinkage)
      : filter_(filter),
        most_taps_(AxisFilter(filter, shrinkage, 1).most_taps()),
        column_taps_(columns),
        column_weights_(columns * most_taps_),
        row_weights_(most_taps_),
        row_taps_(most_taps_),
        first_pass_(columns * most_taps_ * channels),
        finished_(columns * channels) {}

  /// Calls `take(index, pixels)` with each row of the part in turn; the first has index 0.
  template <class Take>
  void operator()(ImageView image, const ResizedPart& part, const Take& take) noexcept {
    const AxisFilter vertical(filter_, image.height, part.height);
    weigh_columns(AxisFilter(filter_, image.width, part.width), part.columns);
    rows_narrowed_ = 0;
    for (size_t y = part.rows.begin; y < part.rows.end; ++y) {
      const Range taps = vertical.weigh(y, row_weights_.data());
      if (height_goes_first(image, part)) {
        blend_then_narrow(image, taps);
      } else {
        narrow_then_blend(image, taps, vertical.most_taps());
      }
      take(y - part.rows.begin, finished_.data());
    }
  }

 private:
  static constexpr size_t channels = ImageView::channels;
  static constexpr std::int32_t half = 1 << (AxisFilter::fraction_bits - 1);

  // The first pass rounds to 8 bits, so the order shows in the result. Pillow starts with the height when that
  // loses more than twice as many pixels as the width.
  static bool height_goes_first(ImageView image, const ResizedPart& part) noexcept {
    return image.height > part.height && image.height + 2 * part.width > part.height + 2 * image.width;
  }

  static std::uint8_t to_byte(std::int32_t sum) noexcept {
    return static_cast<std::uint8_t>(std::clamp(sum >> AxisFilter::fraction_bits, 0, 255));
  }

  void weigh_columns(const AxisFilter& horizontal, Range columns) noexcept {
    columns_ = columns.size();
    std::int32_t* weights = column_weights_.data();
    for (size_t x = 0; x < columns_; ++x) {
      column_taps_[x] = horizontal.weigh(columns.begin + x, weights);
      weights += column_taps_[x].size();
    }
    source_columns_ = {column_taps_[0].begin, column_taps_[columns_ - 1].end};
  }

  const std::uint8_t* source_row(ImageView image, size_t y) const noexcept {
    return image.row(y) + source_columns_.begin * channels;
  }

  // Narrowed rows wait in a ring, as neighbouring target rows share most of them.
  void narrow_then_blend(ImageView image, Range taps, size_t ring_size) noexcept {
    for (size_t y = taps.begin; y < taps.end; ++y) {
      std::uint8_t* narrowed = &first_pass_[y % ring_size * columns_ * channels];
      if (y >= rows_narrowed_) narrow(source_row(image, y), narrowed);
      row_taps_[y - taps.begin] = narrowed;
    }
    rows_narrowed_ = taps.end;
    blend(taps.size(), columns_ * channels, finished_.data());
  }

  void blend_then_narrow(ImageView image, Range taps) noexcept {
    for (size_t y = taps.begin; y < taps.end; ++y) row_taps_[y - taps.begin] = source_row(image, y);
    blend(taps.size(), source_columns_.size() * channels, first_pass_.data());
    narrow(first_pass_.data(), finished_.data());
  }

  // The horizontal pass over one row, which starts at the first of the source columns.
  void narrow(const std::uint8_t* source, std::uint8_t* target) const noexcept {
    const std::int32_t* weight = column_weights_.data();
    for (size_t x = 0; x < columns_; ++x, target += channels) {
      const Range taps = column_taps_[x];
      const std::uint8_t* pixel = source + (taps.begin - source_columns_.begin) * channels;
      std::int32_t red = half;
      std::int32_t green = half;
      std::int32_t blue = half;
      for (const std::int32_t* end = weight + taps.size(); weight != end; ++weight, pixel += channels) {
        red += *weight * pixel[0];
        green += *weight * pixel[1];
        blue += *weight * pixel[2];
      }
      target[0] = to_byte(red);
      target[1] = to_byte(green);
      target[2] = to_byte(blue);
    }
  }

  // The vertical pass for one row.
  void blend(size_t taps, size_t bytes, std::uint8_t* target) const noexcept {
    constexpr size_t block = 32;
    size_t offset = 0;
    for (; offset + block <= bytes; offset += block) blend_block<block>(taps, offset, target);
    for (; offset < bytes; ++offset) blend_block<1>(taps, offset, target);
  }

  // A constant count is what makes compilers vectorise these loops at -O2.
  template <size_t Count>
  void blend_block(size_t taps, size_t offset, std::uint8_t* target) const noexcept {
    std::array<std::int32_t, Count> sums;
    sums.fill(half);
    for (size_t tap = 0; tap < taps; ++tap) {
      const std::uint8_t* source = row_taps_[tap] + offset;
      for (size_t i = 0; i < Count; ++i) sums[i] += row_weights_[tap] * source[i];
    }
    for (size_t i = 0; i < Count; ++i) target[offset + i] = to_byte(sums[i]);
  }

  Filter filter_;
  size_t most_taps_;
  size_t columns_ = 0;
  size_t rows_narrowed_ = 0;
  Range source_columns_;
  std::vector<Range> column_taps_;
  std::vector<std::int32_t> column_weights_;
  std::vector<std::int32_t> row_weights_;
  std::vector<const std::uint8_t*> row_taps_;
  std::vector<std::uint8_t> first_pass_;
  std::vector<std::uint8_t> finished_;
};

}  // namespace ingot::inline INGOT_ABI
