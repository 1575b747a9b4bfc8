// A tiny untrained OPT, against what OpenVINO computes from the same graph.

#include <array>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <ingot/import/formats/npy.hpp>
#include <ingot/models/decoder.hpp>
#include <ingot/models/generator.hpp>

#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/targets.hpp"

#ifdef INGOT_HAVE_OPT_SEED
#include "opt_seed.hpp"
#endif

namespace ingot::test {

#ifndef INGOT_HAVE_OPT_SEED
TEST_CASE("the seed's table runs as OpenVINO does") { SKIP("needs seeds/openvino_model.xml of the shared data"); }
#else
namespace {

using Seed = Decoder<opt_seed>;
constexpr double openvino_tolerance = 5e-5;
constexpr size_t padded_length = 7;

std::vector<float> openvino_output(const std::string& name) {
  return import::read_npy(shared("data/opt-tiny") / (name + ".npy"))->values;
}

/// OpenVINO's two rows, without their padding.
std::array<std::vector<TokenId>, 2> unpadded_prompts() {
  const std::vector<float> ids = openvino_output("input_ids");
  const std::vector<float> mask = openvino_output("attention_mask");
  std::array<std::vector<TokenId>, 2> prompts;
  for (size_t at = 0; at < ids.size(); ++at) {
    if (mask[at] != 0) prompts[at / padded_length].push_back(static_cast<TokenId>(ids[at]));
  }
  return prompts;
}

void check_cache(const Seed::Cache& cache, size_t sequence) {
  const std::vector<float> stored = openvino_output("prefill_cache");
  const View<const float, 4, 2, 2, padded_length, 4> all(stored.data());
  std::vector<float> got;
  std::vector<float> want;
  for (size_t index = 0; index < 16 * cache.length(); ++index) {
    const auto [layer, head, channel, slot] = std::array{index % 2, index / 2 % 2, index / 4 % 4, index / 16};
    const auto kept = cache.layer(layer).head(head);
    got.insert(got.end(), {kept.key(slot, channel), kept.values()[slot * kept.value_stride() + channel]});
    for (const size_t kind : {0, 1})
      want.push_back(all(2 * layer + kind, sequence, head, padded_length - cache.length() + slot, channel));
  }
  CHECK(Difference(got, want).largest < openvino_tolerance);
}

}  // namespace

TEST_CASE("the seed's table runs as OpenVINO does") {
  const auto model =
      load<Seed>(GENERATE(true, false) ? shared("data/opt-tiny/openvino_model.bin") : fixture("opt_tiny.ingot"));
  REQUIRE(model);
  const auto prompts = unpadded_prompts();
  for_each_target([&] {
    Generator generator(*model);
    std::array<Seed::Cache, 2> caches;
    const auto check_logits = [&](std::span<const TokenId> first, std::span<const TokenId> second, const char* name) {
      const std::array<Seed::Feed, 2> feeds{{{&caches[0], first}, {&caches[1], second}}};
      std::vector<float> logits;
      REQUIRE(generator.read(
          feeds, [&](const auto& output) { logits.insert(logits.end(), output.logits.begin(), output.logits.end()); }));
      CHECK(Difference(logits, openvino_output(name)).largest < openvino_tolerance);
    };
    check_logits(prompts[0], prompts[1], "prefill_last_logits");
    for (const size_t sequence : {0, 1}) check_cache(caches[sequence], sequence);
    const std::vector<float> next = openvino_output("step_ids");
    check_logits(std::array{static_cast<TokenId>(next[0])}, std::array{static_cast<TokenId>(next[1])}, "step_logits");

    for (Seed::Cache& cache : caches) cache.truncate(0);
    std::array batch{Continuation(caches[0], prompts[0], {.max_tokens = 12}),
                     Continuation(caches[1], prompts[1], {.max_tokens = 12})};
    std::array<std::vector<float>, 2> greedy;
    REQUIRE(generator.generate(
        batch, [&](const GeneratedToken& token) { greedy[token.sequence].push_back(static_cast<float>(token.id)); }));
    greedy[0].insert(greedy[0].end(), greedy[1].begin(), greedy[1].end());
    CHECK(greedy[0] == openvino_output("greedy_ids"));
  });
}

TEST_CASE("original weights that are missing or too short are refused") {
  const TemporaryFolder folder;
  const std::string bytes = read_bytes(shared("data/opt-tiny/openvino_model.bin"));
  CHECK(load<Seed>(folder / "absent.bin").error().message.find("absent.bin: cannot be read") != std::string::npos);
  CHECK(load<Seed>(folder.write("short.bin", bytes.substr(1))).error().message.ends_with("3289476 bytes, not 3289475"));
}
#endif

}  // namespace ingot::test
