#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>
#include <ingot/import/options.hpp>
#include <ingot/weights/string_list.hpp>

namespace ingot::inline INGOT_ABI::import {

struct PlannedSetting {
  std::string name;
  double value = 0;
  bool fixed = true;  ///< See `Setting`.
};

struct PlannedTensor {
  std::string name;
  LazyTensor values;
  Precision precision = Precision::f32;
  Layout layout = Layout::row_major;
  DataType type = DataType::f32;  ///< Or `f16`, for a tensor that is not packed.
};

/// All that an import will write, for any model. No weight has been read yet.
struct Plan {
  std::string model;
  std::vector<PlannedSetting> settings{};
  std::vector<PlannedTensor> tensors{};
  NamedBlobs assets{};
  std::vector<std::string> notes{};  ///< Printed for the user: each assumed value, and what was left out.
  Original original{};               ///< The checkpoint's.

  void set(const Setting& setting) { settings.push_back({std::string(setting.name), setting.value, setting.fixed}); }

  /// A tensor that is stored as plain f32.
  void add(std::string name, LazyTensor values) { tensors.push_back({std::move(name), std::move(values)}); }

  /// A weight `[outputs, inputs, taps...]` that is stored packed for the kernels.
  void add_packed(std::string name, LazyTensor values, Precision precision) {
    tensors.push_back({std::move(name), std::move(values), precision, Layout::panels});
  }

  void add_strings(const std::string& name, std::span<const std::string> strings) {
    assets[name] = Blob::holding(StringList::encode(strings));
  }

  void assume(std::string_view flag, std::string_view value) { notes.push_back(join("assumed ", flag, " ", value)); }

  [[nodiscard]] bool has_data() const {
    return std::ranges::all_of(tensors, [](const PlannedTensor& tensor) { return tensor.values.has_data(); });
  }

  /// Whether import changes no value, so that the table can point into the original file.
  [[nodiscard]] bool is_in_place() const {
    return original.source.size != 0 &&
           std::ranges::all_of(tensors, [](const PlannedTensor& tensor) { return tensor.values.stored.has_value(); });
  }
};

/// The value of a flag, which must be one of `choices`; by default the first.
inline Result<std::string_view> choice(const Options& options, std::string_view flag,
                                       const std::vector<std::string_view>& choices) {
  const auto given = options.flags.find(flag);
  std::string known;
  for (const std::string_view each : choices) {
    if (given == options.flags.end() || given->second == each) return each;
    known += join(known.empty() ? "" : " or ", each);
  }
  return fail(flag, " is ", quote(given->second), ", but for this checkpoint must be ", known);
}

/// One kind of model that the importer knows.
struct Family {
  std::string_view name;  ///< As in its `WeightTable`.
  bool (*recognizes)(const Checkpoint&);
  Result<Plan> (*plan)(const Checkpoint&, const Options&);
  std::span<const Flag> flags{};
};

}  // namespace ingot::inline INGOT_ABI::import
