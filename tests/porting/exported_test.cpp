#include <array>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/gru.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/lstm.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/weights/load.hpp>
#include <ingot/weights/save.hpp>

#include "port_narrow_onnx.hpp"
#include "port_openvino.hpp"
#include "port_original.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"

namespace ingot::test {
namespace {

/// Some layers of tests/import/make_exports.py.
template <auto& Table>
struct Port {
  using Conv = Conv1d<ConvConfig{.in = 4, .out = 4, .kernel = 3}>;
  using Gated = Gru<GruConfig{.in = 4, .hidden = 4, .layers = 2}>;
  using Memory = Lstm<LstmConfig{.in = 4, .hidden = 4}>;

  Weights weights;
  Embedding<7, 4> words{weights, at<Table, "table">};
  Conv conv{weights, at<Table, "conv">};
  Linear<LinearConfig{.in = 4, .out = 4}> square{weights, at<Table, "blocks", 0, "square">};
  Gated gru{weights, at<Table, "gru">};
  Memory lstm{weights, at<Table, "lstm">};

  [[nodiscard]] std::vector<float> output() const {
    const auto run = [&](Context context) {
      const std::array ids{3, 6, 0, 1, 1, 5};
      Conv::State past;
      Gated::State hidden;
      Memory::State cell;
      const Frames<4> x = square(conv(words(std::span(ids), context), past, context), context);
      const std::span<const float> y = lstm(gru(x, hidden, context), cell, context).flat();
      return std::vector(y.begin(), y.end());
    };
    return Workspace(run)(run);
  }
};

}  // namespace

TEST_CASE("one port computes the same from safetensors, from OpenVINO, from narrowed ONNX, and once saved") {
  const std::vector<float> want = load<Port<port_original>>(fixture("port_original.ingot"))->output();
  const auto from_openvino = load<Port<port_openvino>>(fixture("port_openvino.ingot"));
  CHECK(Difference(from_openvino->output(), want).relative < 1e-6);
  STATIC_CHECK(port_narrow_onnx["gru.weight_hh_l1"].precision == Precision::int16);
  CHECK(Difference(load<Port<port_narrow_onnx>>(fixture("port_narrow_onnx.ingot"))->output(), want).relative < 1e-3);

  const TemporaryFolder folder;
  REQUIRE(save(*load<Port<port_original>>("tests/import/exports/network.safetensors"), folder / "saved.ingot"));
  CHECK(load<Port<port_original>>(folder / "saved.ingot")->output() == want);
}

}  // namespace ingot::test
