#pragma once

#include <array>
#include <string_view>

#include <ingot/import/lazy_tensor.hpp>
#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import {

/// What each format calls an encoding.
struct EncodingNames {
  Encoding encoding;
  std::string_view safetensors;
  std::string_view numpy;
  std::string_view dtype;  ///< In PyTorch and in a wg-weights manifest.
  std::string_view torch_storage;
  std::string_view openvino;
  std::string_view mil;
  std::string_view onnx;
};

// clang-format off
inline constexpr auto encodings = std::to_array<EncodingNames>({
    {{DataType::f32},      "F32",  "f4", "float32",  "FloatStorage",    "f32",     "fp32",   "1"},
    {{DataType::f16},      "F16",  "f2", "float16",  "HalfStorage",     "f16",     "fp16",   "10"},
    {{DataType::bf16},     "BF16", "",   "bfloat16", "BFloat16Storage", "bf16",    "bf16",   "16"},
    {{DataType::f64},      "F64",  "f8", "float64",  "DoubleStorage",   "f64",     "fp64",   "11"},
    {{DataType::i8},       "I8",   "i1", "int8",     "CharStorage",     "i8",      "int8",   "3"},
    {{DataType::u8},       "U8",   "u1", "uint8",    "ByteStorage",     "u8",      "uint8",  "2"},
    {{DataType::i16},      "I16",  "i2", "int16",    "ShortStorage",    "i16",     "int16",  "5"},
    {{DataType::u16},      "U16",  "u2", "uint16",   "",                "u16",     "uint16", "4"},
    {{DataType::i32},      "I32",  "i4", "int32",    "IntStorage",      "i32",     "int32",  "6"},
    {{DataType::u32},      "U32",  "u4", "uint32",   "",                "u32",     "uint32", "12"},
    {{DataType::i64},      "I64",  "i8", "int64",    "LongStorage",     "i64",     "int64",  "7"},
    {{DataType::u64},      "U64",  "u8", "uint64",   "",                "u64",     "uint64", "13"},
    {{DataType::boolean},  "BOOL", "b1", "bool",     "BoolStorage",     "boolean", "bool",   "9"},
    {{DataType::i8, true}, "",     "",   "int4",     "",                "i4",      "",       "22"},
    {{DataType::u8, true}, "",     "",   "uint4",    "",                "u4",      "",       "21"}});
// clang-format on

inline Result<Encoding> encoding_named(std::string_view EncodingNames::* format, std::string_view name) {
  for (const EncodingNames& names : encodings) {
    if (!name.empty() && names.*format == name) return names.encoding;
  }
  return fail("the element type ", quote(name), " is not supported");
}

inline Result<Shape> parse_shape(const std::vector<std::string_view>& texts) {
  std::vector<std::uint64_t> extents;
  for (const std::string_view text : texts) {
    INGOT_TRY(extents.emplace_back(), parse_count(text));
  }
  return make_shape(extents);
}

/// A tensor of numbers that a text spells out.
inline Result<LazyTensor> literal_tensor(const Shape& shape, DataType type, std::vector<double> values) {
  if (values.size() != shape.size()) return fail(to_string(shape), " is given ", values.size(), " values");
  INGOT_TRY(LazyTensor tensor, tensor_of(shape, {DataType::f64}, Blob::holding(std::move(values))));
  tensor.type_name = name_of(type);
  return tensor;
}

}  // namespace ingot::inline INGOT_ABI::import
