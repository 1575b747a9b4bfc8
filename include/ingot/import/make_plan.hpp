#pragma once

#include <algorithm>

#include <ingot/import/families.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The family called `name`, or else the one that the checkpoint belongs to.
inline Result<Family> find_family(const Checkpoint& checkpoint, std::string_view name = {}) {
  if (name.empty() && checkpoint.directory) name = checkpoint.directory->model;
  std::string known;
  for (const Family& family : families) {
    if (name.empty() ? family.recognizes(checkpoint) : family.name == name) return family;
    known += join(known.empty() ? "" : ", ", family.name);
  }
  return fail("the model ", quote(name), " is none of ", known);
}

namespace detail {

/// A `.ingot` file as it is, whatever its model.
inline Plan plan_unchanged(const Checkpoint& checkpoint) {
  Plan plan{.model = std::string(checkpoint.directory->model), .assets = checkpoint.files};
  for (const Setting& setting : checkpoint.directory->settings) plan.set(setting);
  for (const auto& [name, tensor, aliases] : checkpoint.tensors()) {
    const bool packed = tensor.stored->layout == Layout::panels;
    plan.tensors.push_back({name, tensor, tensor.stored->precision, packed ? Layout::panels : Layout::row_major,
                            tensor.stored->type == DataType::f16 ? DataType::f16 : DataType::f32});
  }
  return plan;
}

inline Result<Plan> plan_by_family(const Checkpoint& checkpoint, Options options) {
  INGOT_TRY(const Family family, find_family(checkpoint, options.model));
  for (const auto& [flag, value] : options.flags) {
    if (std::ranges::count(family.flags, flag, &Flag::name) == 0) {
      return fail(flag, " does not apply to a ", family.name, " model");
    }
  }
  if (checkpoint.directory && !family.recognizes(checkpoint)) {
    return fail("this .ingot file cannot be changed; import the original checkpoint with these flags");
  }
  if (checkpoint.directory && !options.precision) {
    options.precision = Precision::f32;
    for (const Descriptor& tensor : checkpoint.directory->tensors) {
      options.precision = std::max(*options.precision, tensor.precision);
    }
  }
  return family.plan(checkpoint, options);
}

}  // namespace detail

/// Decides what to write for a checkpoint.
inline Result<Plan> make_plan(const Checkpoint& checkpoint, const Options& options = {}) {
  const bool unchanged = !options.precision && options.labels.empty() && options.model.empty() && options.flags.empty();
  INGOT_TRY(Plan plan, checkpoint.directory && unchanged ? Result<Plan>(detail::plan_unchanged(checkpoint))
                                                         : detail::plan_by_family(checkpoint, options));
  std::uint64_t elements = 0;
  for (const PlannedTensor& tensor : plan.tensors) {
    if (tensor.values.has_data()) elements += tensor.values.shape.size();
    if (tensor.layout == Layout::panels && !is_packable(tensor.values.shape, tensor.precision)) {
      return fail(tensor.name, " ", to_string(tensor.values.shape), " cannot be packed in ", name_of(tensor.precision));
    }
  }
  INGOT_CHECK(check_repetition(elements, elements_in(checkpoint)));  // Each name of a tensor gets a copy.
  for (const PlannedSetting& setting : plan.settings) {
    if (!std::isfinite(setting.value)) return fail("the setting ", quote(setting.name), " is not a finite number");
  }
  plan.notes.insert(plan.notes.begin(), checkpoint.notes.begin(), checkpoint.notes.end());
  plan.original = checkpoint.original;
  return plan;
}

}  // namespace ingot::inline INGOT_ABI::import
