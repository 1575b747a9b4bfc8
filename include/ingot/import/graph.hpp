#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI::import {

/// One step of an exported network. It is never run: it tells which role a nameless constant plays.
struct Operation {
  using Texts = std::map<std::string, std::string, std::less<>>;

  std::string name{};
  std::string type{};
  /// The name of the value in each slot; a constant's is that of its tensor in the checkpoint. Slots are "0", "1"...
  /// in OpenVINO and ONNX, and named in MIL: "weight", or "values.0" for an item of a tuple.
  Texts inputs{};
  std::vector<std::string> outputs{};
  Texts attributes{};  ///< As text; lists are parted by commas.

  /// Empty if there is none.
  [[nodiscard]] std::string_view input(std::string_view slot) const { return look_up(inputs, slot); }
  [[nodiscard]] std::string_view attribute(std::string_view key) const { return look_up(attributes, key); }

 private:
  static std::string_view look_up(const Texts& texts, std::string_view key) {
    const auto found = texts.find(key);
    return found == texts.end() ? std::string_view() : found->second;
  }
};

/// Operations in the file's order.
class Graph {
 public:
  void add(Operation operation) {
    for (const auto& [slot, value] : operation.inputs) consumers_.emplace(value, operations_.size());
    for (const std::string& value : operation.outputs) producers_.emplace(value, operations_.size());
    operations_.push_back(std::move(operation));
  }

  [[nodiscard]] const std::vector<Operation>& operations() const noexcept { return operations_; }

  /// Null for a constant tensor and for an unknown name.
  [[nodiscard]] const Operation* producer(std::string_view value) const {
    const auto found = producers_.find(value);
    return found == producers_.end() ? nullptr : &operations_[found->second];
  }

  [[nodiscard]] std::vector<const Operation*> consumers(std::string_view value) const {
    std::vector<const Operation*> found;
    for (auto [at, end] = consumers_.equal_range(value); at != end; ++at) {
      if (found.empty() || found.back() != &operations_[at->second]) found.push_back(&operations_[at->second]);
    }
    return found;
  }

  /// The operation that reads the first output of `from`, if there is just one. `from` may be null.
  [[nodiscard]] const Operation* next(const Operation* from) const {
    if (from == nullptr || from->outputs.empty()) return nullptr;
    const std::vector<const Operation*> readers = consumers(from->outputs[0]);
    return readers.size() == 1 ? readers[0] : nullptr;
  }

 private:
  std::vector<Operation> operations_;
  std::map<std::string, size_t, std::less<>> producers_;
  std::multimap<std::string, size_t, std::less<>> consumers_;
};

}  // namespace ingot::inline INGOT_ABI::import
