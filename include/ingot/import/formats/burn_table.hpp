#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <ingot/import/formats/onnx.hpp>
#include <ingot/import/scanner.hpp>

namespace ingot::inline INGOT_ABI::import {

inline bool is_burn_table(std::string_view text) { return text.find("&[Weight]") != std::string_view::npos; }

namespace detail {

/// Reads rows like `Weight { path: "P", shape: Some(&[2, 3]), source: Param("key", Copy) },`.
class BurnTableReader {
 public:
  BurnTableReader(std::string_view text, const Checkpoint* onnx, Checkpoint& checkpoint)
      : scanner_(text), onnx_(onnx), checkpoint_(checkpoint) {
    if (onnx != nullptr) name_by_consumers(*onnx);
  }

  Result<> read() {
    scanner_.skip_past("&[Weight]");
    scanner_.expect("= & [");
    while (scanner_.next_item("]")) {
      if (const Result<> row = read_row(); !row) scanner_.refuse(row.error().message);
    }
    return scanner_.status();
  }

 private:
  /// Names that begin with "onnx::" change between exports, so the table's key for one lists where it is used.
  void name_by_consumers(const Checkpoint& onnx) {
    std::map<std::string_view, std::set<std::string>> uses;
    for (const Operation& operation : onnx.graph.operations()) {
      for (const auto& [slot, value] : operation.inputs) {
        if (value.starts_with("onnx::")) uses[value].insert(join(operation.name, "#", slot));
      }
    }
    for (const auto& [name, places] : uses) {
      std::string key;
      for (const std::string& place : places) key += join(key.empty() ? "" : "|", place);
      initializers_[key] = name;
    }
  }

  Result<> read_row() {
    scanner_.expect("Weight { path :");
    const std::string path = scanner_.quoted();
    scanner_.expect(", shape :");
    std::optional<Shape> shape;
    if (!scanner_.accept("None")) {
      scanner_.expect("Some ( & [");
      INGOT_TRY(shape, make_shape(scanner_.counts("]")));
      scanner_.expect(")");
    }
    scanner_.expect(", source :");
    std::string same_as;
    INGOT_CHECK(
        checkpoint_.add(path, scanner_.accept("Param") ? read_parameter(shape, same_as) : read_constant(shape)));
    scanner_.accept(",");
    scanner_.expect("}");
    return same_as.empty() || same_as.size() > Checkpoint::max_name_size ? Result<>() : checkpoint_.index_last(same_as);
  }

  Result<LazyTensor> read_constant(const std::optional<Shape>& shape) {
    static const std::map<std::string_view, DataType> types{{"ConstF32", DataType::f32},
                                                            {"ConstI32", DataType::i32},
                                                            {"ConstI64", DataType::i64},
                                                            {"ConstBool", DataType::boolean}};
    const std::string_view kind = scanner_.word();
    if (kind == "Zeros" && shape) return zeros(*shape);
    if (!types.contains(kind)) return fail("its source ", quote(kind), " is unknown");
    scanner_.expect("( & [");
    std::vector<double> values;
    while (scanner_.next_item("]")) values.push_back(scanner_.real());
    scanner_.expect(")");
    const Shape flat{values.size()};
    return literal_tensor(shape.value_or(flat), types.at(kind), std::move(values));
  }

  /// `same_as` is set to the key if the tensor is the initializer itself.
  Result<LazyTensor> read_parameter(const std::optional<Shape>& shape, std::string& same_as) {
    scanner_.expect("(");
    const std::string key = scanner_.quoted();
    scanner_.expect(",");
    const std::string_view transform = scanner_.word();
    const auto arguments = scanner_.accept("(") ? scanner_.counts(")") : std::vector<std::uint64_t>();
    scanner_.expect(")");
    if (transform == "Copy") same_as = key;
    if (onnx_ == nullptr) {
      if (!shape) return fail("only the ONNX file has its shape; name that with --weights");
      return LazyTensor{*shape};
    }
    const auto renamed = initializers_.find(key);
    INGOT_TRY(const LazyTensor stored, onnx_->tensor(renamed == initializers_.end() ? key : renamed->second));
    INGOT_TRY(const LazyTensor tensor, apply(transform, arguments, stored, shape.value_or(stored.shape)));
    return reshaped(tensor, shape.value_or(tensor.shape));
  }

  static Result<LazyTensor> apply(std::string_view transform, const std::vector<std::uint64_t>& arguments,
                                  const LazyTensor& stored, const Shape& wanted) {
    const auto range = [&](size_t first) { return Range{arguments[first], arguments[first + 1]}; };
    const Shape& shape = stored.shape;
    const bool is_table = shape.rank == 3 && shape[0] == 1 && shape.size() != 0;
    if (transform == "Copy") return stored;
    if (transform == "CenterRows" && is_table && wanted.size() <= shape.size()) {
      const size_t rows = wanted.size() / shape[2];
      const size_t first = (shape[1] - rows) / 2;
      return sliced(stored, 1, {first, first + rows});
    }
    if (transform == "RowsT" && is_table && arguments.size() == 2) {
      INGOT_TRY(const LazyTensor rows, sliced(*reshaped(stored, {shape[1], shape[2]}), 0, range(0)));
      return transposed(rows);
    }
    if (transform == "BiasSum" && arguments.size() == 4) {
      const LazyTensor flat = *reshaped(stored, {shape.size()});
      INGOT_TRY(const LazyTensor first, sliced(flat, 0, range(0)));
      INGOT_TRY(const LazyTensor second, sliced(flat, 0, range(2)));
      return combined(first, second, std::plus());
    }
    return fail("the transform ", quote(transform), " is unknown, or does not fit ", to_string(shape));
  }

  Scanner scanner_;
  const Checkpoint* onnx_;
  Checkpoint& checkpoint_;
  std::map<std::string, std::string, std::less<>> initializers_;
};

/// The file that the table's first line names, or else the one of the table's own stem.
inline Result<Path> onnx_file_of(const Input& table) {
  const std::string_view text = table.bytes.text();
  for (const std::string_view word : split(text.substr(0, text.find('\n')), " ")) {
    if (word.ends_with(".onnx")) return side_file(table.path, word);
  }
  return Path(table.path).replace_extension(".onnx");
}

}  // namespace detail

/// The Rust table that points burn-onnx's parameters into an ONNX file, with that file if it is there.
/// A tensor has its path in the table as its name, and is also found by its ONNX key.
inline Result<Checkpoint> read_burn_table(const Input& input) {
  Checkpoint checkpoint("burn-onnx");
  INGOT_TRY(const Path expected, detail::onnx_file_of(input));
  std::optional<Checkpoint> onnx;
  if (const Path path = find_weights(input, expected, checkpoint); !path.empty()) {
    INGOT_TRY(const Blob bytes, Blob::open(path));
    INGOT_TRY(onnx, about(to_string(path), read_onnx({path, bytes})));
  }
  INGOT_CHECK(detail::BurnTableReader(input.bytes.text(), onnx ? &*onnx : nullptr, checkpoint).read());
  INGOT_CHECK(check_repetition(elements_in(checkpoint), input.bytes.size() + (onnx ? elements_in(*onnx) : 0)));
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
