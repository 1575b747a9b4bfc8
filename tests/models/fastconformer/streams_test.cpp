// What holds for any weights, on tiny models with random ones.

#include <array>
#include <cmath>
#include <set>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <ingot/models/dictation.hpp>

#include "heard.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/stack.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr size_t second = 16000;

template <fastconformer::Config Of>
struct Tiny {
  static constexpr fastconformer::Config config = Of;
  using Model = FastConformer<fastconformer::table<Of>>;
  RandomWeights weights{fastconformer::table<Of>};

  /// Makes one output of the head win every time.
  void favour(size_t output) { weights["joint.head.bias"][output] = 1000; }
};

using TinyStreaming = Tiny<fastconformer::Config{.precision = Precision::f32,
                                                 .bands = 16,
                                                 .subsampling_channels = 8,
                                                 .layers = 2,
                                                 .width = 32,
                                                 .heads = 2,
                                                 .left_context = 8,
                                                 .largest_chunk = 4,
                                                 .prompts = 3,
                                                 .tokens = 3,
                                                 .lstm_layers = 2,
                                                 .lstm_width = 16}>;
using TinyOffline = Tiny<fastconformer::Config{.precision = Precision::f32,
                                               .bands = 16,
                                               .subsampling_channels = 8,
                                               .layers = 2,
                                               .width = 32,
                                               .heads = 2,
                                               .biases = true,
                                               .tokens = 3,
                                               .lstm_layers = 2,
                                               .lstm_width = 16,
                                               .durations = 3}>;

/// Noise whose loudness changes, so that frames differ.
std::vector<float> babble(size_t size, std::uint32_t seed = 1) {
  Random random(seed);
  std::vector<float> samples(size);
  float level = 0;
  for (size_t at = 0; at < size; ++at) {
    if (at % 700 == 0) level = std::exp(random.uniform(-5, 0));
    samples[at] = level * random.uniform();
  }
  return samples;
}

/// Most random weights emit a token at every chance or never, which would make a comparison of tokens idle.
template <class Kind>
Kind emitting_sometimes() {
  for (std::uint32_t seed = 1;; ++seed) {
    REQUIRE(seed < 200);
    Kind tiny{RandomWeights(fastconformer::table<Kind::config>, seed)};
    const auto model = tiny.weights.template load<typename Kind::Model>();
    Stream stream{model};
    const std::vector<size_t> frames = hear(stream, babble(4 * second)).frames;
    const size_t emitting = std::set(frames.begin(), frames.end()).size();
    if (emitting > 5 && emitting < 20) return tiny;
  }
}

}  // namespace

TEMPLATE_TEST_CASE("pushes, passes, threads, resets and copies change no bit", "", TinyStreaming, TinyOffline) {
  auto tiny = emitting_sometimes<TestType>();
  const auto model = tiny.weights.template load<typename TestType::Model>();
  const std::vector<float> samples = babble(40 * second + 77);
  Stream stream{model};
  const Heard whole = hear(stream, samples);
  REQUIRE(whole.ids.size() > 10);
  CHECK(hear(stream, samples, 3000) == whole);

  BackwardPool pool{3};
  Stream other{model, {.max_frames = 1000, .executor = pool}};
  Heard heard;
  other.push(babble(17 * second, 2), heard);
  other.reset();
  CHECK(hear(other, samples) == whole);
  Stream longest{model, {.max_frames = 1'000'000'000, .executor = pool}};
  CHECK(hear(longest, samples) == whole);
  CHECK(pool.jobs > 0);

  heard = {};
  stream.push(std::span(samples).first(19 * second), heard);
  auto copy = stream;
  stream.reset();
  copy.push(std::span(samples).subspan(19 * second), heard);
  copy.finish(heard);
  CHECK(heard == whole);
}

TEMPLATE_TEST_CASE("each stream of a group hears what it would alone", "", TinyStreaming, TinyOffline) {
  auto tiny = emitting_sometimes<TestType>();
  const auto model = tiny.weights.template load<typename TestType::Model>();
  const std::array inputs{babble(18 * second, 1), babble(0), babble(33 * second, 3), babble(2000, 4)};
  std::array<Heard, inputs.size()> heard;
  const auto receive = [&](size_t stream, const Recognition& recognition) { heard[stream](recognition); };
  StreamGroup group{model, inputs.size()};
  if (TestType::config.prompts != 0) group.state(2).prompt = 1;
  std::vector<std::span<const float>> rest(inputs.begin(), inputs.end());
  for (Random random; !rest[0].empty() || !rest[2].empty();) {
    std::array<std::span<const float>, inputs.size()> now;
    for (size_t stream = 0; stream < inputs.size(); ++stream) {
      now[stream] = rest[stream].first(std::min(rest[stream].size(), random.between(2000, 6 * second)));
      rest[stream] = rest[stream].subspan(now[stream].size());
    }
    group.push(now, receive);
  }
  group.finish(0, receive);
  group.finish({1, group.size()}, receive);
  for (size_t stream = 0; stream < inputs.size(); ++stream) {
    Stream alone{model};
    alone.state().prompt = group.state(stream).prompt;
    CHECK(heard[stream] == hear(alone, inputs[stream]));
  }
}

TEMPLATE_TEST_CASE("a frame emits at most ten tokens, and none if blank wins", "", TinyStreaming, TinyOffline) {
  TestType tiny;
  if (TestType::config.durations != 0) tiny.favour(TestType::config.tokens);
  for (const size_t winner : {TestType::config.tokens - 1, size_t{0}}) {
    tiny.weights["joint.head.bias"][TestType::config.tokens - 1] = 0;
    tiny.favour(winner);
    const auto model = tiny.weights.template load<typename TestType::Model>();
    Stream stream{model};
    const Heard heard = hear(stream, babble(2 * second));
    CHECK(heard.ids.size() == (winner == 0 ? 10 * heard.encoded.size() / TestType::config.joint_width : 0));
  }
}

TEMPLATE_TEST_CASE("an hour needs no allocation and little stack, and ends as it began", "", TinyStreaming,
                   TinyOffline) {
  auto tiny = emitting_sometimes<TestType>();
  const auto model = tiny.weights.template load<typename TestType::Model>();
  // Each round ends in a pause, where an offline model cuts.
  constexpr size_t round_frames = 160;
  constexpr size_t rounds = 282;
  std::vector<float> round = babble((round_frames - 5) * 1280);
  round.resize(round_frames * 1280);
  Stream stream{model};
  Tensor<float, 2, TestType::config.joint_width> seen;
  size_t frame = 0;
  const auto receive = [&](const Recognition& recognition) {
    for (size_t row = 0; row < recognition.encoded.extent(0); ++row, ++frame) {
      if (frame == 2 * round_frames) copy(recognition.encoded[row], seen[0]);
      if (frame == (rounds - 2) * round_frames) copy(recognition.encoded[row], seen[1]);
    }
  };
  size_t allocations = 1;
  on_small_stack([&] {
    allocations = allocations_in([&] {
      for (size_t count = 0; count < rounds; ++count) stream.push(round, receive);
      stream.finish(receive);
    });
  });
  CHECK(allocations == 0);
  CHECK(frame == rounds * round_frames + (TestType::config.streaming() ? 1 : 0));
  CHECK(Difference(seen[1], seen[0]).relative < 1e-5);
}

TEST_CASE("drafts allocate nothing, and change no bit of what is final") {
  auto tiny = emitting_sometimes<TinyOffline>();
  const auto model = tiny.weights.load<TinyOffline::Model>();
  const std::vector<float> samples = babble(20 * second);
  const Phrases phrases = *model.phrases({});
  Dictation dictation(model, {.pause = std::chrono::seconds(1), .phrases = &phrases});
  Stream stream{model};
  CHECK(hear(dictation, samples, second) == hear(stream, samples));
  CHECK(allocations_in([&] { dictation.push(samples, [](const Token&) {}); }) == 0);
}

TEST_CASE("trailing silence is as if it had been pushed") {
  TinyStreaming tiny;
  const auto model = tiny.weights.load<TinyStreaming::Model>();
  std::vector<float> samples = babble(second);
  Stream padding{model, {.trailing_silence = std::chrono::seconds(2), .max_frames = 100}};
  const Heard padded = hear(padding, samples);
  samples.resize(3 * second);
  Stream plain{model};
  CHECK(padded == hear(plain, samples));
}

TEST_CASE("an offline model refuses a latency and a language, and hears nothing in under 20 ms") {
  TinyOffline tiny;
  const auto model = tiny.weights.load<TinyOffline::Model>();
  CHECK_FALSE(model.check({.latency = std::chrono::milliseconds(560)}));
  CHECK_FALSE(model.check({.language = "en"}));
  Stream stream{model, {.language = "auto"}};
  CHECK(hear(stream, babble(319)).encoded.empty());
  CHECK_FALSE(hear(stream, babble(320)).encoded.empty());
}

}  // namespace ingot::test
