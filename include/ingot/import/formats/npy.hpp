#pragma once

#include <span>
#include <string>
#include <vector>

#include <ingot/core/atomic_file.hpp>
#include <ingot/import/byte_reader.hpp>
#include <ingot/import/encodings.hpp>
#include <ingot/import/scanner.hpp>

namespace ingot::inline INGOT_ABI::import {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// A NumPy array, row-major.
struct NpyArray {
  Shape shape;
  Values values;
};

namespace detail {

struct NpyHeader {
  std::string type;
  bool fortran_order = false;
  std::optional<Shape> shape;
};

inline Result<NpyHeader> parse_npy_header(std::string_view text) {
  NpyHeader header;
  Scanner scanner(text);
  scanner.expect("{");
  while (scanner.next_item("}")) {
    const std::string key = scanner.quoted();
    scanner.expect(":");
    if (key == "descr") {
      if (scanner.peek("[")) return fail("arrays of records are not supported");
      header.type = scanner.quoted();
    } else if (key == "fortran_order") {
      header.fortran_order = scanner.word() == "True";
    } else if (key == "shape") {
      scanner.expect("(");
      std::vector<std::uint64_t> extents;
      while (scanner.next_item(")")) {
        const std::string_view extent = scanner.word();  // Python 2 wrote 5L.
        extents.push_back(scanner.checked(parse_count(extent.substr(0, extent.find('L')))));
      }
      header.shape = scanner.checked(make_shape(extents));
    } else {
      scanner.refuse(join("unknown key ", quote(key)));
    }
  }
  INGOT_CHECK(about("the .npy header is damaged", scanner.status()));
  if (header.type.empty() || !header.shape) return fail("the .npy header lacks a type or a shape");
  return header;
}

inline Blob with_bytes_swapped(const Blob& elements, size_t width) {
  std::string swapped(elements.text());
  for (size_t at = 0; at < swapped.size(); at += width) std::reverse(&swapped[at], &swapped[at] + width);
  return Blob::holding(std::move(swapped));
}

}  // namespace detail

/// The array in the bytes of a `.npy` file, of any number type, byte order and axis order.
inline Result<LazyTensor> parse_npy(const Blob& file) {
  ByteReader reader(file.text());
  if (reader.take(npy_magic.size()) != npy_magic) return fail("not a NumPy .npy file");
  const auto version = reader.read<std::uint16_t>();
  const std::string_view text = version == 1 ? reader.counted<std::uint16_t>() : reader.counted<std::uint32_t>();
  if (version > 3) return fail(".npy version ", version & 255, ".", version >> 8, " is not supported");
  if (reader.overran()) return fail("the file is cut short in its header");
  INGOT_TRY(const detail::NpyHeader header, detail::parse_npy_header(text));
  INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::numpy, header.type.substr(1)));
  const Shape shape = *header.shape;
  INGOT_TRY(Blob data, file.slice(file.offset_of(reader.rest()), encoding.size_for(shape)));
  if (header.type[0] == '>') data = detail::with_bytes_swapped(data, size_of(encoding.type));
  INGOT_TRY(LazyTensor tensor, tensor_of(shape, encoding, data));
  if (!header.fortran_order) return tensor;
  Strides strides{};
  for (size_t axis = 0, step = 1; axis < shape.rank; step *= shape[axis++]) strides[axis] = step;
  return strided(tensor, 0, shape, strides);
}

/// Reads a `.npy` file as f32. An error names the file.
inline Result<NpyArray> read_npy(const Path& path) {
  INGOT_TRY(const Blob file, Blob::open(path));
  INGOT_TRY(const LazyTensor tensor, about(to_string(path), parse_npy(file)));
  return NpyArray{tensor.shape, tensor.read()};
}

/// Writes row-major f32 values as a `.npy` file, whole or not at all.
inline Result<> write_npy(const Path& path, const Shape& shape, std::span<const float> values) {
  INGOT_ASSERT(values.size() == shape.size(), "write_npy needs one value for each element of the shape");
  std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (";
  for (const size_t extent : shape) header += join(extent, ", ");
  header += "), }";
  const size_t preamble = npy_magic.size() + 2 * sizeof(std::uint16_t);
  header.resize(round_up(preamble + header.size() + 1, alignment) - preamble, ' ');
  header.back() = '\n';
  AtomicFile file(path);
  file.write(join(npy_magic, field_bytes<std::uint16_t>(1), field_bytes(static_cast<std::uint16_t>(header.size()))));
  file.write(header);
  file.write(std::as_bytes(values));
  return file.commit();
}

}  // namespace ingot::inline INGOT_ABI::import
