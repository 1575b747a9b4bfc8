// Small decoders with random weights.

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/models/decoder.hpp>
#include <ingot/models/generator.hpp>

#include "plain_decoder.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/stack.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Tokens = std::vector<TokenId>;

constexpr decoder::Config like_gpt2{
    .vocabulary = 203, .positions = 70, .layers = 2, .width = 160, .heads = 2, .hidden = 96};
constexpr decoder::Config like_opt_350m{.precision = Precision::f32,
                                        .vocabulary = 37,
                                        .positions = 40,
                                        .layers = 2,
                                        .width = 128,
                                        .heads = 1,
                                        .hidden = 50,
                                        .embedding_width = 24,
                                        .gelu = false,
                                        .post_norm = true};

template <decoder::Config Config>
struct Untrained {
  using Model = Decoder<decoder::table<Config>>;
  RandomWeights values{decoder::table<Config>};
  Model model = values.load<Model>();
};

using Narrow = Untrained<like_gpt2>;
using Cache = Narrow::Model::Cache;

Tokens random_tokens(size_t count, size_t vocabulary = like_gpt2.vocabulary) {
  Random random(static_cast<std::uint32_t>(count));
  Tokens tokens(count);
  for (TokenId& token : tokens) token = static_cast<TokenId>(random.between(0, vocabulary - 1));
  return tokens;
}

template <class Model>
std::vector<float> all_logits(Generator<Model>& generator, typename Model::Cache& cache,
                              std::span<const TokenId> tokens) {
  std::vector<float> logits;
  const typename Model::Feed feed{&cache, tokens, tokens.size()};
  REQUIRE(generator.read({&feed, 1}, [&](const auto& output) {
    logits.insert(logits.end(), output.logits.begin(), output.logits.end());
  }));
  return logits;
}

struct Generated {
  Tokens ids;
  std::vector<float> log_probabilities;
  Finish finish = Finish::not_yet;

  void operator()(const GeneratedToken& token) {
    ids.push_back(token.id);
    log_probabilities.push_back(token.log_probability);
    finish = token.finish;
  }
  bool operator==(const Generated&) const = default;
};

Generated generated(const Narrow::Model& model, const Tokens& prompt, const GenerationOptions& options,
                    Cache cache = Cache()) {
  Generated result;
  REQUIRE(Generator(model).generate(cache, prompt, options, result));
  return result;
}

constexpr GenerationOptions twenty_drawn{
    .max_tokens = 20, .sampling = {.temperature = 1, .top_p = 0.9F}, .stop_at_end_token = false};

}  // namespace

TEMPLATE_TEST_CASE("a decoder equals plain loops", "", Untrained<like_gpt2.in(Precision::f32)>, Narrow,
                   Untrained<like_opt_350m>) {
  TestType random;
  constexpr decoder::Config config = TestType::Model::config;
  const Tokens tokens = random_tokens(config.positions, config.vocabulary);
  const std::vector<float> want = PlainDecoder{config, random.values}.logits(tokens);
  for_each_target([&] {
    Generator generator(random.model, {.max_rows = 33});
    typename TestType::Model::Cache cache;
    CHECK(Difference(all_logits(generator, cache, tokens), want).relative <
          (config.precision == Precision::f32 ? 3e-6 : 0.025));
  });
}

TEST_CASE("logits do not depend on passes or threads") {
  const Narrow random;
  const Tokens tokens = random_tokens(70);
  const auto logits = [&](const GeneratorOptions& options) {
    Generator generator(random.model, options);
    Cache cache;
    return all_logits(generator, cache, tokens);
  };
  BackwardPool pool{3};
  CHECK(Difference(logits({.max_rows = 1}), logits({})).largest == 0);
  CHECK(Difference(logits({.max_rows = 50, .executor = pool}), logits({})).largest == 0);
  CHECK(pool.jobs > 0);
}

TEST_CASE("a short prompt batched with a long one gives what it gives alone") {
  const Narrow random;
  const std::array prompts{random_tokens(1), random_tokens(60), random_tokens(5)};
  std::array<Cache, 3> caches;
  std::array batch{Continuation(caches[0], prompts[0], twenty_drawn), Continuation(caches[1], prompts[1], twenty_drawn),
                   Continuation(caches[2], prompts[2], twenty_drawn)};
  std::array<Generated, 3> together;
  REQUIRE(Generator(random.model, {.max_rows = 32}).generate(batch, [&](const GeneratedToken& token) {
    together[token.sequence](token);
  }));
  for (size_t index = 0; index < 3; ++index)
    CHECK(together[index] == generated(random.model, prompts[index], twenty_drawn));
  CHECK(together[0].ids.size() == 20);
}

TEST_CASE("a copied or cut cache carries on as if it had read the prefix itself") {
  const Narrow random;
  const Tokens whole = random_tokens(30);
  const Tokens ending(whole.begin() + 21, whole.end());
  const Generated want = generated(random.model, whole, twenty_drawn);
  Generator generator(random.model);
  Cache prefix;
  REQUIRE(generator.read(prefix, std::span(whole).first(21)));
  CHECK(generated(random.model, ending, twenty_drawn, prefix) == want);
  REQUIRE(generator.read(prefix, random_tokens(40)));
  prefix.truncate(21);
  CHECK(generated(random.model, ending, twenty_drawn, prefix) == want);
}

TEST_CASE("a seed fixes the text, and log-probabilities are the model's own") {
  const Narrow random;
  Tokens tokens = random_tokens(4);
  const Generated text = generated(random.model, tokens, twenty_drawn);
  GenerationOptions reseeded = twenty_drawn;
  reseeded.seed = 1;
  CHECK(generated(random.model, tokens, reseeded).ids != text.ids);

  tokens.insert(tokens.end(), text.ids.begin(), text.ids.end());
  Generator generator(random.model);
  Cache cache;
  const std::vector<float> all = all_logits(generator, cache, tokens);
  const Frames<like_gpt2.vocabulary, const float> logits(all.data(), tokens.size());
  for (size_t index = 0; index < text.ids.size(); ++index) {
    double sum = 0;
    for (const double logit : logits[3 + index]) sum += std::exp(logit);
    CHECK(std::abs(text.log_probabilities[index] - logits(3 + index, text.ids[index]) + std::log(sum)) < 1e-5);
  }
}

TEST_CASE("a generation says why it ended") {
  const Narrow random;
  const Tokens prompt = random_tokens(3);
  const Generated free = generated(random.model, prompt, twenty_drawn);
  CHECK(free.finish == Finish::max_tokens);

  GenerationOptions options = twenty_drawn;
  options.stop_tokens = std::span(free.ids).subspan(2, 1);
  const Generated stopped = generated(random.model, prompt, options);
  CHECK((stopped.finish == Finish::stop_token && stopped.ids == Tokens(free.ids.begin(), free.ids.begin() + 3)));

  const Generated at_the_end = generated(random.model, random_tokens(70), twenty_drawn);
  CHECK((at_the_end.finish == Finish::cache_full && at_the_end.ids.size() == 1));
  CHECK(generated(random.model, prompt, twenty_drawn, Cache(7)).ids.size() == 5);
  CHECK(generated(random.model, prompt, {.max_tokens = 0}).ids.empty());

  Cache cache;
  Continuation continuation(cache, prompt, twenty_drawn);
  REQUIRE(Generator(random.model).generate({&continuation, 1}, [&](const GeneratedToken&) { continuation.cancel(); }));
  CHECK((continuation.finish() == Finish::cancelled && cache.length() == 3));
}

TEST_CASE("the end token stops a text, and a NaN is an error") {
  Narrow random;
  // With no deviation every logit is the same, and the first token, which is the default end token, wins.
  std::ranges::fill(random.values["head.deviation"], 0);
  random.model = random.values.load<Narrow::Model>();
  CHECK(generated(random.model, {5}, {}).ids == Tokens{0});
  CHECK(generated(random.model, {5}, {.stop_at_end_token = false}).ids.size() == 64);

  random.values["head.mean"][0] = std::numeric_limits<float>::quiet_NaN();
  random.model = random.values.load<Narrow::Model>();
  Cache cache;
  CHECK_THAT(Generator(random.model).generate(cache, Tokens{5}, {}, Generated()).error().message,
             ContainsSubstring("not finite"));
}

TEST_CASE("a bad prompt is an error that changes no cache") {
  const Narrow random;
  Generator generator(random.model, {.max_rows = 2});
  Cache cache(50);
  const auto refusal = [&](const Tokens& prompt) {
    return generator.generate(cache, prompt, {}, Generated()).error().message;
  };
  CHECK_THAT(refusal({}), ContainsSubstring("at least one token"));
  CHECK_THAT(refusal(random_tokens(71)), ContainsSubstring("71 tokens, but the model's context is 70"));
  CHECK_THAT(refusal(random_tokens(51)), ContainsSubstring("its cache holds 50"));
  CHECK_THAT(refusal({1, 2, 3, 203}), ContainsSubstring("the token 203"));
  const Tokens prompt{1};
  std::vector batch(3, Continuation(cache, prompt));
  CHECK_THAT(generator.step(batch, Generated()).error().message, ContainsSubstring("exceeds max_rows"));
  batch.pop_back();
  CHECK_THAT(generator.step(batch, Generated()).error().message, ContainsSubstring("share one cache"));
  CHECK(cache.length() == 0);
}

TEST_CASE("generation needs no allocation, and 256 KB of stack") {
  const Narrow random;
  const Tokens prompt = random_tokens(40);
  Generator generator(random.model, {.max_rows = 16});
  const Cache empty;
  Cache cache;
  size_t tokens = 0;
  size_t allocations = 1;
  on_small_stack([&] {
    allocations = allocations_in([&] {
      static_cast<void>(generator.generate(cache, prompt, twenty_drawn, [&](const GeneratedToken&) { ++tokens; }));
      cache = empty;
    });
  });
  CHECK(tokens == 20);
  CHECK(allocations == 0);
}

TEST_CASE("a watcher follows a prompt and its continuation, and can cancel either") {
  const Narrow narrow;
  Generator generator(narrow.model, {.max_rows = 8});
  const Tokens prompt = random_tokens(20);
  const GenerationOptions options{.max_tokens = 3, .stop_at_end_token = false};
  Cache cache(70);
  Generated plain;
  REQUIRE(generator.generate(cache, prompt, options, plain));

  Generated watched;
  std::vector<size_t> reports;
  const auto until = [&](size_t last) {
    cache.truncate(0);
    watched = {};
    reports.clear();
    return *generator.generate(cache, prompt, options, watched, [&](Progress progress) {
      CHECK(progress.total == 23);
      reports.push_back(progress.done);
      return progress.done < last;
    });
  };
  CHECK(until(100) == Finish::max_tokens);
  CHECK(reports == std::vector<size_t>{8, 16, 21, 22, 23});
  CHECK(watched.log_probabilities == plain.log_probabilities);
  CHECK((until(21) == Finish::cancelled && watched.ids.size() == 1));
  CHECK((until(8) == Finish::cancelled && watched.ids.empty() && cache.length() == 8));
  CHECK_FALSE(generator.read(cache, random_tokens(63), [](Progress) { return true; }));
  CHECK(cache.length() == 8);
}

TEST_CASE("a watcher follows a batch pass by pass, changes no bit of it, and can cancel all") {
  const Narrow narrow;
  Generator generator(narrow.model, {.max_rows = 8});
  const std::array prompts{random_tokens(5), random_tokens(14)};
  std::array caches{Cache(70), Cache(15)};
  const auto start = [&] {
    for (Cache& cache : caches) cache.truncate(0);
    return std::array{Continuation(caches[0], prompts[0], {.max_tokens = 3, .stop_at_end_token = false}),
                      Continuation(caches[1], prompts[1], {.max_tokens = 9, .stop_at_end_token = false})};
  };
  auto batch = start();
  Generated plain;
  REQUIRE(generator.generate(batch, plain));

  batch = start();
  Generated watched;
  std::vector<size_t> reports;
  REQUIRE(generator.generate(batch, watched, [&](Progress progress) {
    CHECK(progress.total == 5 + 3 + 14 + 2);  // The second cache has room for two.
    reports.push_back(progress.done);
    return true;
  }));
  CHECK(reports == std::vector<size_t>{8, 16, 21, 23, 24});
  CHECK(watched.log_probabilities == plain.log_probabilities);

  batch = start();
  REQUIRE(generator.generate(batch, watched, [](Progress /*progress*/) { return false; }));
  CHECK((batch[0].finish() == Finish::cancelled && batch[1].finish() == Finish::cancelled));
  CHECK(caches[0].length() + caches[1].length() == 8);
}

}  // namespace ingot::test
