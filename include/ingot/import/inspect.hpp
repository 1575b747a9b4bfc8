#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string>

#include <fmt/format.h>

#include <ingot/import/make_plan.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The sum of a tensor's elements in f64, if it has data.
inline std::optional<double> sum_of(const LazyTensor& tensor) {
  if (!tensor.has_data()) return std::nullopt;
  const Blob elements = tensor.elements();
  std::array<double, 1024> buffer{};
  double sum = 0;
  for (size_t at = 0; at < tensor.shape.size(); at += buffer.size()) {
    const std::span<double> part(buffer.data(), std::min(buffer.size(), tensor.shape.size() - at));
    convert(tensor.type, &elements.bytes()[at * size_of(tensor.type)], part);
    sum += std::accumulate(part.begin(), part.end(), 0.0);
  }
  return sum;
}

inline std::string_view model_of(const Checkpoint& checkpoint) {
  return checkpoint.directory ? checkpoint.directory->model : find_family(checkpoint)->name;
}

/// One line of JSON.
inline std::string inspect_as_json(const Checkpoint& checkpoint) {
  std::string tensors;
  for (const auto& [name, tensor, aliases] : checkpoint.tensors()) {
    const std::optional<double> sum = sum_of(tensor);
    tensors += join(tensors.empty() ? "" : ", ", R"({"name": )", dump(name), R"(, "dtype": ")", tensor.type_name,
                    R"(", "shape": )", to_string(tensor.shape), R"(, "sum": )", sum ? dump(*sum) : "null",
                    aliases.empty() ? "" : join(R"(, "aliases": )", dump(aliases)), "}");
  }
  return join(R"({"format": ")", checkpoint.format, R"(", "model": )", dump(join(model_of(checkpoint))),
              R"(, "tensors": [)", tensors, "]}\n");
}

/// A table for a person. It reads no weights.
inline std::string inspect_as_text(const Checkpoint& checkpoint) {
  constexpr size_t widest_column = 80;
  size_t values = 0;
  size_t width = 0;
  for (const NamedTensor& each : checkpoint.tensors()) {
    values += each.tensor.shape.size();
    width = std::clamp(each.name.size(), width, widest_column);
  }
  std::string text = fmt::format("format: {}\nmodel: {}\ntensors: {}, with {} values\n", checkpoint.format,
                                 model_of(checkpoint), checkpoint.tensors().size(), values);
  for (const std::string& note : checkpoint.notes) text += join("note: ", note, "\n");
  if (checkpoint.directory) {
    for (const Setting& setting : checkpoint.directory->settings) {
      text += fmt::format("setting {}: {:.7g}\n", setting.name, setting.value);
    }
  }
  for (const auto& [name, tensor, aliases] : checkpoint.tensors()) {
    text += fmt::format("  {:{}}  {:7} {}\n", name, width, tensor.type_name, to_string(tensor.shape));
    for (const std::string& alias : aliases) text += join("    = ", alias, "\n");
  }
  return text;
}

}  // namespace ingot::inline INGOT_ABI::import
