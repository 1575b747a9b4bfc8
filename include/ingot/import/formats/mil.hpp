#pragma once

#include <string>
#include <vector>

#include <ingot/import/byte_reader.hpp>
#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/side_files.hpp>
#include <ingot/import/scanner.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// Reads the first function of a MIL program. Constants become tensors under their ids; the rest is the graph.
class MilReader {
 public:
  MilReader(const Input& input, Checkpoint& checkpoint)
      : input_(input), checkpoint_(checkpoint), scanner_(input.bytes.text()) {}

  Result<> read() {
    scanner_.skip_past("func ");
    scanner_.skip_past("{");
    while (scanner_.next_item("}")) read_statement();
    scanner_.expect("->");
    describe_original(checkpoint_.original, "", end_);
    return scanner_.status();
  }

 private:
  /// A blob's record in weight.bin; the text gives the record's offset, and the data follows it.
  struct Record {
    static constexpr std::uint32_t expected_sentinel = 0xDEADBEEF;
    static constexpr size_t padded_size = 64;

    std::uint32_t sentinel;
    std::uint32_t type;
    std::uint64_t size;
    std::uint64_t data_offset;
  };

  struct Type {
    std::string_view element;
    std::vector<std::string_view> extents{};  ///< Those of an activation may be "?".
  };

  void read_statement() {
    Operation operation;
    do {
      read_type();
      operation.outputs.emplace_back(scanner_.word());
    } while (scanner_.accept(","));
    operation.name = operation.outputs.front();
    scanner_.expect("=");
    operation.type = scanner_.word();
    scanner_.expect("(");
    while (scanner_.next_item(")")) read_argument(operation);
    scanner_.expect("[");
    while (scanner_.next_item("]")) {
      const std::string_view key = scanner_.word();
      scanner_.expect("=");
      const bool is_the_constant = operation.type == "const" && key == "val";
      operation.attributes.emplace(key, read_value(is_the_constant ? operation.name : join(operation.name, ".", key)));
    }
    scanner_.expect(";");
    if (!checkpoint_.contains(operation.name)) checkpoint_.graph.add(std::move(operation));
  }

  void read_argument(Operation& operation) {
    const std::string_view key = scanner_.word();
    scanner_.expect("=");
    if (scanner_.accept("(")) {
      for (size_t i = 0; scanner_.next_item(")"); ++i) operation.inputs.emplace(join(key, ".", i), scanner_.word());
      return;
    }
    const Type type = read_type();  // Or, with no value after it, an id.
    const bool is_id = !scanner_.peek("(");
    operation.inputs.emplace(key, is_id ? join(type.element) : read_value(join(operation.name, ".", key), type));
  }

  Type read_type() {
    Type type{scanner_.word()};
    if (!scanner_.accept("<")) return type;
    if (type.element != "tensor") scanner_.refuse(join("values of the type ", quote(type.element), " are unsupported"));
    type.element = scanner_.word();
    scanner_.expect(", [");
    while (scanner_.next_item("]")) type.extents.push_back(scanner_.accept("?") ? "?" : scanner_.word());
    scanner_.expect(">");
    return type;
  }

  std::string read_value(const std::string& name) { return read_value(name, read_type()); }

  /// Returns a string's text. Numbers become the tensor `name`, which is then returned.
  std::string read_value(const std::string& name, const Type& type) {
    scanner_.expect("(");
    if (type.element == "string") {
      std::string text;
      read_atoms([&] { text += join(text.empty() ? "" : ",", scanner_.quoted()); });
      return text;
    }
    const Result<LazyTensor> tensor = read_tensor(type);
    if (const Result<> added = checkpoint_.add(name, tensor); !added) scanner_.refuse(added.error().message);
    return name;
  }

  /// Reads up to the closing parenthesis. The type has the shape, so brackets tell nothing.
  template <class ReadAtom>
  void read_atoms(ReadAtom read_atom) {
    while (scanner_.next_item(")")) {
      if (!scanner_.accept("[") && !scanner_.accept("]")) read_atom();
    }
  }

  Result<LazyTensor> read_tensor(const Type& type) {
    INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::mil, type.element));
    INGOT_TRY(const Shape shape, parse_shape(type.extents));
    if (scanner_.accept("BLOBFILE")) return read_blob(shape, encoding);
    std::vector<double> values;
    read_atoms([&] { values.push_back(scanner_.real()); });
    return literal_tensor(shape, encoding.type, std::move(values));
  }

  Result<LazyTensor> read_blob(const Shape& shape, Encoding encoding) {
    scanner_.expect("( path =");
    read_type();
    scanner_.expect("(");
    const std::string path = scanner_.quoted();
    scanner_.expect(") , offset =");
    read_type();
    scanner_.expect("(");
    const std::uint64_t offset = scanner_.count();
    scanner_.expect(") ) )");
    INGOT_CHECK(scanner_.status());
    INGOT_CHECK(open_blob_file(path));
    if (offset > UINT64_MAX - Record::padded_size) return fail("its offset ", offset, " is past the end of any file");
    const std::optional<Blob>& weights = checkpoint_.original.bytes;
    Record record{Record::expected_sentinel, type_code(encoding), encoding.size_for(shape),
                  offset + Record::padded_size};
    if (weights) {
      INGOT_TRY(const Blob bytes, weights->slice(offset, sizeof record));
      record = ByteReader(bytes.text()).read<Record>();
    }
    if (record.sentinel != Record::expected_sentinel || record.type != type_code(encoding)) {
      return fail("the weights have no ", name_of(encoding.type), " blob at offset ", offset,
                  "; they belong to another model");
    }
    end_ = std::max(end_, record.data_offset + record.size);
    return stored_tensor(shape, encoding, weights, record.data_offset, record.size);
  }

  static std::uint32_t type_code(Encoding encoding) {
    using enum DataType;
    constexpr std::array<std::pair<DataType, std::uint32_t>, 9> codes{
        {{f16, 1}, {f32, 2}, {u8, 3}, {i8, 4}, {bf16, 5}, {i16, 6}, {u16, 7}, {i32, 14}, {u32, 15}}};
    for (const auto& [type, code] : codes) {
      if (type == encoding.type) return code;
    }
    return 0;
  }

  Result<> open_blob_file(const std::string& path) {
    if (blob_path_) {
      if (path != *blob_path_) return fail("weights in more than one file are not supported");
      return {};
    }
    blob_path_ = path;
    constexpr std::string_view folder = "@model_path/";
    INGOT_TRY(const Path file, side_file(input_.path, path.substr(path.starts_with(folder) ? folder.size() : 0)));
    return open_weights(input_, file, checkpoint_);
  }

  const Input& input_;
  Checkpoint& checkpoint_;
  Scanner scanner_;
  std::optional<std::string> blob_path_;
  std::uint64_t end_ = 0;
};

}  // namespace detail

/// Core ML's `model.mil`, with `weights/weight.bin` if it is there.
inline Result<Checkpoint> read_mil(const Input& input) {
  Checkpoint checkpoint("coreml-mil");
  INGOT_CHECK(detail::MilReader(input, checkpoint).read());
  INGOT_CHECK(check_repetition(checkpoint, input));
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
