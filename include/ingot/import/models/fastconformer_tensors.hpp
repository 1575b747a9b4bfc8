#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include <ingot/import/balance.hpp>
#include <ingot/import/batch_norm.hpp>
#include <ingot/import/models/fastconformer_recipe.hpp>

namespace ingot::inline INGOT_ABI::import::conformer {

/// Multiplies the sinusoid of each distance by a block's `relative_k_proj`; see `relative_keys_shape`.
inline Values project_positions(const Values& projection, const ConformerConfig& block) {
  using Panel = std::array<float, panel_width>;
  const Shape shape = block.relative_keys_shape();
  const size_t head_size = shape[2];
  Values keys(shape.size());
  std::vector<Panel> sinusoids(block.width);
  for (size_t panel = 0; panel < shape[1]; ++panel) {
    for (size_t input = 0; input < block.width; input += 2) {
      const double frequency = std::pow(10000.0, -static_cast<double>(input) / static_cast<double>(block.width));
      for (size_t lane = 0; lane < panel_width; ++lane) {
        const double distance =
            static_cast<double>(block.farthest_past) - static_cast<double>(panel * panel_width + lane);
        sinusoids[input][lane] = static_cast<float>(std::sin(distance * frequency));
        sinusoids[input + 1][lane] = static_cast<float>(std::cos(distance * frequency));
      }
    }
    for (size_t output = 0; output < block.width; ++output) {
      Panel sums{};
      for (size_t input = 0; input < block.width; ++input) {
        const float weight = projection[output * block.width + input];
        for (size_t lane = 0; lane < panel_width; ++lane) sums[lane] += weight * sinusoids[input][lane];
      }
      const size_t row = (output / head_size * shape[1] + panel) * head_size + output % head_size;
      std::ranges::copy(sums, &keys[row * panel_width]);
    }
  }
  return keys;
}

/// Makes each tensor of `fastconformer::describe` from a checkpoint's.
class Converter {
 public:
  Converter(const Tensors& tensors, const fastconformer::Config& config, bool scales_input)
      : tensors_(&tensors),
        config_(config),
        input_gain_(scales_input ? std::sqrt(static_cast<float>(config.width)) : 1) {}

  Result<LazyTensor> operator()(std::string_view name, const Shape& shape) const {
    const std::string layer(name.substr(0, name.rfind('.')));
    const std::string_view kind = name.substr(layer.size());
    if (layer == "encoder.subsampling.linear") return subsampling_linear(name, shape);
    if (layer.ends_with(".qkv_proj")) return queries_keys_values(layer.substr(0, layer.rfind('.')), kind, shape);
    if (kind == ".relative_keys") return relative_keys(layer, shape);
    if (layer.ends_with(".conv.depthwise_conv") && !config_.conv_layer_norm) {
      INGOT_TRY(const WeightAndBias folded, depthwise_with_batch_norm(layer));
      return kind == ".weight" ? folded.weight : folded.bias;
    }
    if (layer.find("feed_forward") != std::string::npos && !layer.ends_with(".linear2")) return expansion(layer, kind);
    if (name == "prompt_projector.linear_1.weight") return prompt_columns({0, config_.width});
    if (name == "prompt_projector.languages.weight") {
      INGOT_TRY(const LazyTensor columns, prompt_columns({config_.width, config_.width + config_.prompts}));
      return transposed(columns);
    }
    return as_it_is(name, shape);
  }

 private:
  /// A block's projections may come without biases, in its convolution module, elsewhere or both; those are 0.
  Result<LazyTensor> as_it_is(std::string_view name, const Shape& shape) const {
    const auto mentions = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    const bool is_optional = name.starts_with("encoder.layers.") && name.ends_with(".bias") && !mentions("norm");
    const std::string_view first_of_kind = mentions(".conv.") ? "conv.pointwise_conv1" : "feed_forward1.linear1";
    if (is_optional && !tensors_->has(name) && !tensors_->has(join("encoder.layers.0.", first_of_kind, ".bias"))) {
      return zeros(shape);
    }
    return tensors_->get(name, shape);
  }

  /// PyTorch flattens channels first, and we last. Any scaling of the input is folded in.
  Result<LazyTensor> subsampling_linear(std::string_view name, const Shape& shape) const {
    INGOT_TRY(LazyTensor tensor, tensors_->get(name, shape));
    if (shape.rank == 2) {
      const size_t bands = shape[1] / config_.subsampling_channels;
      INGOT_TRY(tensor, strided(tensor, 0, {shape[0], bands, config_.subsampling_channels}, {shape[1], 1, bands}));
    }
    const auto scale = [gain = input_gain_](Values values) {
      for (float& value : values) value *= gain;
      return values;
    };
    return derive(shape, scale, tensor);
  }

  Result<LazyTensor> queries_keys_values(std::string_view attention, std::string_view kind, const Shape& shape) const {
    Shape third = shape;
    third.extents[0] /= 3;
    INGOT_TRY(const LazyTensor queries, as_it_is(join(attention, ".q_proj", kind), third));
    INGOT_TRY(const LazyTensor keys, as_it_is(join(attention, ".k_proj", kind), third));
    INGOT_TRY(const LazyTensor values, as_it_is(join(attention, ".v_proj", kind), third));
    const auto stack = [](Values first, const auto&... others) {
      (first.insert(first.end(), others.begin(), others.end()), ...);
      return first;
    };
    return derive(shape, stack, queries, keys, values);
  }

  Result<LazyTensor> relative_keys(std::string_view attention, const Shape& shape) const {
    INGOT_TRY(const LazyTensor projection,
              tensors_->get(join(attention, ".relative_k_proj.weight"), {config_.width, config_.width}));
    const auto project = [block = config_.block()](const Values& values) { return project_positions(values, block); };
    return derive(shape, project, projection);
  }

  Result<WeightAndBias> depthwise_with_batch_norm(const std::string& layer) const {
    WeightAndBias depthwise;
    INGOT_TRY(depthwise.weight, tensors_->get(layer + ".weight", {config_.width, 1, config_.kernel}));
    INGOT_TRY(depthwise.bias, as_it_is(layer + ".bias", {config_.width}));
    const std::string norm = tensors_->name(join(layer.substr(0, layer.rfind('.')), ".norm"));
    return fold_batch_norm(tensors_->checkpoint(), norm, 1e-5, depthwise);
  }

  /// A tensor of a feed-forward module's norm or first layer, which add most of the error of narrow weights.
  Result<LazyTensor> expansion(const std::string& layer, std::string_view kind) const {
    const size_t at = layer.find("feed_forward");
    const std::string block = layer.substr(0, layer.rfind('.', at) + 1);
    const std::string module = layer.substr(at, std::string_view("feed_forward1").size());
    NormAndLayer pair;
    INGOT_TRY(pair.norm.weight, as_it_is(join(block, "norm_", module, ".weight"), {config_.width}));
    INGOT_TRY(pair.norm.bias, as_it_is(join(block, "norm_", module, ".bias"), {config_.width}));
    INGOT_TRY(pair.layer.weight, as_it_is(join(block, module, ".linear1.weight"), {config_.hidden, config_.width}));
    INGOT_TRY(pair.layer.bias, as_it_is(join(block, module, ".linear1.bias"), {config_.hidden}));
    pair = balanced(pair);
    const WeightAndBias& wanted = layer.ends_with(".linear1") ? pair.layer : pair.norm;
    return kind == ".weight" ? wanted.weight : wanted.bias;
  }

  Result<LazyTensor> prompt_columns(Range columns) const {
    INGOT_TRY(const LazyTensor whole, tensors_->get("prompt_projector.linear_1.weight",
                                                    {config_.prompt_width, config_.width + config_.prompts}));
    return sliced(whole, 1, columns);
  }

  const Tensors* tensors_;
  fastconformer::Config config_;
  float input_gain_;
};

}  // namespace ingot::inline INGOT_ABI::import::conformer
