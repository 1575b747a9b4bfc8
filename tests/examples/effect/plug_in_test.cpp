#include <atomic>
#include <cmath>
#include <memory>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>

#include <ingot/audio/switcher.hpp>
#include <ingot/weights/load.hpp>

#include "callback.hpp"
#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/speech.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using example::Overdrive;
using Samples = std::vector<float>;

/// One channel of audio, then one knob.
struct Volume {
  struct State {};

  Frames<1> operator()(Frames<2> x, State& /*state*/, Context context) const {
    const Frames<1> y = context.frames<1>(x.extent(0));
    for (size_t frame = 0; frame < x.extent(0); ++frame) y(frame, 0) = x(frame, 0) * x(frame, 1);
    return y;
  }
};

/// Exchanges two channels and scales them, in bursts of `burst` frames, as a model with strides would answer.
struct Bursts {
  size_t burst = 1;
  float gain = 1;
  std::shared_ptr<void> witness{};

  struct State {
    std::array<std::array<float, 2>, 256> held{};
    size_t count = 0;
  };

  Frames<2> operator()(Frames<2> x, State& state, Context context) const {
    const Frames<2> y = context.frames<2>(x.extent(0) + burst);
    size_t ready = 0;
    for (size_t frame = 0; frame < x.extent(0) && !context.dry; ++frame) {
      state.held[state.count++] = {x(frame, 1) * gain, x(frame, 0) * gain};
      if (state.count < burst) continue;
      for (size_t at = 0; at < burst; ++at) std::ranges::copy(state.held[at], y[ready++].data());
      state.count = 0;
    }
    return y.rows({0, ready});
  }
};

constexpr std::array<Descriptor, 3> centred_tensors{
    {{"conv.weight", {1, 1, 7}}, {"conv.bias", {1}}, {"bulk", {1 << 20}}}};
constexpr WeightTable centred_table{"centred", {}, centred_tensors};

/// A convolution that looks three frames ahead.
template <auto& Table>
struct Centred {
  using Conv = Conv1d<ConvConfig{.in = 1, .out = 1, .kernel = 7, .padding = 3}>;
  using State = Conv::State;

  Weights weights;
  Conv conv{weights, at<Table, "conv">};

  Frames<1> operator()(Frames<1> x, State& state, Context context) const { return conv(x, state, context); }
};

std::unique_ptr<Processor> stereo(const Bursts& model) {
  return *make_processor(model, {.channels = 2, .max_frames = 32});
}

template <class Player>
void play_stereo(Player& player, Samples& left, Samples& right, size_t block, std::span<const float> knobs = {}) {
  for (size_t at = 0; at < left.size(); at += block) {
    player.process(std::array{&left[at], &right[at]}, std::min(block, left.size() - at), knobs);
  }
}

Result<std::unique_ptr<Processor>> open_stereo(const Path& file) {
  INGOT_TRY(auto model, load_any<Overdrive>(file));
  return make_processor(std::move(model), {.channels = 2, .max_frames = 256});
}

Result<Overdrive> load_asset(int descriptor, std::uint64_t offset, size_t size) {
  INGOT_TRY(const MappedFile mapping, MappedFile::open(descriptor, offset, size));
  return load<Overdrive>(mapping);
}

}  // namespace

TEST_CASE("a processor's output follows its input by the latency that it reports, in blocks of any size") {
  const auto processor = stereo({.burst = 50});
  REQUIRE(processor->latency() == 49);
  const Samples x = Random().values(500);
  Samples want(49);
  want.insert(want.end(), x.begin(), x.end() - 49);
  for (const size_t block : {1, 7, 32, 500}) {
    Samples left = x;
    Samples right(x.size());
    CHECK(allocations_in([&] {
            processor->reset();
            play_stereo(*processor, left, right, block);
          }) == 0);
    CHECK(right == want);
    CHECK(left == Samples(x.size()));
  }
}

TEST_CASE("a file becomes a processor of whichever type it matches, with that type's latency") {
  RandomWeights random(centred_table);
  random["conv.weight"] = {0, 0, 0, 2, 0, 0, 0};
  random["conv.bias"] = {1};
  const auto processor = *make_processor(*load_any<Overdrive, Centred<centred_table>>(random.file()));
  CHECK(processor->latency() == 3);
  Samples samples{1, 2, 3, 4, 5};
  processor->process(std::array{samples.data()}, samples.size(), {});
  CHECK(samples == Samples{1, 1, 1, 3, 5});
}

TEST_CASE("real speech comes out of a network that looks ahead as from PyTorch's padding, late by the latency") {
  RandomWeights random(centred_table);
  const auto processor = *make_processor(random.load<Centred<centred_table>>());
  const Samples x = clip("libri-1089-134691-0000.wav");
  std::vector<double> want(x.size() - 3, random["conv.bias"][0]);
  for (size_t at = 0; at < want.size(); ++at) {
    for (size_t tap = 3 - std::min<size_t>(at, 3); tap < 7; ++tap)
      want[at] += random["conv.weight"][tap] * x[at + tap - 3];
  }
  for (const size_t block : {1, 100, 4096}) {
    processor->reset();
    Samples y = x;
    for (size_t at = 0; at < y.size(); at += block)
      processor->process(std::array{&y[at]}, std::min(block, y.size() - at), {});
    CHECK(Difference(std::span(y).subspan(processor->latency()), want).largest < 1e-6);
  }
}

TEST_CASE("real speech fades to a model of another type from unaligned memory, which has the knob at once") {
  const std::string package = "x" + read_bytes(fixture("adjustable.ingot"));
  const auto next = [&] {
    return *make_processor(*load_any<Overdrive, example::Adjustable>(std::as_bytes(std::span(package)).subspan(1)),
                           {.channels = 2});
  };
  const Samples speech = clip("libri-1089-134691-0000.wav");
  const auto played = [&](auto& player) {
    Samples left(speech.begin() + 10'000, speech.end());
    Samples right = left;
    play_stereo(player, left, right, 100, std::array{1.0F});
    return right;
  };
  Switcher switcher(*open_stereo(fixture("overdrive.ingot")));
  REQUIRE(switcher.offer(next()));
  const Samples before = played(**open_stereo(fixture("overdrive.ingot")));
  Samples want = played(*next());
  REQUIRE(Difference(before, want).relative > 0.2);
  for (size_t at = 0; at < 1024; ++at) want[at] = std::lerp(before[at], want[at], static_cast<float>(at + 1) / 1024);
  CHECK(Difference(played(switcher), want).largest < 2e-6);
}

TEST_CASE("after prefault, reading mapped weights takes no page fault") {
  const TemporaryFolder folder;
  const Path file = folder.write("centred.ingot", as_text(RandomWeights(centred_table).file()));
  const auto faults_in_reading = [&](bool prefault) {
    const auto model = load<Centred<centred_table>>(file);
    const auto bulk = model->weights.tensor<1 << 20>(at<centred_table, "bulk">);
    if (prefault) model->weights.prefault();
    std::array<rusage, 2> usage{};
    getrusage(RUSAGE_SELF, &usage.front());
    const bool finite = std::ranges::all_of(bulk, is_finite);
    getrusage(RUSAGE_SELF, &usage.back());
    CHECK(finite);
    return usage[1].ru_minflt + usage[1].ru_majflt - usage[0].ru_minflt - usage[0].ru_majflt;
  };
  if (faults_in_reading(false) == 0) SKIP("this system counts no page faults");
  CHECK(faults_in_reading(true) == 0);
}

TEST_CASE("after a reset, silence gives a steady output at once, and each channel has a state of its own") {
  const auto processor = *open_stereo(fixture("overdrive.ingot"));
  CHECK(processor->latency() == 0);
  Samples left = Random().values(300);
  Samples right(300);
  play_stereo(*processor, left, right, 64);
  const Samples steady(300, right.back());
  CHECK(Difference(right, steady).largest < 1e-6);
  CHECK(allocations_in([&] { processor->reset(); }) == 0);
  left = right = Samples(300);
  play_stereo(*processor, left, right, 64);
  CHECK(Difference(left, steady).largest < 1e-6);

  const auto cold = *make_processor(*load<Overdrive>(fixture("overdrive.ingot")), {.channels = 2, .settle_frames = 0});
  left = right = Samples(300);
  play_stereo(*cold, left, right, 64);
  CHECK(Difference(left, steady).largest > 1e-3);
}

TEST_CASE("a knob glides to its value in the same way whatever the blocks, and ignores a NaN") {
  const std::array<float, 1> first{1};
  const auto processor = *make_processor(Volume{}, {.channels = 2, .glide_frames = 4, .knobs = first});
  for (const size_t block : {1, 3, 6}) {
    processor->reset();
    Samples left(6, 1);
    Samples right(6, 2);
    play_stereo(*processor, left, right, block, std::array{0.0F});
    CHECK(left == Samples{0.75F, 0.5F, 0.25F, 0, 0, 0});
    play_stereo(*processor, left, right = Samples(6, 2), block, std::array{std::nanf("")});
    CHECK(right == Samples(6));
  }
}

TEST_CASE("a model that does not fit the options is refused with the cause") {
  CHECK(make_processor(Bursts{}, {.channels = 3}).error().message == "a model of 2 channels cannot process 3");
  CHECK_THAT(make_processor(Bursts{100}, {.channels = 2, .max_latency = 98}).error().message,
             ContainsSubstring("max_latency, 98"));
  CHECK_THAT(make_processor(Bursts{1, std::nanf("")}, {.channels = 2}).error().message, ContainsSubstring("NaN"));
  CHECK_THAT(make_processor(Volume{}, {.knobs = Samples(2)}).error().message, ContainsSubstring("1 knobs, not 2"));
  CHECK_THAT(Switcher(stereo({})).offer(*make_processor(Volume{})).error().message, ContainsSubstring("audio has 2"));
}

TEST_CASE("a swap is a straight fade that waits out the new latency, and frees nothing while audio runs") {
  auto witness = std::make_shared<int>();
  Switcher switcher(stereo({.witness = witness}), 500);
  REQUIRE(switcher.offer(stereo({.burst = 200, .gain = -1})));
  Samples left(1000, 1);
  Samples right(1000, 1);
  CHECK(allocations_in([&] { play_stereo(switcher, left, right, 300); }) == 0);
  std::vector<double> want(1000);
  for (size_t at = 0; at < want.size(); ++at)
    want[at] = std::clamp(1 - (static_cast<double>(at) - 198) / 250, -1.0, 1.0);
  CHECK(Difference(left, want).largest < 1e-6);
  CHECK(switcher.latency() == 199);
  CHECK(witness.use_count() == 2);
  switcher.collect();
  CHECK(witness.use_count() == 1);
}

TEST_CASE("offers from another thread never click or free on the audio thread, and the last one wins") {
  constexpr size_t offers = 200;
  std::atomic<size_t> freed_here = 0;
  const auto level = [&, owner = std::this_thread::get_id()](float gain) {
    const auto count = [&, owner](void* /*nothing*/) { freed_here += std::this_thread::get_id() == owner ? 1 : 0; };
    return stereo({.gain = gain, .witness = {nullptr, count}});
  };
  Switcher switcher(level(1), 100);
  std::atomic<bool> offered = false;
  float last = 1;
  float steepest = 0;
  std::thread audio([&] {
    for (size_t blocks_left = 10; blocks_left > 0; blocks_left -= offered ? 1 : 0) {
      Samples left(64, 1);
      Samples right(64, 1);
      play_stereo(switcher, left, right, 64);
      for (const float sample : left) steepest = std::max(steepest, std::abs(sample - std::exchange(last, sample)));
    }
  });
  for (size_t offer = 1; offer <= offers; ++offer) {
    CHECK(switcher.offer(level(offer == offers ? 0.25F : static_cast<float>(offer % 2))));
  }
  offered = true;
  audio.join();
  switcher.collect();
  CHECK(steepest < 0.0101F);
  CHECK(last == 0.25F);
  CHECK(freed_here == offers);
}

TEST_CASE("weights load from any offset of a file descriptor, which may then be closed") {
  const std::string weights = read_bytes(fixture("overdrive.ingot"));
  const Samples x = Random().values(100);
  const auto output_of = [&](const Overdrive& model) {
    Samples y = x;
    (*make_processor(model, {.settle_frames = 0}))->process(std::array{y.data()}, y.size(), {});
    return y;
  };
  const TemporaryFolder folder;
  for (const size_t offset : {0, 4, 4160, 70001}) {
    const int descriptor =
        ::open(folder.write("app.apk", std::string(offset, 'x') + weights + "rest").c_str(), O_RDONLY);
    const Result<Overdrive> model = load_asset(descriptor, offset, weights.size());
    CHECK_THAT(load_asset(descriptor, offset + 5, weights.size()).error().message, ContainsSubstring("past the end"));
    CHECK_THAT(load_asset(descriptor, offset + 1, weights.size()).error().message, ContainsSubstring(".ingot file"));
    close(descriptor);
    REQUIRE(model);
    CHECK(output_of(*model) == output_of(*load<Overdrive>(fixture("overdrive.ingot"))));
  }
  CHECK_THAT(load_asset(-1, 0, 1).error().message, ContainsSubstring("file descriptor -1: cannot be read"));
}

}  // namespace ingot::test
