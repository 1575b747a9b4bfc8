#pragma once

#include <string>
#include <vector>

#include <ingot/import/byte_reader.hpp>
#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/protobuf.hpp>
#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The format has no magic, but every writer begins with `ir_version`, a small number.
inline bool is_onnx(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == 8 && bytes[1] > 0 && bytes[1] < 64;
}

namespace detail {

/// Reads the initializers and nodes of the main graph. The numbers are those of onnx.proto.
class OnnxReader {
 public:
  OnnxReader(const Input& input, Checkpoint& checkpoint) : input_(input), checkpoint_(checkpoint) {}

  Result<> read() {
    enum : std::uint8_t { model_graph = 7, graph_node = 1, initializer = 5, sparse_initializer = 15 };
    INGOT_TRY(const Message model, Message::parse(input_.bytes.text()));
    if (model.last(model_graph).empty()) return fail("it has no graph: not an ONNX model, or cut short");
    INGOT_TRY(const Message graph, Message::parse(model.last(model_graph)));
    if (!graph.all(sparse_initializer).empty()) return fail("sparse initializers are not supported");
    for (const std::string_view bytes : graph.all(initializer)) {
      INGOT_TRY(const Message tensor, Message::parse(bytes));
      INGOT_CHECK(checkpoint_.add(tensor.last(tensor_name), read_tensor(tensor)));
    }
    for (const std::string_view bytes : graph.all(graph_node)) INGOT_CHECK(read_node(bytes));
    std::uint64_t stored_size = input_.bytes.size();
    for (const auto& [name, file] : external_files_) stored_size += file.size();
    return check_repetition(elements_in(checkpoint_), stored_size);
  }

 private:
  enum TensorField : std::uint8_t {
    dims = 1,
    data_type = 2,
    segment = 3,
    float_data = 4,
    int32_data = 5,
    int64_data = 7,
    tensor_name = 8,
    raw_data = 9,
    double_data = 10,
    uint64_data = 11,
    external_data = 13,
    data_location = 14,
  };

  enum EntryField : std::uint8_t { entry_key = 1, entry_value = 2 };

  Result<> read_node(std::string_view bytes) {
    enum : std::uint8_t { input = 1, output = 2, name = 3, op_type = 4, attributes = 5, metadata = 9 };
    enum : std::uint8_t { attribute_name = 1, attribute_tensor = 5 };
    INGOT_TRY(const Message node, Message::parse(bytes));
    Operation operation{join(node.last(name)), join(node.last(op_type))};
    for (const std::string_view value : node.all(input)) operation.inputs.emplace(join(operation.inputs.size()), value);
    for (const std::string_view value : node.all(output)) operation.outputs.emplace_back(value);
    for (const std::string_view field : node.all(attributes)) {
      INGOT_TRY(const Message attribute, Message::parse(field));
      if (operation.type == "Constant" && !attribute.last(attribute_tensor).empty()) {
        INGOT_TRY(const Message tensor, Message::parse(attribute.last(attribute_tensor)));
        return checkpoint_.add(node.last(output), read_tensor(tensor));
      }
      INGOT_TRY(operation.attributes[join(attribute.last(attribute_name))], attribute_text(attribute));
    }
    for (const std::string_view field : node.all(metadata)) {
      INGOT_TRY(const Message entry, Message::parse(field));
      operation.attributes.emplace(entry.last(entry_key), entry.last(entry_value));
    }
    checkpoint_.graph.add(std::move(operation));
    return {};
  }

  static Result<std::string> attribute_text(const Message& attribute) {
    enum : std::uint8_t { real = 2, integer = 3, string = 4, integers = 8, strings = 9 };
    if (!attribute.last(real).empty()) return dump(ByteReader(attribute.last(real)).read<float>());
    std::string text(attribute.last(string));
    for (const std::string_view item : attribute.all(strings)) text += join(text.empty() ? "" : ",", item);
    for (const std::uint32_t field : {integer, integers}) {
      INGOT_TRY(const auto values, attribute.integers(field));
      for (const std::uint64_t value : values) text += join(text.empty() ? "" : ",", static_cast<std::int64_t>(value));
    }
    return text;
  }

  Result<LazyTensor> read_tensor(const Message& tensor) {
    if (!tensor.all(segment).empty()) return fail("tensors in segments are not supported");
    INGOT_TRY(const std::uint64_t type, tensor.integer(data_type));
    INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::onnx, join(type)));
    INGOT_TRY(const auto extents, tensor.integers(dims));
    INGOT_TRY(const Shape shape, make_shape(extents));
    INGOT_TRY(const std::uint64_t location, tensor.integer(data_location));
    INGOT_TRY(const Blob bytes, location == 1 ? external_bytes(tensor) : internal_bytes(tensor, encoding));
    return tensor_of(shape, encoding, bytes);
  }

  Result<Blob> internal_bytes(const Message& tensor, Encoding encoding) const {
    std::vector<std::string_view> parts;
    for (const std::uint32_t field : {raw_data, float_data, double_data}) {
      if (parts.empty()) parts = tensor.all(field);
    }
    if (parts.size() == 1) return input_.bytes.slice(input_.bytes.offset_of(parts[0]), parts[0].size());
    std::string bytes;
    for (const std::string_view part : parts) bytes += part;
    for (const std::uint32_t field : {int32_data, int64_data, uint64_data}) {  // These hold 16-bit floats as bits.
      INGOT_TRY(const auto values, tensor.integers(field));
      for (const std::uint64_t value : values) bytes += field_bytes(value).substr(0, size_of(encoding.type));
    }
    return Blob::holding(std::move(bytes));
  }

  Result<Blob> external_bytes(const Message& tensor) {
    std::map<std::string_view, std::string_view> entries{{"offset", "0"}};
    for (const std::string_view bytes : tensor.all(external_data)) {
      INGOT_TRY(const Message entry, Message::parse(bytes));
      entries[entry.last(entry_key)] = entry.last(entry_value);
    }
    Blob& file = external_files_[join(entries["location"])];
    if (file.size() == 0) {
      INGOT_TRY(const Path path, side_file(input_.path, entries["location"]));
      INGOT_TRY(file, Blob::open(path));
    }
    INGOT_TRY(const std::uint64_t offset, parse_count(entries["offset"]));
    std::uint64_t length = file.size() - std::min<std::uint64_t>(offset, file.size());
    if (entries.contains("length")) {
      INGOT_TRY(length, parse_count(entries["length"]));
    }
    return about(entries["location"], file.slice(offset, length));
  }

  const Input& input_;
  Checkpoint& checkpoint_;
  NamedBlobs external_files_;
};

}  // namespace detail

/// An ONNX model's initializers and `Constant` nodes, with the external data beside it.
inline Result<Checkpoint> read_onnx(const Input& input) {
  Checkpoint checkpoint("onnx");
  INGOT_CHECK(detail::OnnxReader(input, checkpoint).read());
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
