#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/add.hpp>
#include <ingot/layers/layer_norm.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>

#include "support/errors.hpp"
#include "support/transformer.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr std::array normed_tensors{Descriptor{"norm.weight", {48}}, Descriptor{"norm.bias", {48}},
                                    Descriptor{"wide.weight", {48, 48}},
                                    Descriptor{"narrow.weight", {48, 48}, Precision::int8}};
constexpr WeightTable normed_table{"normed", {}, normed_tensors};

}  // namespace

TEST_CASE("LayerNorm gives the same alone, in place, after a residual and inside a Linear") {
  using Square = Linear<LinearConfig{.in = 48, .out = 48, .bias = false}>;
  RandomWeights values(normed_table);
  const Weights weights = values.weights();
  const LayerNorm<48> norm(weights, at<normed_table, "norm">, 0.01F);
  const std::array linears{Square(weights, at<normed_table, "wide">), Square(weights, at<normed_table, "narrow">)};
  Tensor<float, 5, 48> input;
  Random().fill(input.view());
  const auto run = [&](Context context) {
    const auto same = [&](auto got, auto want) {
      CHECK((context.dry || Difference(got.flat(), want.flat()).largest == 0));
    };
    Tensor<float, 5, 48> x = input;
    const auto y = norm(x.view(), context);
    const auto want = plain_layer_norm(x[4], values["norm.weight"].data(), values["norm.bias"].data(), 0.01);
    CHECK((context.dry || Difference(y[4], want).largest < 1e-6));
    for (const Square& linear : linears) {
      same(linear(norm.of(x.view()), context), linear(y, context));
      Tensor<float, 5, 48> sum = input;
      linear.add_to(sum.view(), norm.of(sum.view()), context);
      same(sum.view(), add(linear(y, context), x.view()));
    }
    norm.in_place(x.view(), context);
    same(x.view(), y);
    norm.in_place(x.view(), input.view(), context);
    same(x.view(), norm(add(y, input.view()), context));
  };
  Workspace workspace(run);
  workspace(run);
}

}  // namespace ingot::test
