#pragma once

#include <algorithm>

#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/fit_rows.hpp>
#include <ingot/kernels/stem3x3.hpp>
#include <ingot/layers/product.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// An inverted residual block with its shapes as values, so that all blocks share their code.
struct InvertedResidualParts {
  PackedMatrix expand;
  PackedMatrix depthwise;
  PackedMatrix project;
  Window3x3 window;       ///< Of the depthwise filter.
  Window3x3 stem_window;  ///< Of the expansion if that is the stem; otherwise empty.
  bool residual = false;
  bool fine = false;
};

/// One run of a block. The expanded image, six times the input, never exists whole: a group of its channels at a time
/// passes through a ring of rows in the first-level cache, and is filtered into a band of rows in the second.
template <Precision P>
class InvertedResidualBands {
  static_assert(P != Precision::int4, "an inverted residual block runs in f32, 16bit or int8");
  using Narrow = ActivationOf<P>;

 public:
  static void run(const InvertedResidualParts& block, GridView<const float> x, GridView<float> y,
                  Context context) noexcept {
    INGOT_ASSERT((block.stem_window.height != 0 || x.is_contiguous()) && y.is_contiguous(),
                 "an inverted residual block needs contiguous images");
    const auto scope = context.scope();
    InvertedResidualBands bands(block, x, y);
    bands.measure_input(context);
    // Threads that share out rows each expand those at their borders again, which a small image cannot afford.
    const size_t parts = context.parts(y.size() * bands.hidden_);
    if (parts == 1 || y.extent(0) / parts >= least_rows_of_a_part) {
      bands.split_rows(parts, context);
    } else {
      bands.split_channels(parts, context);
    }
  }

 private:
  static constexpr size_t group = 32;  ///< Channels that are expanded and filtered together.
  static constexpr size_t ring_bytes = size_t{32} << 10U;
  static constexpr size_t band_bytes = size_t{128} << 10U;
  static constexpr size_t spare = 3;  ///< Elements that a matmul reads past channels that do not fill their last word.
  static constexpr size_t least_rows_of_a_part = 7;

  /// The scratch of one part.
  struct Room {
    float* rings;
    VectorView<Narrow> input;
    VectorView<std::int32_t> pair_products;
    Narrow* filtered;
    VectorView<float> scales;
  };

  InvertedResidualBands(const InvertedResidualParts& block, GridView<const float> x, GridView<float> y) noexcept
      : block_(block),
        window_(block.window),
        x_(x),
        y_(y),
        hidden_(block.expand.format.outputs),
        ring_rows_(
            std::min(window_.height, std::max<size_t>(3, ring_bytes / (window_.width * group * sizeof(float))))) {}

  [[nodiscard]] bool has_stem() const noexcept { return block_.stem_window.height != 0; }
  [[nodiscard]] bool narrows_input() const noexcept { return P != Precision::f32 && !has_stem(); }

  [[nodiscard]] bool is_fine() const noexcept { return P == Precision::int16 && block_.fine; }

  [[nodiscard]] Bounds relu6() const noexcept {
    if constexpr (P == Precision::f32) {
      return {0, 6};
    } else {
      return {0, 6, is_fine() ? INT16_MAX : unsigned_limit<Narrow>};
    }
  }

  /// The whole input shares one scale, so that results do not depend on how it is split.
  void measure_input(Context context) noexcept {
    if (!narrows_input()) return;
    const auto scope = context.scope();
    const size_t parts = context.parts(x_.size() * 8);
    const auto peaks = context.scratch<float, dynamic_extent>(parts);
    context.parallel(parts,
                     [&](size_t part) { peaks[part] = peak(values_of(Range{0, window_.height}.part(part, parts))); });
    largest_ = parts == 1 ? peaks[0] : peak(peaks);
  }

  [[nodiscard]] size_t ring_size() const noexcept { return ring_rows_ * window_.width * group; }

  /// Takes scratch for all parts, and returns a function from a part to its room.
  auto rooms(size_t parts, size_t ring_count, size_t output_rows, size_t filtered_rows,
             Context context) const noexcept {
    const size_t count = narrows_input() ? (output_rows * window_.stride + 2) * window_.width : 0;
    const auto rings = context.rooms<float, dynamic_extent>(parts, ring_count * ring_size());
    const auto input = context.rooms<Narrow, dynamic_extent>(parts, count * x_.extent(2) + spare);
    const auto pairs = context.rooms<std::int32_t, dynamic_extent>(parts, count);
    const auto filtered = context.rooms<Narrow, dynamic_extent>(parts, filtered_rows * y_.extent(1) * hidden_ + spare);
    const auto scales = context.rooms<float, dynamic_extent>(parts, is_fine() ? output_rows * y_.extent(1) : 0);
    return [=](size_t part) {
      return Room{rings(part).data(), input(part), pairs(part), filtered(part).data(), scales(part)};
    };
  }

  void split_rows(size_t parts, Context context) const noexcept {
    const size_t row_bytes = y_.extent(1) * hidden_ * sizeof(Narrow);
    // Each band reads all weights again, so it should not be smaller than they are.
    const size_t most_bytes = std::max(band_bytes, block_.expand.format.bytes() + block_.project.format.bytes());
    const size_t part_rows = divide_up(y_.extent(0), parts);
    const size_t bands = std::min(part_rows, divide_up(part_rows * row_bytes, most_bytes));
    const size_t band_rows = divide_up(part_rows, bands);
    // A group's ring keeps its last rows for the next band.
    const auto room_of = rooms(parts, bands == 1 ? 1 : divide_up(hidden_, group), band_rows, band_rows, context);
    context.parallel(parts, [&](size_t part) {
      const Room room = room_of(part);
      size_t expanded = 0;
      for (size_t band = 0; band < bands; ++band) {
        const Range rows = Range{0, y_.extent(0)}.part(part, parts).part(band, bands);
        if (rows.empty()) continue;
        const Range fresh{std::max(expanded, window_.input_rows(rows).begin), window_.input_rows(rows).end};
        const MatmulInput<P> input = narrow_input(fresh, room);
        for (size_t first = 0; first < hidden_; first += group) {
          float* const ring = room.rings + (bands == 1 ? 0 : first / group * ring_size());
          expand_and_filter(input, fresh, {first, std::min(hidden_, first + group)}, ring, rows, room.filtered);
        }
        project(room.filtered, room.scales, rows, Context{});
        expanded = fresh.end;
      }
    });
  }

  void split_channels(size_t parts, Context context) const noexcept {
    const Range rows{0, y_.extent(0)};
    const auto room_of = rooms(parts, 1, rows.size(), 0, context);
    const auto filtered = context.scratch<Narrow, dynamic_extent>(rows.size() * y_.extent(1) * hidden_ + spare);
    context.parallel(parts, [&](size_t part) {
      const Room room = room_of(part);
      const Range mine = Range{0, hidden_}.part(part, parts, group);
      const MatmulInput<P> input = narrow_input({0, window_.height}, room);
      for (size_t first = mine.begin; first < mine.end; first += group) {
        expand_and_filter(input, {0, window_.height}, {first, std::min(mine.end, first + group)}, room.rings, rows,
                          filtered.data());
      }
    });
    project(filtered.data(), room_of(0).scales, rows, context);
  }

  [[nodiscard]] VectorView<const float> values_of(Range rows) const noexcept {
    return VectorView<const float>(x_.data() + rows.begin * x_.stride(0), rows.size() * x_.stride(0));
  }
  static MatmulInput<P> pixels(const Narrow* first, size_t count, size_t channels, float scale) noexcept {
    return {.rows = {first, {count, round_up(channels, 4 / sizeof(Narrow))}, {channels, 1}}, .scale = scale};
  }

  [[nodiscard]] MatmulInput<P> narrow_input(Range rows, const Room& room) const noexcept {
    if (has_stem()) return {};
    const size_t count = rows.size() * window_.width;
    if constexpr (P == Precision::f32) {
      return pixels(values_of(rows).data(), count, x_.extent(2), 1);
    } else {
      const float scale = quantize(values_of(rows), largest_, room.input);
      MatmulInput<P> input = pixels(room.input.data(), count, x_.extent(2), scale);
      if constexpr (P == Precision::int16) {
        if (!gains_by_pairing(count, block_.expand.format)) return input;
        pair_products(input.rows, room.pair_products);
        input.pair_products = room.pair_products.data();
      }
      return input;
    }
  }

  /// Fills `channels` of the band `rows`. `input` holds the `fresh` rows; any before those are still in the ring.
  void expand_and_filter(const MatmulInput<P>& input, Range fresh, Range channels, float* ring_data, Range rows,
                         Narrow* filtered) const noexcept {
    const size_t width = window_.width;
    const GridView<float> ring(ring_data, ring_rows_, width, channels.size());
    const GridView<Narrow> band = GridView<Narrow>(filtered, rows.size(), y_.extent(1), hidden_).channels(channels);
    const PackedMatrix expand = block_.expand.outputs(channels);
    const PackedMatrix depthwise = block_.depthwise.outputs(channels);
    const size_t step = ring_rows_ == window_.height ? rows.size() : (ring_rows_ - 3) / window_.stride + 1;
    size_t next = fresh.begin;
    for (size_t first = rows.begin; first < rows.end; first += step) {
      const Range strip{first, std::min(rows.end, first + step)};
      for (const size_t end = window_.input_rows(strip).end; next < end;) {
        const size_t slot = next % ring_rows_;
        const size_t count = std::min(end - next, ring_rows_ - slot);
        if (has_stem()) {
          stem3x3(x_, block_.stem_window, expand, Activation::relu6, next, ring.rows({slot, slot + count}));
        } else {
          const size_t pixel = (next - fresh.begin) * width;
          matmul(input.part({pixel, pixel + count * width}), expand, {Activation::relu6},
                 MatrixView<float>(ring_data + slot * ring.stride(0), count * width, channels.size()));
        }
        next += count;
      }
      depthwise3x3<Narrow>(ring, window_, depthwise, relu6(), first,
                           band.rows({first - rows.begin, strip.end - rows.begin}));
    }
  }

  void project(Narrow* filtered, VectorView<float> scales, Range rows, Context context) const noexcept {
    const size_t count = rows.size() * y_.extent(1);
    const MatrixView<float> y(y_.rows(rows).data(), count, y_.extent(2));
    Epilogue epilogue;
    if (block_.residual && has_stem()) {
      // What skips this block is the stem's output, which is no longer there.
      stem3x3(x_, block_.stem_window, block_.expand, Activation::relu6, rows.begin, y_.rows(rows));
      epilogue.residual = y;
    } else if (block_.residual) {
      epilogue.residual = {x_.rows(rows).data(), y.extents()};
    }
    MatmulInput<P> input = pixels(filtered, count, hidden_, 1);
    if constexpr (P != Precision::f32) input.scale = relu6().high / relu6().levels;
    if constexpr (P == Precision::int16) {
      if (is_fine() && !context.dry) fit_rows(MatrixView<Narrow>(filtered, count, hidden_), scales);
      if (is_fine()) input.row_scales = scales.data();
    }
    if constexpr (P == Precision::int8) input.centre = 128;
    multiply(input, block_.project, epilogue, y, context);
  }

  const InvertedResidualParts& block_;
  const Window3x3& window_;
  GridView<const float> x_;
  GridView<float> y_;
  size_t hidden_;
  size_t ring_rows_;
  float largest_ = 0;
};

}  // namespace ingot::inline INGOT_ABI::detail
