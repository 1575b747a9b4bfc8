#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/assert.hpp>

namespace ingot::inline INGOT_ABI {

/// The number format that a matrix is multiplied in. `int16` is called `16bit` on the command line.
/// Weight files store these values: only append to them.
enum class Precision : std::uint8_t { f32, int16, int8, int4 };

/// Whether the activations that multiply weights of this precision are bytes.
constexpr bool takes_bytes(Precision precision) noexcept { return precision >= Precision::int8; }

/// The weights in 32 bits.
constexpr size_t weights_per_word(Precision precision) noexcept { return size_t{1} << static_cast<size_t>(precision); }

/// Outputs are packed in panels of this many, on every target.
inline constexpr size_t panel_width = 16;

/// `int16` activations lie within ±`int16_signed_limit`, or from 0 to `int16_unsigned_limit`. Packing keeps an
/// output's positive weights, and its negative ones, under `int16_weight_budget` in sum, so that 32 bits hold any dot.
inline constexpr int int16_signed_limit = 4095;
inline constexpr int int16_unsigned_limit = 8191;
inline constexpr int int16_weight_budget = (1 << 18) - 1;

/// The largest `int16` weight. It and an activation add up within 16 bits, as `pair_products` needs.
inline constexpr int int16_weight_limit = INT16_MAX - int16_unsigned_limit;

/// `int8` weights and activations lie within this; -128 is not used.
inline constexpr int int8_limit = 127;

/// What the codes of `int4` stand for. Rotated weights are close to normally distributed, and these levels have the
/// least error for that (Lloyd and Max), given that one is zero. They beat even levels with a scale per 128 weights.
inline constexpr std::array<std::int8_t, 16> int4_levels{0,  6,   11,  17,  24,  31,  39,  49,
                                                         64, -62, -46, -36, -27, -20, -13, -6};
inline constexpr int int4_steps_per_deviation = 23;

/// The most inputs of an integer matrix: beyond them its sums could overflow.
inline constexpr size_t max_integer_inputs = 131072;

/// What a rotation multiplies each element of a block by, before the Hadamard matrix, which alone would gather a
/// constant offset into one outlier. This is the Rudin-Shapiro sequence, whose spectrum is flat.
inline constexpr auto rotation_signs = [] {
  std::array<float, 128> signs{};
  for (size_t i = 0; i < signs.size(); ++i) signs[i] = std::popcount(i & (i >> 1U)) % 2 == 0 ? 1 : -1;
  return signs;
}();

/// How a matrix `[outputs, inputs]` is packed: `[panels][steps][16]` words of 32 bits, each with 1, 2, 4 or 8
/// consecutive inputs of one output, and zero beyond the matrix. In `int4`, the low halves of the bytes are the first
/// four. Integer formats follow this with a float scale for each output; `int8` and `int4` then have its sum of
/// weights.
struct MatrixFormat {
  Precision precision = Precision::f32;
  size_t outputs = 0;
  size_t inputs = 0;
  /// Inputs must be multiplied by a Hadamard matrix in blocks of this many first (see `rotate`); 1 for none.
  size_t rotation = 1;

  static constexpr size_t step_bytes = panel_width * 4;

  [[nodiscard]] constexpr size_t inputs_per_step() const noexcept { return weights_per_word(precision); }
  [[nodiscard]] constexpr size_t steps() const noexcept { return divide_up(inputs, inputs_per_step()); }
  [[nodiscard]] constexpr size_t panels() const noexcept { return divide_up(outputs, panel_width); }
  [[nodiscard]] constexpr size_t panel_bytes() const noexcept { return steps() * step_bytes; }

  [[nodiscard]] constexpr size_t scales_offset() const noexcept { return panels() * panel_bytes(); }
  [[nodiscard]] constexpr size_t sums_offset() const noexcept {
    return scales_offset() + (precision == Precision::f32 ? 0 : panels() * step_bytes);
  }
  [[nodiscard]] constexpr size_t bytes() const noexcept {
    return sums_offset() + (takes_bytes(precision) ? panels() * step_bytes : 0);
  }
};

/// Borrowed packed weights, with their bias.
struct PackedMatrix {
  MatrixFormat format;
  const std::byte* panels = nullptr;
  const float* scales = nullptr;
  const std::int32_t* sums = nullptr;
  const float* bias = nullptr;  ///< May be null; otherwise readable up to the end of the last panel.

  PackedMatrix() = default;
  PackedMatrix(const MatrixFormat& packed_as, const std::byte* packed, const float* padded_bias = nullptr) noexcept
      : format(packed_as),
        panels(packed),
        scales(reinterpret_cast<const float*>(packed + format.scales_offset())),
        sums(reinterpret_cast<const std::int32_t*>(packed + format.sums_offset())),
        bias(padded_bias) {}

  /// The matrix of some outputs, starting at a panel.
  [[nodiscard]] PackedMatrix outputs(Range range) const noexcept {
    INGOT_ASSERT(range.begin % panel_width == 0 && range.end <= format.outputs, "not a range of whole panels");
    PackedMatrix part = *this;
    part.format.outputs = range.size();
    part.panels += range.begin / panel_width * format.panel_bytes();
    if (format.precision != Precision::f32) part.scales += range.begin;
    if (takes_bytes(format.precision)) part.sums += range.begin;
    if (bias != nullptr) part.bias += range.begin;
    return part;
  }
};

}  // namespace ingot::inline INGOT_ABI
