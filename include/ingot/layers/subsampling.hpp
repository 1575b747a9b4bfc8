#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/stem3x3.hpp>
#include <ingot/layers/conformer_config.hpp>
#include <ingot/layers/linear.hpp>

namespace ingot::inline INGOT_ABI {

/// The newest rows of a spectrogram, and the subsampled frames to compute from them.
struct Excerpt {
  MatrixView<const float> rows;
  size_t first_row = 0;  ///< How many came before `rows`.
  Range frames{};
};

/// NeMo's `dw_striding`: takes a spectrogram as an image, halves both axes three times with 3x3 convolutions, of which
/// the last two are separable, and projects each remaining row. Its `linear` reads a row channels-last.
///
/// It has no state. A frame depends on 15 rows of the input, which are fewer values than those between the stages.
template <SubsamplingConfig Config>
class Subsampling {
 public:
  template <class At>
  Subsampling(const Weights& weights, At place)
      : filters_{weights.matrix<filter_shape, true>(inside<"conv_in">(place)),
                 weights.matrix<filter_shape, true>(inside<"layers", 0, "depthwise_conv">(place)),
                 weights.matrix<filter_shape, true>(inside<"layers", 1, "depthwise_conv">(place))},
        mixers_{weights.matrix<mixer_shape, true>(inside<"layers", 0, "pointwise_conv">(place)),
                weights.matrix<mixer_shape, true>(inside<"layers", 1, "pointwise_conv">(place))},
        linear_(weights, inside<"linear">(place)) {}

  /// The frames of all excerpts, one after another.
  Frames<Config.out> operator()(std::span<const Excerpt> excerpts, Context context) const noexcept {
    size_t count = 0;
    for (const Excerpt& excerpt : excerpts) count += excerpt.frames.size();
    const Frames<Config.out> y = context.frames<Config.out>(count);
    const auto scope = context.scope();
    const auto features = context.scratch<float, dynamic_extent, bands(stages), channels>(count);
    convolve(excerpts, features, context);
    fill(y, 0);
    linear_.add_to(y, features.template reshape<dynamic_extent, feature_count>(), context);
    return y;
  }

 private:
  static constexpr size_t stages = SubsamplingConfig::stages;
  static constexpr size_t channels = Config.channels;
  static constexpr Shape filter_shape{channels, 1, 3, 3};
  static constexpr Shape mixer_shape{channels, channels};
  static constexpr size_t feature_count = Config.reduced(Config.bands) * channels;
  /// The kernels pad by one column; a causal stage's second is stored.
  static constexpr size_t margin = Config.pad_before() - 1;

  /// The width of a stage's input.
  static constexpr size_t bands(size_t stage) noexcept { return Config.reduced(Config.bands, stage); }

  /// One thread's three newest rows of each stage's input. Row `r` of a padded input lies at `r % 3`.
  struct Rings {
    std::array<GridView<float>, stages> rows;
    GridView<float> filtered;
    std::array<size_t, stages> ends;  ///< The first row that is not yet there.
  };

  static Rings take_rings(Context context) noexcept {
    const auto grid = [&](size_t rows, size_t width, size_t depth) {
      return context.scratch<float, dynamic_extent, dynamic_extent, dynamic_extent>(rows, width, depth);
    };
    Rings rings{.rows{}, .filtered = grid(1, bands(2), channels), .ends{}};
    for (size_t stage = 0; stage < stages; ++stage) {
      rings.rows[stage] = grid(3, margin + bands(stage), stage == 0 ? 1 : channels);
      fill(rings.rows[stage].template slice<1>({0, margin}), 0);
    }
    return rings;
  }

  void convolve(std::span<const Excerpt> excerpts, GridView<float> features, Context context) const noexcept {
    const auto scope = context.scope();
    const size_t count = features.extent(0);
    const size_t parts = std::min(count, context.parts(count * 2 * bands(2) * channels * channels));
    const auto rings = context.scratch<Rings, dynamic_extent>(parts);
    for (Rings& each : rings) each = take_rings(context);
    context.parallel(parts, [&](size_t part) {
      const Range mine = Range{0, count}.part(part, parts);
      size_t row = 0;
      for (const Excerpt& excerpt : excerpts) {
        rings[part].ends = {};
        for (size_t frame = excerpt.frames.begin; frame < excerpt.frames.end; ++frame, ++row) {
          if (row >= mine.begin && row < mine.end) compute_row(excerpt, stages - 1, frame, rings[part], features[row]);
        }
      }
    });
  }

  /// Computes one row of a stage's output, and before that those of the earlier stages that it reads.
  void compute_row(const Excerpt& excerpt, size_t stage, size_t row, Rings& rings, MatrixView<float> y) const noexcept {
    const GridView<float> ring = rings.rows[stage];
    const size_t height = Config.reduced(excerpt.first_row + excerpt.rows.extent(0), stage);
    // The first stage's kernel takes no ring, so its three short rows are copied each time.
    const size_t top = 2 * row;
    for (size_t padded = stage == 0 ? top : std::max(top, rings.ends[stage]); padded < top + 3; ++padded) {
      const MatrixView<float> to = ring[stage == 0 ? padded - top : padded % 3].rows({margin, ring.extent(1)});
      const size_t source = padded - Config.pad_before();  // Wraps around before the start, and so lies past the end.
      if (source >= height) {
        fill(to, 0);
      } else if (stage == 0) {
        copy(excerpt.rows[source - excerpt.first_row], to.reshape<dynamic_extent>());
      } else {
        compute_row(excerpt, stage - 1, source, rings, to);
      }
    }
    rings.ends[stage] = top + 3;

    const Window3x3 window{.height = stage == 0 ? 3 : top + 3, .width = ring.extent(1), .stride = 2, .pad_top = 0};
    if (stage == 0) {
      return stem3x3(ring, window, filters_[0], Activation::relu, 0, GridView<float>(y.data(), 1, bands(1), channels));
    }
    const GridView<float> filtered = rings.filtered.template slice<1>({0, y.extent(0)});
    depthwise3x3<float>(ring, window, filters_[stage], {}, row, filtered);
    matmul<Precision::f32>({filtered[0]}, mixers_[stage - 1], {Activation::relu}, y);
  }

  std::array<PackedMatrix, stages> filters_;
  std::array<PackedMatrix, stages - 1> mixers_;
  Linear<LinearConfig{.in = feature_count, .out = Config.out}> linear_;
};

}  // namespace ingot::inline INGOT_ABI
