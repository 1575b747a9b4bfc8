#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>
#include <ingot/import/exported_names.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A network's tensors, with the names and layouts of its `state_dict`.
struct Parameters {
  Checkpoint tensors;
  bool from_graph = false;
  /// Weights that the graph shows to be an embedding's or a grouped convolution's, which run only in f32.
  std::set<std::string, std::less<>> wide{};
  std::vector<std::string> notes{};
};

namespace detail {

/// The constants of an exported graph, and which of them has each parameter's name. They end up in `found`.
class ExportedConstants {
 public:
  struct Constant {
    std::string value;  ///< What the graph calls it.
    LazyTensor tensor;
    std::vector<std::string> names{};  ///< Those of parameters; several if the exporter merged equal ones.
    bool shared = false;               ///< Among operations, so that its name may be that of another layer's tensor.
    bool claimed = false;

    /// What stands before `leaf` in its name, if that is surely its own.
    [[nodiscard]] std::optional<std::string> stem_before(std::string_view leaf) const {
      if (shared || names.size() != 1 || !names[0].ends_with(leaf)) return std::nullopt;
      return names[0].substr(0, names[0].size() - leaf.size());
    }
  };

  ExportedConstants(const Graph& graph, Parameters& found) : graph_(graph), found_(found) {}

  void add(const std::string& value, const LazyTensor& tensor, std::vector<std::string> aliases = {}) {
    const std::string_view type = tensor.type_name;
    if (tensor.shape.rank == 0 || type == "i32" || type == "i64" || type == "boolean") {
      ++left_out_;
      return;
    }
    Constant& constant = constants_[value] = {value, tensor};
    const auto reads = [](const Operation* reader) { return reader->type != "Identity"; };
    constant.shared = std::ranges::count_if(graph_.consumers(value), reads) > 1;
    aliases.insert(aliases.begin(), value);
    for (const std::string& alias : aliases) {
      const std::optional<std::string> name = parameter_name(alias);
      if (!name || !owners_.emplace(*name, &constant).second) continue;
      constant.names.push_back(*name);
      flattened_ = flattened_ || is_made_up(alias);
    }
  }

  /// By what the graph calls it; null if there is none.
  Constant* find(std::string_view value) {
    const auto found = constants_.find(value);
    return found == constants_.end() ? nullptr : &found->second;
  }

  [[nodiscard]] bool has_name(const std::string& name) const { return owners_.contains(name); }

  /// Whether `name` is unused, or is the constant's own.
  [[nodiscard]] bool is_free(const std::string& name, const Constant* constant) const {
    const auto owner = owners_.find(name);
    return constant == nullptr || owner == owners_.end() || owner->second == constant;
  }

  /// A module that runs twice claims its constants twice.
  Result<> claim(Constant& constant, const std::string& name, Result<LazyTensor> values) {
    if (!found_.tensors.contains(name)) INGOT_CHECK(found_.tensors.add(name, std::move(values)));
    owners_.emplace(name, &constant);
    constant.claimed = true;
    return {};
  }

  /// Adds what no layer claimed as it is, and says what could not be told.
  Result<> add_the_rest() {
    std::vector<std::string> unknown;
    for (const auto& [value, constant] : constants_) {
      for (const std::string& name : constant.names) {
        const bool renamed = constant.claimed && !name.ends_with("weight") && !name.ends_with("bias");
        if (!renamed && !found_.tensors.contains(name)) INGOT_CHECK(found_.tensors.add(name, constant.tensor));
      }
      if (constant.claimed || !constant.names.empty()) continue;
      INGOT_CHECK(found_.tensors.add(value, constant.tensor));
      unknown.push_back(value);
    }
    std::vector<std::string>& notes = found_.notes;
    if (left_out_ != 0) notes.push_back(join("left out ", left_out_, " scalars, indices and masks of the graph"));
    if (!unknown.empty()) {
      notes.push_back(join("constants of no known layer keep the exporter's names and layouts: ", quote(unknown[0]),
                           unknown.size() == 1 ? "" : join(" and ", unknown.size() - 1, " more")));
    }
    if (flattened_) notes.emplace_back("the exporter turned the dots in names into underscores; some may be left");
    return {};
  }

 private:
  const Graph& graph_;
  Parameters& found_;
  std::map<std::string, Constant, std::less<>> constants_;
  std::map<std::string, const Constant*> owners_;  ///< Of each parameter's name.
  size_t left_out_ = 0;
  bool flattened_ = false;
};

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI::import
