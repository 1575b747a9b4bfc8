#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import::conformer {

/// Whose names a checkpoint has. Transformers numbers an offline model's subsampling as NeMo does, and a burn-onnx
/// table has NeMo's names for all but its matrices.
enum class Naming : std::uint8_t { streaming_transformers, offline_transformers, nemo, burn };

/// A checkpoint's tensors, by the names that transformers gives those of a streaming model.
class Tensors {
 public:
  /// Nothing unless the checkpoint has a FastConformer's encoder.
  static std::optional<Tensors> of(const Checkpoint& checkpoint) {
    const std::optional<std::string> prefix = checkpoint.prefix_of("encoder.layers.0.norm_feed_forward1.weight");
    if (!prefix) return std::nullopt;
    const Naming nemo = checkpoint.format == "burn-onnx" ? Naming::burn : Naming::nemo;
    for (const Naming naming : {Naming::streaming_transformers, Naming::offline_transformers, nemo}) {
      Tensors tensors(checkpoint, naming, *prefix);
      if (tensors.has("encoder.subsampling.layers.1.pointwise_conv.weight")) return tensors;
    }
    return std::nullopt;
  }

  [[nodiscard]] Naming naming() const noexcept { return naming_; }
  [[nodiscard]] const Checkpoint& checkpoint() const noexcept { return *checkpoint_; }

  /// What the checkpoint calls a tensor.
  [[nodiscard]] std::string name(std::string_view wanted) const {
    if (const std::optional<std::string> matrix = burn_matrix(wanted)) return *matrix;
    std::string own(wanted);
    if (naming_ == Naming::streaming_transformers) return prefix_ + own;
    for (const auto& [from, to] : numbered_subsampling) replace(own, from, to);
    if (naming_ == Naming::offline_transformers) return prefix_ + own;
    for (const auto& [from, to] : nemo_names) replace(own, from, to);
    if (!checkpoint_->contains(prefix_ + own)) {
      for (const auto& [from, to] : nemo_alternatives) replace(own, from, to);
    }
    return prefix_ + own;
  }

  [[nodiscard]] bool has(std::string_view wanted) const { return checkpoint_->contains(name(wanted)); }

  /// All extents are 0 if the tensor is missing.
  [[nodiscard]] Shape shape(std::string_view wanted) const {
    const Result<LazyTensor> found = checkpoint_->tensor(name(wanted));
    if (!found) return {};
    return burn_matrix(wanted) ? Shape{found->shape[1], found->shape[0]} : found->shape;
  }

  /// The tensor must have this shape, apart from axes of 1.
  Result<LazyTensor> get(std::string_view wanted, const Shape& shape) const {
    if (!burn_matrix(wanted)) return checkpoint_->tensor(name(wanted), shape);
    INGOT_TRY(const LazyTensor stored, checkpoint_->tensor(name(wanted), {shape[1], shape[0]}));
    return transposed(stored);
  }

  /// For how many numbers from 0 there is a tensor of that name.
  [[nodiscard]] size_t count(std::string_view before, std::string_view after) const {
    size_t found = 0;
    while (has(join(before, found, after))) ++found;
    return found;
  }

 private:
  using Renaming = std::pair<std::string_view, std::string_view>;

  static constexpr auto numbered_subsampling = std::to_array<Renaming>({
      {"subsampling.layers.0.depthwise_conv", "subsampling.layers.2"},
      {"subsampling.layers.0.pointwise_conv", "subsampling.layers.3"},
      {"subsampling.layers.1.depthwise_conv", "subsampling.layers.5"},
      {"subsampling.layers.1.pointwise_conv", "subsampling.layers.6"},
      {"subsampling.conv_in", "subsampling.layers.0"},
  });

  static constexpr auto nemo_names = std::to_array<Renaming>({
      {"subsampling.layers", "pre_encode.conv"},
      {"subsampling.linear", "pre_encode.out"},
      {"relative_k_proj", "linear_pos"},
      {"q_proj", "linear_q"},
      {"k_proj", "linear_k"},
      {"v_proj", "linear_v"},
      {"o_proj", "linear_out"},
      {"self_attn.bias_", "self_attn.pos_bias_"},
      {"conv.norm", "conv.batch_norm"},
      {"prompt_projector.linear_1", "prompt_kernel.0"},
      {"prompt_projector.linear_2", "prompt_kernel.2"},
      {"encoder_projector", "joint.enc"},
      {"decoder.embedding", "decoder.prediction.embed"},
      {"decoder.lstm", "decoder.prediction.dec_rnn.lstm"},
      {"decoder.decoder_projector", "joint.pred"},
      {"joint.head", "joint.joint_net.2"},
      {"ctc_head", "ctc_decoder.decoder_layers.0"},
  });

  /// For a model that was trained without dropout, and one whose only decoder is CTC.
  static constexpr auto nemo_alternatives =
      std::to_array<Renaming>({{"joint_net.2", "joint_net.1"}, {"ctc_decoder.", "decoder."}});

  Tensors(const Checkpoint& checkpoint, Naming naming, std::string prefix)
      : checkpoint_(&checkpoint), naming_(naming), prefix_(std::move(prefix)) {}

  static void replace(std::string& text, std::string_view from, std::string_view to) {
    if (const size_t at = text.find(from); at != std::string::npos) text.replace(at, from.size(), to);
  }

  /// An export loses the names of matrices and stores them transposed; burn numbers them in the order of their use.
  [[nodiscard]] std::optional<std::string> burn_matrix(std::string_view wanted) const {
    constexpr auto in_block = std::to_array<std::string_view>(
        {"feed_forward1.linear1", "feed_forward1.linear2", "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj",
         "self_attn.relative_k_proj", "self_attn.o_proj", "feed_forward2.linear1", "feed_forward2.linear2"});
    if (naming_ != Naming::burn || !wanted.ends_with(".weight")) return std::nullopt;
    size_t number = 0;
    const auto is_next = [&](const auto&... layer) { return ++number, wanted == join(layer..., ".weight"); };
    bool found = is_next("encoder.subsampling.linear");
    for (size_t block = 0; !found && checkpoint_->contains(join("encoder.layers.", block, ".norm_out.bias")); ++block) {
      found = std::ranges::any_of(in_block, [&](auto layer) { return is_next("encoder.layers.", block, ".", layer); });
    }
    if (!found && !is_next("prompt_projector.linear_1") && !is_next("prompt_projector.linear_2")) return std::nullopt;
    std::string ending = join("linear", number, ".weight");
    for (const NamedTensor& tensor : checkpoint_->tensors()) {
      if (tensor.name == ending || tensor.name.ends_with("." + ending)) return tensor.name;
    }
    return ending;
  }

  const Checkpoint* checkpoint_;
  Naming naming_;
  std::string prefix_;
};

}  // namespace ingot::inline INGOT_ABI::import::conformer
