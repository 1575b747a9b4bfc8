#pragma once

#include <ingot/import/batch_norm.hpp>
#include <ingot/import/labels.hpp>
#include <ingot/import/models/mobilenet_v2_settings.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace mobilenet {

/// The shape of a layer's weight, given the channels that enter and leave it.
inline Shape weight_shape(Role role, size_t in, size_t out) {
  if (role == Role::stem) return {out, 3, 3, 3};
  if (role == Role::depthwise) return {in, 1, 3, 3};
  if (role == Role::classifier) return {out, in};
  return {out, in, 1, 1};
}

inline Result<double> batch_norm_epsilon(const Checkpoint& checkpoint, Naming naming, Plan& plan) {
  if (naming != Naming::transformers) return 1e-5;
  INGOT_TRY(const Json config, checkpoint.json("config.json"));
  if (const Json& stated = member(config, "layer_norm_eps"); stated.is_number()) return stated.get<double>();
  plan.assume("layer_norm_eps", "0.001");
  return 1e-3;
}

inline Result<WeightAndBias> read_layer(const Checkpoint& checkpoint, const LayerNames& layer, size_t in,
                                        double epsilon) {
  INGOT_TRY(const LazyTensor found, checkpoint.tensor(layer.weight));
  const Shape shape = weight_shape(layer.role, in, std::max<size_t>(found.shape[0], 1));
  INGOT_TRY(const LazyTensor weight, checkpoint.tensor(layer.weight, shape));
  if (!layer.norm.empty()) return fold_batch_norm(checkpoint, layer.norm, epsilon, {weight, {}});
  INGOT_TRY(const LazyTensor bias, checkpoint.tensor(layer.bias, {shape[0]}));
  return WeightAndBias{weight, bias};
}

/// Channel counts come from the shapes, so any width fits. Returns the number of classes.
inline Result<size_t> plan_layers(const Checkpoint& checkpoint, const Names& names, Precision chosen, Plan& plan) {
  INGOT_TRY(const double epsilon, batch_norm_epsilon(checkpoint, names.naming, plan));
  size_t channels = 0;
  for (const LayerNames& layer : names.layers) {
    INGOT_TRY(const WeightAndBias tensors, read_layer(checkpoint, layer, channels, epsilon));
    const Shape& shape = tensors.weight.shape;
    if (names.naming == Naming::transformers && layer.role == Role::project && layer.block == 0 &&
        shape[0] == channels) {
      plan.set({mobilenet_v2::omits_first_residual, 1});
    }
    if (layer.role == Role::depthwise) {
      plan.add(layer.canonical() + ".weight", tensors.weight);
    } else {
      plan.add_packed(layer.canonical() + ".weight", tensors.weight, mobilenet_v2::precision_of(shape, chosen));
    }
    plan.add(layer.canonical() + ".bias", tensors.bias);
    channels = shape[0];
  }
  return channels;
}

inline Result<> plan_labels(const Checkpoint& checkpoint, const Options& options, size_t classes, Plan& plan) {
  constexpr size_t imagenet_classes = 1000;
  INGOT_TRY(Labels labels, find_labels(checkpoint, options));
  if (labels.size() == imagenet_classes && classes == imagenet_classes + 1) {
    labels.insert(labels.begin(), "background");
    plan.notes.emplace_back("assumed that class 0 is the background, before the 1000 labels");
  }
  if (labels.size() == classes) {
    plan.add_strings("labels", labels);
  } else if (!options.labels.empty()) {
    return fail(to_string(options.labels), " has ", labels.size(), " labels, but the model has ", classes, " classes");
  } else {
    plan.notes.push_back(join("the checkpoint does not name its ", classes, " classes; --labels does"));
  }
  return {};
}

inline Result<Plan> make_plan(const Checkpoint& checkpoint, const Options& options) {
  const std::optional<Names> names = recognize(checkpoint);
  if (!names) return fail("its tensors are not those of a MobileNetV2");
  Plan plan{std::string(mobilenet_v2::model_name)};
  const Precision precision = options.precision.value_or(mobilenet_v2::Config().precision);
  if (precision == Precision::int4) return fail("MobileNetV2 runs in f32, 16bit or int8; 4 bits are too few for it");
  INGOT_CHECK(plan_settings(checkpoint, names->naming, options, plan));
  INGOT_TRY(const size_t classes, plan_layers(checkpoint, *names, precision, plan));
  INGOT_CHECK(plan_labels(checkpoint, options, classes, plan));
  return plan;
}

}  // namespace mobilenet

inline constexpr Family mobilenet_v2_family{
    mobilenet_v2::model_name, [](const Checkpoint& checkpoint) { return mobilenet::recognize(checkpoint).has_value(); },
    mobilenet::make_plan, mobilenet::flags};

}  // namespace ingot::inline INGOT_ABI::import
