#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/gru.hpp>

#include "gru_cases.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/streaming.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <auto& Table, PathStep Name, GruConfig Config>
struct OneGru {
  static constexpr const WeightTable& table = Table;
  using State = typename Gru<Config>::State;

  Weights weights;
  Gru<Config> gru{weights, at<Table, Name>};

  Frames<Config.hidden> operator()(Frames<Config.in> x, State& state, Context context) const {
    return gru(x, state, context);
  }
};

template <PathStep Name, GruConfig Config>
void check_stored_gru() {
  using Model = OneGru<gru_cases, Name, Config>;
  const Model model = *load<Model>("tests/layers/gru.safetensors");
  const auto input = model.weights.template tensor<30, Config.in>(at<gru_cases, Name, "input">);
  const auto want = model.weights.template tensor<30, Config.hidden>(at<gru_cases, Name, "output">);
  Stream stream(model, {.max_frames = 16});
  for_each_target([&] {
    for (const size_t chunk : {1, 7, 30}) {
      CAPTURE(Name.name.text, chunk);
      CHECK(Difference(stream_in_chunks(stream, input.flat(), chunk), want.flat()).largest < 3e-6);
    }
    CHECK(allocations_in([&] { stream.push(input, [](auto) {}), stream.reset(); }) == 0);
  });
}

template <Precision P>
constexpr std::array<Descriptor, 4> wide_gru_tensors{{{"gru.weight_ih_l0", {1536, 512}, P},
                                                      {"gru.weight_hh_l0", {1536, 512}, P},
                                                      {"gru.bias_ih_l0", {1536}},
                                                      {"gru.bias_hh_l0", {1536}}}};
template <Precision P>
constexpr WeightTable wide_gru_table{"generic", {}, wide_gru_tensors<P>};
template <Precision P>
using WideGru = OneGru<wide_gru_table<P>, "gru", GruConfig{.in = 512, .hidden = 512}>;

}  // namespace

TEST_CASE("Gru streams as PyTorch computes it: stacked, without biases, and too wide for the small kernel") {
  check_stored_gru<"stacked", GruConfig{.in = 5, .hidden = 19, .layers = 2}>();
  check_stored_gru<"unbiased", GruConfig{.in = 1, .hidden = 8, .bias = false}>();
  check_stored_gru<"wide", GruConfig{.in = 7, .hidden = 52}>();
}

TEST_CASE("512-wide GRUs work as local variables, in a vector that moves them, on threads and in int8") {
  using Model = WideGru<Precision::f32>;
  STATIC_CHECK(sizeof(Model) + sizeof(Stream<Model>) < 1024);
  RandomWeights first_values(Model::table, 1);
  RandomWeights second_values(Model::table, 2);
  const std::vector<float> x = Random().values(size_t{5} * 512);
  const auto run = [&](const auto& model, Executor executor = {}) {
    Stream stream(model, {.max_frames = 3, .executor = executor});
    return stream_in_chunks(stream, x);
  };
  const auto first = first_values.load<Model>();
  const auto second = second_values.load<Model>();
  CHECK(Difference(run(first), run(second)).relative > 0.5);

  std::vector<Model> models{first};
  models.push_back(second);
  CHECK(run(models[0]) == run(first));
  CHECK(run(models[1]) == run(second));
  ThreadPool pool(2);
  CHECK(run(first, pool) == run(first));

  RandomWeights narrow_values(wide_gru_table<Precision::int8>, 1);
  const double error = Difference(run(narrow_values.load<WideGru<Precision::int8>>()), run(first)).relative;
  CHECK((error > 0 && error < 0.02));
}

}  // namespace ingot::test
