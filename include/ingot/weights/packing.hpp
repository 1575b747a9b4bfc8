#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/weights/convert.hpp>
#include <ingot/weights/descriptor.hpp>
#include <ingot/weights/int4.hpp>

namespace ingot::inline INGOT_ABI {

/// The format of a weight `[outputs, inputs, taps...]`. Its inputs are packed tap by tap, as channels-last data lies.
constexpr MatrixFormat format_of(const Shape& shape, Precision precision) noexcept {
  MatrixFormat format{precision, shape[0], shape[0] == 0 ? 0 : shape.size() / shape[0]};
  // A rotation spreads outliers, which one scale per row cannot afford in 8 bits.
  constexpr size_t smallest_rotation = 16;
  constexpr size_t largest_rotation = rotation_signs.size();
  if (takes_bytes(precision) && shape.rank == 2) {
    for (size_t block = smallest_rotation; block <= largest_rotation && format.inputs % block == 0; block *= 2) {
      format.rotation = block;
    }
  }
  return format;
}

/// Whether a weight of this shape can be packed.
constexpr bool is_packable(const Shape& shape, Precision precision) noexcept {
  return shape.rank >= 2 && shape.size() != 0 &&
         (precision == Precision::f32 || format_of(shape, precision).inputs <= max_integer_inputs);
}

/// The bytes that a tensor takes in a file, without padding.
constexpr size_t stored_size(const Descriptor& tensor) noexcept {
  return tensor.layout == Layout::panels ? format_of(tensor.shape, tensor.precision).bytes()
                                         : tensor.shape.size() * size_of(tensor.type);
}

namespace detail {

/// Multiplies each block by the unscaled Hadamard matrix. Constant distances let the compiler use vectors.
template <size_t Distance = 1>
void hadamard(std::span<float> row, size_t block) noexcept {
  if (Distance >= block) return;
  for (float* pairs = row.data(); pairs != row.data() + row.size(); pairs += 2 * Distance) {
    for (size_t i = 0; i < Distance; ++i) {
      const float difference = pairs[i] - pairs[i + Distance];
      pairs[i] += pairs[i + Distance];
      pairs[i + Distance] = difference;
    }
  }
  if constexpr (2 * Distance < rotation_signs.size()) hadamard<2 * Distance>(row, block);
}

inline void multiply_by_signs(std::span<float> row, size_t block, float gain) noexcept {
  for (size_t start = 0; block > 1 && start < row.size(); start += block) {
    for (size_t i = 0; i < block; ++i) row[start + i] *= gain * rotation_signs[i];
  }
}

/// Copies `[rows][columns]` to `[columns][rows]`.
inline void transpose(const float* from, size_t rows, size_t columns, float* to) noexcept {
  if (rows == 1 || columns == 1) {
    std::copy_n(from, rows * columns, to);
    return;
  }
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < columns; ++column) to[column * rows + row] = from[row * columns + column];
  }
}

/// Where a weight lies in the packed bytes. Two of `int4` share a byte.
template <Precision P>
constexpr size_t packed_offset(size_t panel_bytes, size_t output, size_t input) noexcept {
  constexpr size_t per_word = weights_per_word(P);
  return output / panel_width * panel_bytes + input / per_word * MatrixFormat::step_bytes + output % panel_width * 4 +
         (P == Precision::int4 ? input % 4 : input % per_word * 4 / per_word);
}

/// Where in its byte a weight of `int4` lies.
constexpr size_t int4_shift(size_t input) noexcept { return input & 4U; }

/// The type that holds one weight.
template <Precision P>
using WeightOf = std::conditional_t<P == Precision::f32, float,
                                    std::conditional_t<P == Precision::int16, std::int16_t, std::int8_t>>;

/// The finest step at which one output's weights stay within the limits of `int16` or `int8`.
template <Precision P>
float quantization_step(std::span<const float> row) noexcept {
  double largest = 0;
  double positive = 0;
  double negative = 0;
  for (const double value : row) {
    largest = std::max(largest, std::abs(value));
    positive += std::max(value, 0.0);
    negative -= std::min(value, 0.0);
  }
  if constexpr (P == Precision::int8) return static_cast<float>(largest / int8_limit);
  // Rounding can add half a step to each weight.
  const double budget = int16_weight_budget - 0.5 * static_cast<double>(row.size()) - 1;
  return static_cast<float>(std::max(largest / int16_weight_limit, std::max(positive, negative) / budget));
}

template <Precision P>
void pack_row(const MatrixFormat& format, size_t output, std::span<const float> row, std::byte* packed) noexcept {
  const auto write = [&](size_t offset, auto value) { std::memcpy(packed + offset, &value, sizeof value); };
  const auto offset_of = [output, bytes = format.panel_bytes()](size_t input) {
    return packed_offset<P>(bytes, output, input);
  };
  if constexpr (P == Precision::f32) {
    for (size_t input = 0; input < row.size(); ++input) write(offset_of(input), row[input]);
  } else {
    const float step = P == Precision::int4 ? int4_step(row) : quantization_step<P>(row);
    const double inverse = std::isnormal(step) ? 1.0 / step : 0.0;
    std::int32_t sum = 0;
    for (size_t input = 0; input < row.size(); ++input) {
      if constexpr (P == Precision::int4) {
        const std::uint8_t code = int4_code(row[input] * inverse);
        packed[offset_of(input)] |= std::byte{code} << int4_shift(input);
        sum += int4_levels[code];
      } else {
        const auto weight = static_cast<WeightOf<P>>(row[input] * inverse + std::copysign(0.5, row[input]));
        write(offset_of(input), weight);
        sum += weight;
      }
    }
    write(format.scales_offset() + output * sizeof step, step);
    if constexpr (takes_bytes(P)) write(format.sums_offset() + output * sizeof sum, sum);
  }
}

template <Precision P>
void unpack_row(const MatrixFormat& format, size_t output, const std::byte* packed, std::span<float> row) noexcept {
  const float step = P == Precision::f32 ? 1 : read_as<float>(packed + format.scales_offset() + output * sizeof(float));
  for (size_t input = 0; input < row.size(); ++input) {
    auto weight = read_as<WeightOf<P>>(packed + packed_offset<P>(format.panel_bytes(), output, input));
    if constexpr (P == Precision::int4)
      weight = int4_levels[static_cast<std::uint8_t>(weight) >> int4_shift(input) & 15];
    row[input] = step * static_cast<float>(weight);
  }
}

/// Calls `action` with the precision as a constant.
template <class Action>
void with_precision(Precision precision, Action action) {
  if (precision == Precision::f32) return action(std::integral_constant<Precision, Precision::f32>());
  if (precision == Precision::int16) return action(std::integral_constant<Precision, Precision::int16>());
  if (precision == Precision::int8) return action(std::integral_constant<Precision, Precision::int8>());
  action(std::integral_constant<Precision, Precision::int4>());
}

}  // namespace detail

/// Packs finite row-major `values` into `format_of(shape, precision).bytes()` bytes.
inline void pack(std::span<const float> values, const Shape& shape, Precision precision, std::span<std::byte> packed) {
  const MatrixFormat format = format_of(shape, precision);
  INGOT_ASSERT(is_packable(shape, precision) && values.size() == shape.size() && packed.size() >= format.bytes(),
               "pack needs a matrix, and room for it");
  std::ranges::fill(packed, std::byte{});
  std::vector<float> row(format.inputs);
  for (size_t output = 0; output < format.outputs; ++output) {
    detail::transpose(&values[output * format.inputs], shape[1], format.inputs / shape[1], row.data());
    detail::multiply_by_signs(row, format.rotation, 1.0F / static_cast<float>(format.rotation));
    detail::hadamard(row, format.rotation);
    detail::with_precision(precision,
                           [&](auto constant) { detail::pack_row<constant()>(format, output, row, packed.data()); });
  }
}

/// The row-major values of a tensor in any type and layout, whose `stored_size` bytes begin at `stored`.
inline void unpack(const Descriptor& tensor, const std::byte* stored, std::span<float> values) {
  const Shape& shape = tensor.shape;
  INGOT_ASSERT(values.size() == shape.size(), "unpack needs room for every value");
  if (tensor.layout == Layout::row_major) return convert(tensor.type, stored, values);
  if (tensor.layout == Layout::transposed) {
    std::vector<float> transposed(values.size());
    convert(tensor.type, stored, std::span(transposed));
    return detail::transpose(transposed.data(), shape.size() / shape[0], shape[0], values.data());
  }
  const MatrixFormat format = format_of(shape, tensor.precision);
  std::vector<float> row(format.inputs);
  for (size_t output = 0; output < format.outputs; ++output) {
    detail::with_precision(format.precision,
                           [&](auto constant) { detail::unpack_row<constant()>(format, output, stored, row); });
    detail::hadamard(row, format.rotation);
    detail::multiply_by_signs(row, format.rotation, 1);
    detail::transpose(row.data(), format.inputs / shape[1], shape[1], &values[output * format.inputs]);
  }
}

}  // namespace ingot::inline INGOT_ABI
