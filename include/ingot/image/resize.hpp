#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <ingot/image/passes.hpp>
#include <ingot/simd/denormals.hpp>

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
        row_taps_(AxisFilter::most_taps(filter, shrinkage)),
        columns_(columns, row_taps_.size()),
        rows_(strip, row_taps_.size()),
        pitch_(round_up(columns * channels, strip)),
        blended_(strip * round_up(most_source_pixels() * channels, strip)),
        transposed_(blended_.size()),
        narrowed_transposed_(strip * pitch_),
        narrowed_(ring_rows(row_taps_.size()) * pitch_),
        finished_(pitch_) {}

  /// Calls `take(index, pixels)` with each row of the part in turn; the first has index 0.
  template <class Take>
  void operator()(ImageView image, const ResizedPart& part, const Take& take) noexcept {
    const FlushDenormals flush;
    const AxisFilter vertical(filter_, image.height, part.height);
    const Range source_rows{vertical.taps(part.rows.begin).begin, vertical.taps(part.rows.end - 1).end};
    Ring ring{source_rows, source_rows.begin, ring_rows(vertical.most_taps())};
    const bool height_first = height_goes_first(image, part);
    columns_.weigh(AxisFilter(filter_, image.width, part.width), part.columns);
    for (size_t first = part.rows.begin; first < part.rows.end; first += strip) {
      rows_.weigh(vertical, {first, std::min(first + strip, part.rows.end)});
      if (height_first) blend_then_narrow(image);
      for (size_t row = 0; row < rows_.size(); ++row) {
        take(first + row - part.rows.begin, height_first ? narrowed(row) : narrow_then_blend(image, row, ring));
      }
    }
  }

 private:
  static constexpr size_t channels = ImageView::channels;
  static constexpr size_t strip = detail::strip_rows;
  using Bytes = MatrixView<const std::uint8_t>;

  /// Narrowed rows wait in a ring, as neighbouring target rows share most of them.
  struct Ring {
    Range needed;
    size_t next;
    size_t rows;

    [[nodiscard]] size_t slot(size_t row) const noexcept { return (row - needed.begin) % rows; }
  };
  static constexpr size_t ring_rows(size_t taps) noexcept { return round_up(taps, strip) + strip; }

  // The first pass rounds to 8 bits, so the order shows in the result. Pillow starts with the height when that
  // loses more than twice as many pixels as the width.
  static bool height_goes_first(ImageView image, const ResizedPart& part) noexcept {
    return image.height > part.height && image.height + 2 * part.width > part.height + 2 * image.width;
  }

  /// A strip is narrowed in pieces that fit the first-level cache.
  [[nodiscard]] size_t most_source_pixels() const noexcept { return row_taps_.size() + 256; }

  [[nodiscard]] std::uint8_t* narrowed(size_t slot) noexcept { return &narrowed_[slot * pitch_]; }

  const std::uint8_t* narrow_then_blend(ImageView image, size_t row, Ring& ring) noexcept {
    for (; ring.next < rows_.taps(row).end; ring.next += strip) {
      const size_t count = std::min(strip, ring.needed.end - ring.next);
      narrow(ring.slot(ring.next), [&](Range bytes) {
        return Bytes(image.row(ring.next) + bytes.begin, {count, bytes.size()}, {image.stride, 1});
      });
    }
    blend(row, [&](size_t y) { return narrowed(ring.slot(y)); }, {finished_.data(), columns_.size() * channels});
    return finished_.data();
  }

  void blend_then_narrow(ImageView image) noexcept {
    narrow(0, [&](Range bytes) {
      const MatrixView<std::uint8_t> blended(blended_.data(), rows_.size(), bytes.size());
      for (size_t row = 0; row < rows_.size(); ++row) {
        blend(row, [&](size_t y) { return image.row(y) + bytes.begin; }, blended[row].flat());
      }
      return Bytes(blended);
    });
  }

  /// Narrows a strip, of which `source(bytes)` gives some columns, into the rows from `slot` on.
  template <class Source>
  void narrow(size_t slot, const Source& source) noexcept {
    for (Range pixels; pixels.end < columns_.size();) {
      pixels.begin = pixels.end;
      const size_t first = columns_.taps(pixels.begin).begin;
      while (pixels.end < columns_.size() && columns_.taps(pixels.end).end - first <= most_source_pixels())
        ++pixels.end;
      const Bytes piece = source(Range{first * channels, columns_.taps(pixels.end - 1).end * channels});
      INGOT_DISPATCH(transpose_bytes(piece, transposed_.data(), strip));
      INGOT_DISPATCH(blend_columns(transposed_.data(), columns_, pixels, narrowed_transposed_.data()));
    }
    const Bytes whole(narrowed_transposed_.data(), columns_.size() * channels, strip);
    INGOT_DISPATCH(transpose_bytes(whole, narrowed(slot), pitch_));
  }

  /// Blends a `row` of the strip of the target from the rows `source(y)`.
  template <class Source>
  void blend(size_t row, const Source& source, std::span<std::uint8_t> target) noexcept {
    const Range taps = rows_.taps(row);
    for (size_t y = taps.begin; y < taps.end; ++y) row_taps_[y - taps.begin] = source(y);
    INGOT_DISPATCH(blend_rows({row_taps_.data(), taps.size()}, rows_.weights(row), target));
  }

  Filter filter_;
  std::vector<const std::uint8_t*> row_taps_;
  detail::AxisWeights columns_;
  detail::AxisWeights rows_;  // Of one strip of the target.
  size_t pitch_;              // The bytes of a narrowed row.
  std::vector<std::uint8_t> blended_;
  std::vector<std::uint8_t> transposed_;
  std::vector<std::uint8_t> narrowed_transposed_;
  std::vector<std::uint8_t> narrowed_;
  std::vector<std::uint8_t> finished_;
};

}  // namespace ingot::inline INGOT_ABI
