// tests/compile_errors reads the messages.

#include <array>
#include <type_traits>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/conv2d.hpp>
#include <ingot/layers/conv_transpose1d.hpp>
#include <ingot/layers/depthwise_conv1d.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/group_norm.hpp>
#include <ingot/layers/gru.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/lstm.hpp>
#include <ingot/layers/rms_norm.hpp>

namespace ingot::test {
namespace {

constexpr auto misshapen_tensors =
    std::to_array<Descriptor>({{"layer.weight", {7, 7}}, {"layer.running_mean", {7}}, {"layer.weight_ih_l0", {7, 7}}});
constexpr WeightTable misshapen_table{"misshapen", {}, misshapen_tensors};

template <class Layer, class... Further>
constexpr bool binds_misshapen =
    std::is_constructible_v<Layer, Weights, decltype(at<misshapen_table, "layer">), Further...>;

TEST_CASE("a wrong shape is refused where a layer is constructed, and not inside it") {
  constexpr ConvConfig conv{.in = 4, .out = 4, .kernel = 3};
  STATIC_CHECK(binds_misshapen<Embedding<7, 7>>);
  STATIC_CHECK(!binds_misshapen<Embedding<7, 4>>);
  STATIC_CHECK(!binds_misshapen<Conv1d<conv>>);
  STATIC_CHECK(!binds_misshapen<ConvTranspose1d<conv>>);
  STATIC_CHECK(!binds_misshapen<DepthwiseConv1d<DepthwiseConfig{.channels = 4, .kernel = 3}>>);
  STATIC_CHECK(!binds_misshapen<Conv2d<Conv2dConfig{.in = 4, .out = 4}>>);
  STATIC_CHECK(!binds_misshapen<Lstm<LstmConfig{.in = 4, .hidden = 4}>>);
  STATIC_CHECK(!binds_misshapen<LayerNorm<4>, float>);
  STATIC_CHECK(!binds_misshapen<RMSNorm<4>>);
  STATIC_CHECK(!binds_misshapen<GroupNorm<2, 4>>);
  STATIC_CHECK(!binds_misshapen<BatchNorm<4>>);
}

}  // namespace
}  // namespace ingot::test
