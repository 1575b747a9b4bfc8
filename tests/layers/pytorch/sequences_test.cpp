#include <ingot/audio/stft.hpp>
#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/conv_transpose1d.hpp>
#include <ingot/layers/depthwise_conv1d.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/lstm.hpp>
#include <ingot/layers/multihead_attention.hpp>

#include "cases.hpp"

namespace ingot::test {
namespace {

template <FixedString Name, template <ConvConfig> class Layer, ConvConfig Config>
void check_conv1d() {
  check_stream<Name, Config.in>(bound<Name, Layer<Config>>());
}

}  // namespace

TEST_CASE("MultiheadAttention equals PyTorch's, whole and as a stream that outlasts its cache") {
  using Config = MultiheadAttentionConfig;
  using Causal = MultiheadAttention<Config{.channels = 6, .bias = false, .causal = true}>;
  using Windowed = MultiheadAttention<Config{.channels = 8, .heads = 2, .causal = true, .past = 5}>;
  check_sequence<"attention", 12>(bound<"attention", MultiheadAttention<Config{.channels = 12, .heads = 3}>>());
  check_sequence<"attention_causal", 6>(bound<"attention_causal", Causal>());
  check_sequence<"attention_window", 8>(bound<"attention_window", Windowed>());
  check_stream<"attention_window", 8>(bound<"attention_window", Windowed>());
}

TEST_CASE("Linear and Embedding equal PyTorch's") {
  check_sequence<"linear", 20>(bound<"linear", Linear<LinearConfig{.in = 20, .out = 3}>>());
  check_sequence<"linear_no_bias", 3>(
      bound<"linear_no_bias", Linear<LinearConfig{.in = 3, .out = 17, .bias = false}>>());
  const auto embedding = bound<"embedding", Embedding<7, 5>>();
  const std::array ids{6, 0, 3, 3};
  check_sequence<"embedding", 1>([&](Frames<1> /*x*/, Context context) { return embedding(std::span(ids), context); });
}

TEST_CASE("Conv1d and ConvTranspose1d equal PyTorch's") {
  using Config = ConvConfig;
  check_conv1d<"conv1d_patches", Conv1d, Config{.in = 3, .out = 19, .kernel = 12, .stride = 12}>();
  check_conv1d<
      "conv1d_groups", Conv1d,
      Config{.in = 6, .out = 4, .kernel = 3, .stride = 2, .dilation = 2, .padding = 3, .groups = 2, .bias = false}>();
  check_conv1d<"conv1d_same", Conv1d,
               Config{.in = 2, .out = 2, .kernel = 4, .padding = Config::same, .padding_mode = Padding::replicate}>();
  check_conv1d<"conv1d_reflect", Conv1d,
               Config{.in = 2, .out = 2, .kernel = 5, .padding = 3, .padding_mode = Padding::reflect}>();
  check_conv1d<"conv1d_depthwise", Conv1d, Config{.in = 3, .out = 3, .kernel = 5, .padding = 2, .groups = 3}>();
  check_conv1d<"transposed", ConvTranspose1d, Config{.in = 3, .out = 2, .kernel = 16, .stride = 8, .padding = 4}>();
  check_conv1d<"transposed_groups", ConvTranspose1d,
               Config{.in = 4,
                      .out = 2,
                      .kernel = 3,
                      .stride = 2,
                      .dilation = 3,
                      .padding = 1,
                      .output_padding = 1,
                      .groups = 2}>();
}

TEST_CASE("DepthwiseConv1d and Lstm equal PyTorch's") {
  using Depthwise = DepthwiseConv1d<DepthwiseConfig{.channels = 3, .kernel = 5, .padding = 2}>;
  check_stream<"conv1d_depthwise", 3>(bound<"conv1d_depthwise", Depthwise>());
  check_stream<"lstm", 3>(bound<"lstm", Lstm<LstmConfig{.in = 3, .hidden = 5}>>());
  check_stream<"lstm_stack", 2>(bound<"lstm_stack", Lstm<LstmConfig{.in = 2, .hidden = 3, .layers = 2}>>());
}

TEST_CASE("Stft equals PyTorch's") { check_stream<"stft", 1>(Stft<StftConfig{.fft_size = 16}>()); }

}  // namespace ingot::test
