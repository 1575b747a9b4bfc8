#include <cmath>
#include <limits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/text/sampler.hpp>

#include "support/errors.hpp"

namespace ingot::test {
namespace {

/// How often each token is drawn, over evenly spread chances.
std::vector<double> shares_drawn(const std::vector<double>& probabilities, const Sampling& sampling) {
  constexpr size_t draws = 2000;
  std::vector<float> logits;
  logits.reserve(probabilities.size());
  for (const double probability : probabilities) logits.push_back(static_cast<float>(std::log(probability) - 30));
  Sampler sampler(logits.size());
  std::vector<double> shares(logits.size());
  for (size_t draw = 0; draw < draws; ++draw) {
    shares.at(sampler(VectorView<float>(logits.data(), logits.size()), sampling,
                      (static_cast<double>(draw) + 0.5) / draws)) += 1.0 / draws;
  }
  return shares;
}

}  // namespace

TEST_CASE("temperature, top-k and top-p give the distributions that they define") {
  const auto error = [](const Sampling& sampling, const std::vector<double>& want) {
    return Difference(shares_drawn({0.1, 0.4, 0, 0.2, 0.3}, sampling), want).largest;
  };
  CHECK(error({}, {0, 1, 0, 0, 0}) < 1e-3);
  CHECK(error({.temperature = 1e-38F}, {0, 1, 0, 0, 0}) < 1e-3);
  CHECK(error({.temperature = 1}, {0.1, 0.4, 0, 0.2, 0.3}) < 1e-3);
  CHECK(error({.temperature = 0.5}, {1. / 30, 16. / 30, 0, 4. / 30, 9. / 30}) < 1e-3);
  CHECK(error({.temperature = 1e30F}, {0.25, 0.25, 0, 0.25, 0.25}) < 1e-3);
  CHECK(error({.temperature = 1, .top_k = 2}, {0, 4. / 7, 0, 0, 3. / 7}) < 1e-3);
  CHECK(error({.temperature = 1, .top_k = 99}, {0.1, 0.4, 0, 0.2, 0.3}) < 1e-3);
  CHECK(error({.temperature = 1, .top_p = 0.75}, {0, 4. / 9, 0, 2. / 9, 3. / 9}) < 1e-3);
  CHECK(error({.temperature = 1, .top_p = 0}, {0, 1, 0, 0, 0}) < 1e-3);
  CHECK(error({.temperature = 1, .top_k = 3, .top_p = 0.75}, {0, 4. / 7, 0, 0, 3. / 7}) < 1e-3);
}

TEST_CASE("a nucleus may be most of the vocabulary") {
  std::vector<double> want(250, 1.0 / 200);
  std::fill(want.begin() + 200, want.end(), 0);
  CHECK(Difference(shares_drawn(std::vector<double>(250, 1), {.temperature = 1, .top_p = 0.799F}), want).largest <
        1e-3);
}

TEST_CASE("top-p alone keeps the tokens that it keeps after ranking all") {
  std::vector<double> probabilities(300);
  for (size_t id = 0; id < 300; ++id) probabilities[id] = std::pow(0.99, id * 7 % 300);
  for (const float top_p : {0.005F, 0.3F, 0.9F, 0.99999994F}) {
    const auto ranked = shares_drawn(probabilities, {.temperature = 1, .top_k = 300, .top_p = top_p});
    CHECK(Difference(shares_drawn(probabilities, {.temperature = 1, .top_p = top_p}), ranked).largest < 6e-4);
  }
}

TEST_CASE("senseless sampling settings are refused") {
  CHECK(Sampling{.temperature = 2, .top_p = 0}.check());
  CHECK_FALSE(Sampling{.temperature = -1}.check());
  CHECK_FALSE(Sampling{.temperature = std::numeric_limits<float>::quiet_NaN()}.check());
  CHECK_FALSE(Sampling{.top_p = 1.5}.check());
}

TEST_CASE("a NaN or an infinity among the logits wins, however they are sampled") {
  Sampler sampler(300);
  for (const float odd : {std::nanf(""), HUGE_VALF}) {
    std::vector<float> logits(300, 1);
    logits[123] = logits[200] = odd;
    for (const Sampling sampling : {Sampling{}, {1}, {1, 5}, {1, 0, 0.9F}}) {
      CHECK(sampler(VectorView<const float>(logits.data(), logits.size()), sampling, 0.5) == 123);
    }
  }
}

}  // namespace ingot::test
