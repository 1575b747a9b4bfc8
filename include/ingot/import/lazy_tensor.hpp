#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>
#include <vector>

#include <ingot/import/blob.hpp>

namespace ingot::inline INGOT_ABI::import {

using Values = std::vector<float>;

/// A tensor whose elements are produced when asked for, and not kept. Its reader has checked it, so that cannot fail.
struct LazyTensor {
  Shape shape{};
  DataType type = DataType::f32;
  std::function<Blob()> elements{};  ///< Row-major, in `type`. Empty in a description that came without its weights.
  /// How the checkpoint's original file holds these very values, if it does. Name and shape are not set.
  std::optional<Descriptor> stored{};
  std::string_view type_name = name_of(type);  ///< The file's own type, which may be narrower than `type`.

  [[nodiscard]] bool has_data() const noexcept { return static_cast<bool>(elements); }

  template <class T = float>
  [[nodiscard]] std::vector<T> read() const {
    INGOT_ASSERT(has_data(), "a tensor without data cannot be read");
    const Blob blob = elements();
    std::vector<T> values(shape.size());
    convert(type, blob.bytes().data(), std::span(values));
    return values;
  }
};

/// A shape from extents that a file states.
inline Result<Shape> make_shape(std::span<const std::uint64_t> extents) {
  if (extents.size() > Shape::max_rank) return fail("it has ", extents.size(), " axes; the limit is ", Shape::max_rank);
  Shape shape;
  for (const std::uint64_t extent : extents) shape.push_back(std::min<std::uint64_t>(extent, SIZE_MAX));
  if (!shape.within_limits()) return fail("its shape ", to_string(shape), " has over ", Shape::max_size, " elements");
  return shape;
}

/// How a format encodes elements. Those of four bits lie two a byte, the low half first, and are widened to `type`.
struct Encoding {
  DataType type = DataType::f32;
  bool four_bits = false;

  [[nodiscard]] constexpr size_t size_for(const Shape& shape) const noexcept {
    return four_bits ? divide_up(shape.size(), 2) : shape.size() * size_of(type);
  }
};

/// The tensor in the `length` bytes at `offset` of a file, which may be absent.
inline Result<LazyTensor> stored_tensor(const Shape& shape, Encoding encoding, const std::optional<Blob>& file,
                                        std::uint64_t offset, std::uint64_t length) {
  const bool is_signed = encoding.type == DataType::i8;
  LazyTensor tensor{shape, encoding.type};
  if (encoding.four_bits) tensor.type_name = is_signed ? "i4" : "u4";
  if (length != encoding.size_for(shape)) {
    return fail(tensor.type_name, to_string(shape), " takes ", encoding.size_for(shape), " bytes, not ", length);
  }
  if (offset > UINT64_MAX - length) return fail("its offset ", offset, " is past the end of any file");
  if (!encoding.four_bits) tensor.stored = Descriptor{.name = {}, .type = encoding.type, .offset = offset};
  if (!file) return tensor;
  INGOT_TRY(const Blob bytes, file->slice(offset, length));
  tensor.elements = [=] {
    if (!encoding.four_bits) return Blob(bytes);
    std::vector<std::int8_t> wide(shape.size());
    for (size_t i = 0; i < wide.size(); ++i) {
      const int code = (std::to_integer<int>(bytes.bytes()[i / 2]) >> (i % 2 * 4)) & 15;
      wide[i] = static_cast<std::int8_t>(is_signed && code >= 8 ? code - 16 : code);
    }
    return Blob::holding(std::move(wide));
  };
  return tensor;
}

/// The tensor that fills `bytes`, which are no part of an original file.
inline Result<LazyTensor> tensor_of(const Shape& shape, Encoding encoding, const Blob& bytes) {
  INGOT_TRY(LazyTensor tensor, stored_tensor(shape, encoding, bytes, 0, bytes.size()));
  tensor.stored.reset();
  return tensor;
}

/// The tensor that `compute` makes of the `Values` of each input. It has data if they all do.
template <class Compute, std::same_as<LazyTensor>... Inputs>
LazyTensor derive(const Shape& shape, const Compute& compute, const Inputs&... inputs) {
  if (!(inputs.has_data() && ...)) return {shape};
  return {shape, DataType::f32, [=] {
            Values values = compute(inputs.read()...);
            INGOT_ASSERT(values.size() == shape.size(), "a derived tensor must fill its shape");
            return Blob::holding(std::move(values));
          }};
}

inline LazyTensor zeros(const Shape& shape) {
  return derive(shape, [size = shape.size()] { return Values(size); });
}

inline Result<LazyTensor> reshaped(LazyTensor tensor, const Shape& shape) {
  if (shape.size() != tensor.shape.size()) {
    return fail("its shape ", to_string(tensor.shape), " does not fit ", to_string(shape));
  }
  if (shape != tensor.shape && tensor.stored && tensor.stored->layout != Layout::row_major) tensor.stored.reset();
  tensor.shape = shape;
  return tensor;
}

/// Steps between the elements of each axis.
using Strides = std::array<size_t, Shape::max_rank>;

inline Strides row_major_strides(const Shape& shape) noexcept {
  Strides strides{};
  for (size_t axis = shape.rank, step = 1; axis-- > 0; step *= shape[axis]) strides[axis] = step;
  return strides;
}

namespace detail {

inline Blob gather(const Blob& base, size_t width, size_t offset, const Shape& shape, const Strides& strides) {
  if (strides == row_major_strides(shape)) return *base.slice(offset * width, shape.size() * width);
  std::vector<std::byte> gathered(shape.size() * width);
  Strides index{};
  for (size_t at = 0; at < gathered.size(); at += width) {
    const std::byte* const element = &base.bytes()[offset * width];
    // A constant size saves a call for each element.
    width == sizeof(float) ? std::memcpy(&gathered[at], element, sizeof(float))
                           : std::memcpy(&gathered[at], element, width);
    for (size_t axis = shape.rank; axis-- > 0;) {
      offset += strides[axis];
      if (++index[axis] < shape[axis]) break;
      offset -= std::exchange(index[axis], 0) * strides[axis];
    }
  }
  return Blob::holding(std::move(gathered));
}

}  // namespace detail

/// The view whose element (i, j...) is element `offset + i * strides[0] + j * strides[1]...` of `base`.
inline Result<LazyTensor> strided(const LazyTensor& base, size_t offset, const Shape& shape, const Strides& strides) {
  if (shape.size() == 0) return tensor_of(shape, {base.type}, {});
  bool inside = offset < base.shape.size();
  size_t room = base.shape.size() - offset - 1;
  for (size_t axis = 0; axis < shape.rank && inside; ++axis) {
    inside = shape[axis] == 1 || strides[axis] <= room / (shape[axis] - 1);
    room -= strides[axis] * (shape[axis] - 1);
  }
  if (!inside) return fail("its view ", to_string(shape), " passes the end of ", base.shape.size(), " elements");
  LazyTensor view{.shape = shape, .type = base.type, .type_name = base.type_name};
  if (base.has_data()) {
    view.elements = [=] { return detail::gather(base.elements(), size_of(base.type), offset, shape, strides); };
  }
  if (base.stored && base.stored->layout == Layout::row_major && strides == row_major_strides(shape)) {
    view.stored = base.stored;
    view.stored->offset += offset * size_of(base.type);
  }
  return view;
}

/// Swaps the axes of a matrix. It keeps its place in the original file.
inline Result<LazyTensor> transposed(const LazyTensor& matrix) {
  const Shape& shape = matrix.shape;
  if (shape.rank != 2) return fail("its shape ", to_string(shape), " is not a matrix");
  INGOT_TRY(LazyTensor view, strided(matrix, 0, {shape[1], shape[0]}, {1, shape[1]}));
  if (matrix.stored && matrix.stored->layout != Layout::panels && shape.size() != 0) {
    view.stored = matrix.stored;
    view.stored->layout = matrix.stored->layout == Layout::row_major ? Layout::transposed : Layout::row_major;
  }
  return view;
}

/// A range of indices of one axis.
inline Result<LazyTensor> sliced(const LazyTensor& tensor, size_t axis, Range range) {
  Shape shape = tensor.shape;
  if (axis >= shape.rank || range.begin > range.end || range.end > shape[axis]) {
    return fail("its shape ", to_string(shape), " has no indices ", range.begin, " to ", range.end, " on axis ", axis);
  }
  const Strides strides = row_major_strides(shape);
  shape.extents[axis] = range.size();
  return strided(tensor, range.begin * strides[axis], shape, strides);
}

/// Repeats a tensor to fill `shape`, by NumPy's rule.
inline Result<LazyTensor> broadcast(const LazyTensor& tensor, const Shape& shape) {
  const Strides own = row_major_strides(tensor.shape);
  Strides strides{};
  for (size_t axis = 0; axis < tensor.shape.rank; ++axis) {
    if (tensor.shape[axis] == 1) continue;
    const size_t target = axis + shape.rank - tensor.shape.rank;
    if (target >= shape.rank || tensor.shape[axis] != shape[target]) {
      return fail("the shape ", to_string(tensor.shape), " cannot be repeated to fill ", to_string(shape));
    }
    strides[target] = own[axis];
  }
  return strided(tensor, 0, shape, strides);
}

/// `operation(left, right)` element by element, with `right` repeated to the shape of `left`.
template <class Operation>
Result<LazyTensor> combined(const LazyTensor& left, const LazyTensor& right, Operation operation) {
  INGOT_TRY(const LazyTensor repeated, broadcast(right, left.shape));
  const auto compute = [=](Values first, const Values& second) {
    std::ranges::transform(first, second, first.begin(), operation);
    return first;
  };
  return derive(left.shape, compute, left, repeated);
}

}  // namespace ingot::inline INGOT_ABI::import
