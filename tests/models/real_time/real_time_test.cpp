#ifdef __linux__

// These promises hold above the kernels, so the target that compiles fastest and runs anywhere stands for all.
#ifndef INGOT_TARGETS
#define INGOT_TARGETS INGOT_BASELINE
#endif

#include "support/real_time.hpp"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <deque>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <malloc.h>

#include <ingot/core/thread_pool.hpp>

#include "models/real_time/uses.hpp"
#include "support/data.hpp"
#include "support/pools.hpp"
#include "support/streaming.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

/// Calls `check(use, file)` for each use, with its weights in a file.
void for_each_use(const auto& check) {
  const TemporaryFolder folder;
  for (const Use& use : uses) {
    INFO("the " << use.name);
    check(use, *MappedFile::open(folder.write(use.name, as_text(use.weights().file()))));
  }
}

Delivered run_use(const Use& use, const MappedFile& file, Executor executor = {}) {
  Delivered delivered;
  use.prepare(file, executor)(delivered);
  return delivered;
}

/// By its bits, since a comparison takes one for zero in some modes.
bool is_denormal(float value) {
  const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(value) << 1U;
  return magnitude != 0 && magnitude < 1U << 24U;
}

/// Runs all parts on one other thread, which has the default floating-point modes.
struct ElsewherePool {
  static size_t concurrency() { return 2; }
  static void run(size_t count, Task task) {
    std::thread([&] {
      std::fesetenv(FE_DFL_ENV);
      Executor().run(count, task);
    }).join();
  }
};

}  // namespace

TEST_CASE("no call makes a system call, from the first on") {
  const bool sees_a_call = !runs_without_system_calls([] { getppid(); });
  REQUIRE(sees_a_call);
  for_each_use([](const Use& use, const MappedFile& file) {
    const Calls calls = use.prepare(file, {});
    Delivered delivered;
    CHECK(runs_without_system_calls([&] { calls(delivered); }));
  });
}

TEST_CASE("after prefault, no weights, scratch or state take a page fault") {
  for_each_use([](const Use& use, const MappedFile& file) {
    // Another copy brings in the code and the stack. What the heap then hands out is untouched.
    run_use(use, file);
    const auto first_faults = [&](bool evicted = false) {
      malloc_trim(0);
      const Calls calls = use.prepare(file, {});
      if (evicted) evict(file);
      Delivered delivered;
      return page_faults_in([&] { calls(delivered); });
    };
    if (first_faults(true) == 0) SKIP("this system counts no page faults");
    // The kernel may move a page at any time, but not in each attempt.
    CHECK(std::min({first_faults(), first_faults(), first_faults()}) == 0);
  });
}

TEST_CASE("a host's floating-point modes, flags and traps change no result, and are as they were") {
  for_each_use([](const Use& use, const MappedFile& file) {
    const Delivered want = run_use(use, file);
    REQUIRE(want.count >= 8);
    for (const FloatingPointHabits habits : {FloatingPointHabits{},
                                             {.rounding = FE_UPWARD, .raised = FE_ALL_EXCEPT},
                                             {.rounding = FE_TOWARDZERO, .trapped = FE_ALL_EXCEPT}}) {
      CAPTURE(habits.rounding);
      Delivered got;
      CHECK(habits.survive([&] {
        ThreadPool pool(2, 2);  // Its thread inherits the habits.
        got = run_use(use, file, pool);
      }));
      CHECK(got.in_hosts_mode);
      CHECK(std::ranges::equal(got.values, want.values));
    }
  });
}

TEST_CASE("no bit depends on the number of threads") {
  for_each_use([](const Use& use, const MappedFile& file) {
    for_each_target([&] {
      const Delivered want = run_use(use, file);
      for (const size_t threads : {2, 7, 32}) {
        CAPTURE(threads);
        BackwardPool pool{threads};
        CHECK(std::ranges::equal(run_use(use, file, pool).values, want.values));
        CHECK((pool.jobs > 0 || use.prepare == filter));
      }
    });
  });
}

TEST_CASE("16 streams on one model each take their state and scratch, and running takes no more") {
  RandomWeights weights = weights_of<Vocoder>();
  const auto model = weights.load<Vocoder::Model>();
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const size_t start = in_use();
  const Vocoder::Model::State state(model, {});
  const size_t state_bytes = in_use() - start;
  if (state_bytes == 0) SKIP("this allocator keeps no count");
  std::deque<Stream<Vocoder::Model>> streams;
  while (streams.size() < 16) streams.emplace_back(model, hift::Options{.max_frames = 1});
  const size_t grown = in_use() - start - state_bytes;
  // The allocator's own overhead varies.
  CHECK(grown < 17 * (state_bytes + sizeof streams[0] + streams[0].scratch_bytes()));
  const size_t before_running = in_use();
  for (auto& stream : streams)
    stream.push(Frames<Vocoder::Model::mel_bands, const float>(noise.data(), 30), [](auto) {});
  const size_t after_running = in_use();
  CHECK(after_running == before_running);
}

TEST_CASE("a NaN or an infinity in a classifier's input gives no plausible answer") {
  RandomWeights weights = weights_of<Vision>();
  const auto model = weights.load<Vision::Model>();
  Classifier classifier(model);
  Tensor<float, Vision::Model::height, Vision::Model::width, 3> input;
  for (const float value : {1.F, std::nanf(""), -HUGE_VALF}) {
    input(63, 20, 1) = value;
    const auto output = classifier(Vision::Model::Input(input.view()));
    CHECK(std::ranges::any_of(output.logits, is_finite) == is_finite(value));
    CHECK(std::isnan(output.top[0].probability) != is_finite(value));
  }
}

TEST_CASE("a NaN in a mel shows in the vocoder's audio, up to a reset") {
  RandomWeights weights = weights_of<Vocoder>();
  const auto model = weights.load<Vocoder::Model>();
  Stream stream(model);
  std::vector<float> mel(noise.begin(), noise.begin() + 30 * Vocoder::Model::mel_bands);
  const std::vector<float> clean = stream_in_chunks(stream, mel);
  mel[70] = std::nanf("");
  CHECK_FALSE(std::ranges::all_of(stream_in_chunks(stream, mel), is_finite));
  stream.push(Frames<Vocoder::Model::mel_bands>(mel.data(), 30), [](auto) {});
  stream.reset();
  CHECK(std::ranges::equal(stream_in_chunks(stream, std::span(noise).first(mel.size())), clean));
}

TEST_CASE("a tail decays to zero without passing through denormals") {
  RandomWeights weights = decaying_effect(0.5F);
  const auto model = weights.load<Effect>();
  for_each_target([&] {
    Stream stream(model);
    stream.push(std::span(noise).first(64), [](auto) {});
    float least = 1;
    bool denormal = false;
    for (int step = 0; step < 2000; ++step) {
      stream.push(std::array{0.F}, [](auto) {});
      for (const float value : stream.state().gru.hidden[0]) {
        denormal = denormal || is_denormal(value);
        if (value != 0) least = std::min(least, std::abs(value));
      }
    }
    CHECK_FALSE(denormal);
    CHECK(least < 1e-37F);
  });
}

TEST_CASE("weights of 1e-40 count as zero, on the calling thread and on a pool's") {
  constexpr size_t width = 256;
  const Packed weights(std::vector(width * width, 1e-40F), {width, width}, Precision::f32);
  const std::vector<float> large(8 * width, 1e10F);
  const MatrixView<const float> x(large.data(), 8, width);
  Tensor<float, 8, width> y;
  matmul<Precision::f32>({x}, weights.matrix(), {}, y.view());
  REQUIRE(y(7, width - 1) > 0);  // A bare kernel runs in its caller's mode.
  const auto product = [&](Context context) { linear<Precision::f32>(x, weights.matrix(), {}, y.view(), context); };
  ElsewherePool pool;
  for (const Executor executor : {Executor(), Executor(pool)}) {
    fill(y.view(), 1);
    Workspace(product, executor)(product);
    CHECK(std::ranges::count(y.view().flat(), 0.F) == std::ssize(large));
  }
}

}  // namespace ingot::test

#endif
