#include <algorithm>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/add.hpp>
#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/stream.hpp>
#include <ingot/weights/load.hpp>

#include "denoiser.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

template <auto& Table>
struct Denoiser {
  Weights weights;
  Conv1d<ConvConfig{.in = 5, .out = 19, .kernel = 7, .causal = true, .activation = Activation::relu}> widen{
      weights, at<Table, "widen">};
  Conv1d<ConvConfig{.in = 19, .out = 5, .kernel = 3, .dilation = 4, .causal = true}> narrow{weights,
                                                                                            at<Table, "narrow">};

  struct State {
    typename decltype(Denoiser::widen)::State widen;
    typename decltype(Denoiser::narrow)::State narrow;
  };

  Frames<5> operator()(Frames<5> x, State& state, Context context) const {
    return add(narrow(widen(x, state.widen, context), state.narrow, context), x);
  }
};

}  // namespace

TEST_CASE("a user's network streams from a plain safetensors file as PyTorch computes it, without allocating") {
  const auto model = load<Denoiser<denoiser>>("tests/layers/denoiser.safetensors");
  const auto input = model->weights.tensor<100, 5>(at<denoiser, "input">);
  const auto want = model->weights.tensor<100, 5>(at<denoiser, "output">);
  Stream stream(*model, {.max_frames = 16});
  Random random;
  for_each_target([&] {
    for (const size_t largest_push : {1, 9, 100}) {
      Tensor<float, 100, 5> got;
      size_t received = 0;
      const auto receive = [&](Frames<5> y) {
        copy(y, got.view().rows({received, received + y.extent(0)}));
        received += y.extent(0);
      };
      const auto run = [&] {
        for (Range push; push.end < 100;) {
          push = {push.end, std::min<size_t>(100, push.end + random.between(0, largest_push))};
          stream.push(input.rows(push), receive);
        }
        stream.finish(receive);
      };
      CHECK(allocations_in(run) == 0);
      CHECK(Difference(got.view().flat(), want.flat()).largest < 2e-6);
    }
  });
}

}  // namespace ingot::test
