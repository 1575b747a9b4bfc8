#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include <ingot/kernels/matmul.hpp>

namespace ingot::inline INGOT_ABI {

/// How overlap-save covers `rows` outputs. A tile yields `hop` of them, `dilation` rows apart, so a group of
/// `dilation` interleaved tiles yields a run of consecutive rows.
struct SpectralTiles {
  size_t rows = 0;
  size_t hop = 1;
  size_t dilation = 1;

  [[nodiscard]] constexpr size_t group_rows() const noexcept { return hop * dilation; }
  [[nodiscard]] constexpr size_t count() const noexcept {
    return rows / group_rows() * dilation + std::min(dilation, rows % group_rows());
  }
  [[nodiscard]] constexpr size_t first_row(size_t tile) const noexcept {
    return tile / dilation * group_rows() + tile % dilation;
  }
};

/// A convolution of stride 1 in the frequency domain, where it is one real matrix product for each of its planes.
/// Bins 0 and `size / 2` are real, and make a plane each. Every other bin makes three, by Gauss's rule:
/// (a + ib)(c + id) = (a + b)c - b(c + d) + i((a + b)c + a(d - c)).
/// Three taps are too few to repay complex numbers, and take Winograd's F(6, 3), whose 8 bins are all real.
struct SpectralFormat {
  static constexpr size_t winograd_size = 8;

  size_t size = 0;  ///< Of a tile: 16 or 32 for an FFT, or 8.
  size_t in = 0;
  size_t out = 0;
  size_t kernel = 1;
  size_t dilation = 1;

  [[nodiscard]] constexpr bool is_valid() const noexcept {
    const bool fits = size == winograd_size ? kernel == 3 : (size == 16 || size == 32) && kernel < size;
    return fits && in % panel_width == 0 && out % panel_width == 0;
  }
  [[nodiscard]] constexpr size_t planes() const noexcept { return size == winograd_size ? size : 3 * size / 2 - 1; }
  [[nodiscard]] constexpr size_t weight_count() const noexcept { return planes() * in * out; }
  [[nodiscard]] constexpr SpectralTiles tiles(size_t rows) const noexcept {
    return {rows, size - kernel + 1, dilation};
  }

  /// The input rows that `rows` outputs read, which are those of whole groups of tiles.
  [[nodiscard]] constexpr size_t input_rows(size_t rows) const noexcept {
    return round_up(rows, tiles(rows).group_rows()) + (kernel - 1) * dilation;
  }

  /// An odd number of cache lines, or a tile's bins would all compete for one set of the cache.
  [[nodiscard]] constexpr size_t plane_stride(size_t rows) const noexcept {
    return (tiles(rows).count() * std::max(in, out) / panel_width | 1U) * panel_width;
  }
  [[nodiscard]] constexpr size_t scratch_size(size_t rows) const noexcept {
    return (planes() + 1) * plane_stride(rows);
  }
};

/// Borrowed weights that `transform_weights` made. They are cut into slabs of outputs, and a slab holds its packed
/// matrix for each plane in turn, so that a thread that computes some of the slabs reads memory in order.
struct SpectralWeights {
  static constexpr size_t slab_width = 64;

  SpectralFormat format;
  const float* planes = nullptr;
  const float* bias = nullptr;

  /// Where the panel of a plane starts whose first output is `output`.
  [[nodiscard]] constexpr size_t offset(size_t plane, size_t output) const noexcept {
    const size_t slab = output / slab_width * slab_width;
    return (slab * format.planes() + plane * std::min(slab_width, format.out - slab) + output - slab) * format.in;
  }

  /// Outputs of one slab.
  [[nodiscard]] PackedMatrix matrix(size_t plane, Range outputs) const noexcept {
    // What is added to plane 0 is added to every sample.
    return {{Precision::f32, outputs.size(), format.in},
            reinterpret_cast<const std::byte*>(planes + offset(plane, outputs.begin)),
            plane == 0 && bias != nullptr ? bias + outputs.begin : nullptr};
  }
};

namespace detail {

/// cos(2π k / Size) within the first quadrant.
template <size_t K, size_t Size>
inline constexpr float twiddle_cosine = std::array{1.F,          0.980785280F, 0.923879533F, 0.831469612F, 0.707106781F,
                                                   0.555570233F, 0.382683432F, 0.195090322F, 0.F}[K * 32 / Size];

/// What a tap contributes to the weights of a plane.
inline float winograd_gain(size_t plane, size_t tap) noexcept {
  constexpr std::array points{1.0, -1.0, 2.0, -2.0, 0.5, -0.5};
  constexpr std::array scales{-2.0 / 9, 1.0 / 90, 32.0 / 45};
  if (plane >= points.size()) return tap == (plane == points.size() ? 0 : 2) ? 1 : 0;
  return static_cast<float>(scales[plane / 2] * std::pow(points[plane], static_cast<double>(tap)));
}

inline float fourier_gain(size_t plane, size_t tap, size_t size) noexcept {
  const size_t bin = plane < 2 ? plane * size / 2 : (plane + 1) / 3;
  const double angle = 2 * std::numbers::pi * static_cast<double>(bin * tap) / static_cast<double>(size);
  const std::array gains{std::cos(angle), std::sin(angle) - std::cos(angle), std::cos(angle) + std::sin(angle)};
  return static_cast<float>(gains[plane < 2 ? 0 : (plane + 1) % 3] / static_cast<double>(size));
}

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/lane_fft-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/tile_transforms-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/spectral_conv1d-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Takes the packed f32 weights of a convolution to the frequency domain, in `format.weight_count()` floats of
/// `memory`.
template <size_t Size>
SpectralWeights transform_weights(const PackedMatrix& weights, const SpectralFormat& format,
                                  std::span<float> memory) noexcept {
  INGOT_ASSERT(format.size == Size && format.is_valid() && weights.format.precision == Precision::f32 &&
                   weights.format.outputs == format.out && weights.format.inputs == format.in * format.kernel &&
                   memory.size() >= format.weight_count(),
               "transform_weights: the format, the weights and the memory do not fit each other");
  const size_t panels = weights.format.panels();
  const size_t tap_size = format.in * panel_width;
  const GridView<const float> taps(reinterpret_cast<const float*>(weights.panels), panels, format.kernel, tap_size);
  const SpectralWeights spectral{format, memory.data(), weights.bias};
  for (size_t plane = 0; plane < format.planes(); ++plane) {
    std::array<float, Size> gains{};
    for (size_t tap = 0; tap < format.kernel; ++tap) {
      gains[tap] = Size == SpectralFormat::winograd_size ? detail::winograd_gain(plane, tap)
                                                         : detail::fourier_gain(plane, tap, Size);
    }
    for (size_t panel = 0; panel < panels; ++panel) {
      INGOT_DISPATCH(weigh_rows(taps[panel], gains.data(), &memory[spectral.offset(plane, panel * panel_width)]));
    }
  }
  return spectral;
}

/// What `conv1d` computes, with 2 to 5 times fewer multiplies: stores the channels `outputs` in `y`, or adds them to
/// it. `x` has `format.input_rows` rows, of which those that `conv1d` would not read should be zero.
///
///     const SpectralFormat format{.size = 32, .in = 64, .out = 64, .kernel = 11};
///     const SpectralWeights spectral = transform_weights<32>(weights, format, memory);
///     spectral_conv1d<32>(x, spectral, {0, 64}, false, y, scratch);  // Of format.scratch_size(y.extent(0)) floats.
template <size_t Size>
void spectral_conv1d(MatrixView<const float> x, const SpectralWeights& weights, Range outputs, bool accumulate,
                     MatrixView<float> y, std::span<float> scratch) noexcept {
  const SpectralFormat& format = weights.format;
  const size_t rows = y.extent(0);
  INGOT_ASSERT(format.size == Size && x.extent(0) >= format.input_rows(rows) && x.extent(1) == format.in &&
                   y.extent(1) == outputs.size() && outputs.size() % panel_width == 0 &&
                   scratch.size() >= format.scratch_size(rows),
               "spectral_conv1d: the input, the output or the scratch does not fit the weights");
  const SpectralTiles tiles = format.tiles(rows);
  const size_t stride = format.plane_stride(rows);
  // Each product overwrites the plane before its own, which is still in cache.
  const GridView<float> spectra(&scratch[stride], {format.planes(), tiles.count(), format.in}, {stride, format.in, 1});
  const GridView<float> products(scratch.data(), {format.planes(), tiles.count(), outputs.size()},
                                 {stride, outputs.size(), 1});
  INGOT_DISPATCH(to_planes<Size>(x, tiles, spectra));
  for (size_t plane = 0; plane < format.planes(); ++plane) {
    for (size_t begin = outputs.begin, end = 0; begin < outputs.end; begin = end) {
      end = std::min(outputs.end, round_up(begin + 1, SpectralWeights::slab_width));
      matmul<Precision::f32>({spectra[plane]}, weights.matrix(plane, {begin, end}), {},
                             products[plane].channels({begin - outputs.begin, end - outputs.begin}));
    }
  }
  INGOT_DISPATCH(from_planes<Size>(products, tiles, accumulate, y));
}

}  // namespace ingot::inline INGOT_ABI
