#pragma once

#include <array>
#include <optional>
#include <string>

#include <ingot/import/models/hift_core_ml.hpp>
#include <ingot/import/plan.hpp>
#include <ingot/import/weight_norm.hpp>
#include <ingot/models/hift_table.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace hift_import {

inline constexpr std::array flags{
    Flag{"--vocoder", "chatterbox|cosyvoice2", "Whose HiFT it is, which decides its source's phase and its fade-in"}};

/// A layer that no other network in the makers' files has.
inline constexpr std::string_view telltale = "f0_predictor.condnet.0";

inline std::optional<std::string> prefix_of(const Checkpoint& checkpoint) {
  return checkpoint.prefix_of(join(telltale, ".bias"));
}

inline bool recognizes(const Checkpoint& checkpoint) {
  return prefix_of(checkpoint) || core_ml_layer(checkpoint.graph, std::string(telltale)) != nullptr;
}

/// The tensor that the makers call `name`; `prefix` is absent for a Core ML graph.
inline Result<LazyTensor> find(const Checkpoint& checkpoint, const std::optional<std::string>& prefix,
                               const std::string& name) {
  return prefix ? folded_weight(checkpoint, *prefix + name) : core_ml_tensor(checkpoint, name);
}

/// The weights do not tell, but Chatterbox keeps its vocoder under the name mel2wav, and CosyVoice2 in a file of its
/// own.
inline Result<hift::Variant> variant_of(const Checkpoint& checkpoint, const Options& options, Plan& plan) {
  const std::optional<std::string> prefix = prefix_of(checkpoint);
  bool is_chatterbox = !prefix || prefix->ends_with("mel2wav.");
  if (options.flags.contains(flags[0].name)) {
    INGOT_TRY(const std::string_view given, choice(options, flags[0].name, {"chatterbox", "cosyvoice2"}));
    is_chatterbox = given == "chatterbox";
  } else if (checkpoint.directory) {
    is_chatterbox = checkpoint.directory->table().setting("interpolated_phase", 0) == 0;
  } else {
    plan.assume(flags[0].name, is_chatterbox ? "chatterbox" : "cosyvoice2");
  }
  return is_chatterbox ? hift::chatterbox : hift::cosyvoice2;
}

inline Result<> plan_tensors(const Checkpoint& checkpoint, Plan& plan) {
  const std::optional<std::string> prefix = prefix_of(checkpoint);
  INGOT_TRY(const LazyTensor input, find(checkpoint, prefix, "conv_pre.weight"));
  INGOT_TRY(const LazyTensor pitch, find(checkpoint, prefix, join(telltale, ".weight")));
  const TableBuilder table = hift::describe({input.shape[1], input.shape[0], pitch.shape[0]});
  for (const TableBuilder::Entry& wanted : table.entries()) {
    const std::string name(wanted.name);
    INGOT_TRY(LazyTensor tensor, find(checkpoint, prefix, name));
    if (name.ends_with(".alpha") && tensor.shape.size() == wanted.shape.size()) tensor.shape = wanted.shape;
    if (tensor.shape != wanted.shape) {
      return fail(name, " is ", to_string(tensor.shape), ", but Chatterbox and CosyVoice2 have ",
                  to_string(wanted.shape), "; CosyVoice 1 and 3 are not supported");
    }
    // Transposed convolutions are rearranged when they are loaded.
    if (tensor.shape.rank == 3 && !name.starts_with("ups.")) {
      plan.add_packed(name, tensor, Precision::f32);
    } else {
      plan.add(name, tensor);
    }
  }
  return {};
}

inline Result<Plan> make_plan(const Checkpoint& checkpoint, const Options& options) {
  if (!recognizes(checkpoint)) return fail("its tensors are not those of a HiFT vocoder");
  if (options.precision.value_or(Precision::f32) != Precision::f32) return fail("HiFT runs in f32 only");
  if (!options.labels.empty()) return fail("--labels does not apply to a vocoder");
  Plan plan{std::string(hift::model_name)};
  INGOT_TRY(const hift::Variant variant, variant_of(checkpoint, options, plan));
  for (const Setting& setting : hift::settings_of(variant)) plan.set(setting);
  INGOT_CHECK(plan_tensors(checkpoint, plan));
  return plan;
}

}  // namespace hift_import

inline constexpr Family hift_family{hift::model_name, hift_import::recognizes, hift_import::make_plan,
                                    hift_import::flags};

}  // namespace ingot::inline INGOT_ABI::import
