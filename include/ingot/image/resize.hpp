#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <ingot/image/filter.hpp>
#include <ingot/image/image.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/simd/dispatch.hpp>

#define INGOT_KERNEL <ingot/image/resize-inl.hpp>
#include <ingot/simd/for_each_target.inc>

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
        most_taps_(AxisFilter::most_taps(filter, shrinkage)),
        column_taps_(columns),
        column_weights_(columns * most_taps_),
        row_weights_(most_taps_),
        row_taps_(most_taps_),
        wide_row_(columns * most_taps_ * channels + 1),
        narrowed_rows_((columns * channels + 1) * most_taps_),
        finished_(columns * channels + 1) {}

  /// Calls `take(index, pixels)` with each row of the part in turn; the first has index 0.
  template <class Take>
  void operator()(ImageView image, const ResizedPart& part, const Take& take) noexcept {
    const FlushDenormals flush;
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

  // The first pass rounds to 8 bits, so the order shows in the result. Pillow starts with the height when that
  // loses more than twice as many pixels as the width.
  static bool height_goes_first(ImageView image, const ResizedPart& part) noexcept {
    return image.height > part.height && image.height + 2 * part.width > part.height + 2 * image.width;
  }

  void weigh_columns(const AxisFilter& horizontal, Range columns) noexcept {
    columns_ = columns.size();
    std::int32_t* weights = column_weights_.data();
    for (size_t x = 0; x < columns_; ++x) {
      column_taps_[x] = horizontal.weigh(columns.begin + x, weights);
      weights += column_taps_[x].size();
    }
    source_bytes_ = {column_taps_[0].begin * channels, column_taps_[columns_ - 1].end * channels};
  }

  // Narrowed rows wait in a ring, as neighbouring target rows share most of them.
  void narrow_then_blend(ImageView image, Range taps, size_t ring_size) noexcept {
    for (size_t y = taps.begin; y < taps.end; ++y) {
      std::uint8_t* narrowed = &narrowed_rows_[y % ring_size * (columns_ * channels + 1)];
      if (y >= rows_narrowed_) {
        std::copy_n(image.row(y) + source_bytes_.begin, source_bytes_.size(), wide_row_.data());
        narrow(narrowed);
      }
      row_taps_[y - taps.begin] = narrowed;
    }
    rows_narrowed_ = taps.end;
    blend(taps.size(), {finished_.data(), columns_ * channels});
  }

  void blend_then_narrow(ImageView image, Range taps) noexcept {
    for (size_t y = taps.begin; y < taps.end; ++y) row_taps_[y - taps.begin] = image.row(y) + source_bytes_.begin;
    blend(taps.size(), {wide_row_.data(), source_bytes_.size()});
    narrow(finished_.data());
  }

  void narrow(std::uint8_t* target) const noexcept {
    INGOT_DISPATCH(blend_columns(wide_row_.data(), {column_taps_.data(), columns_}, column_weights_.data(), target));
  }

  void blend(size_t taps, std::span<std::uint8_t> target) const noexcept {
    INGOT_DISPATCH(blend_rows({row_taps_.data(), taps}, row_weights_.data(), target));
  }

  Filter filter_;
  size_t most_taps_;
  size_t columns_ = 0;
  size_t rows_narrowed_ = 0;
  Range source_bytes_;  // What the part needs of each source row.
  std::vector<Range> column_taps_;
  std::vector<std::int32_t> column_weights_;
  std::vector<std::int32_t> row_weights_;
  std::vector<const std::uint8_t*> row_taps_;
  // These rows have the spare byte that the horizontal pass needs, and the caller's rows may lack.
  std::vector<std::uint8_t> wide_row_;
  std::vector<std::uint8_t> narrowed_rows_;
  std::vector<std::uint8_t> finished_;
};

}  // namespace ingot::inline INGOT_ABI
