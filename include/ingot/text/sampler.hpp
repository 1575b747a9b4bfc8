#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <ingot/core/result.hpp>
#include <ingot/kernels/softmax.hpp>
#include <ingot/kernels/top_k.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/text/token_id.hpp>
#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

/// How the next token is chosen. The three apply in this order, as in transformers.
struct Sampling {
  float temperature = 0;  ///< 0 takes the likeliest token.
  size_t top_k = 0;       ///< Keeps this many of the likeliest; 0 keeps all.
  float top_p = 1;        ///< Of those, keeps the fewest that have this share of their probability.

  Result<> check() const {
    if (!is_finite(temperature) || temperature < 0) return fail("the temperature must be a number from 0 up");
    if (!is_finite(top_p) || top_p < 0 || top_p > 1) return fail("top-p must lie between 0 and 1");
    return {};
  }
};

/// Chooses tokens from logits, without allocating. It keeps nothing between calls, so it serves any sequence.
class Sampler {
 public:
  explicit Sampler(size_t vocabulary) : probabilities_(vocabulary), ranking_(vocabulary) {}

  /// `chance` is a uniform random number from 0 up to, and without, 1. A logit of minus infinity bans its token.
  /// The first NaN wins, or else the first plus infinity.
  TokenId operator()(VectorView<const float> logits, const Sampling& sampling, double chance) noexcept {
    INGOT_ASSERT(logits.size() == probabilities_.size(), "the logits do not fit the sampler's vocabulary");
    const FlushDenormals flush;
    const Ranked best = rank(logits, 1).front();
    if (sampling.temperature == 0 || !is_finite(best.value)) return best.index;
    const VectorView<float> probabilities(probabilities_.data(), logits.size());
    for (size_t id = 0; id < logits.size(); ++id) probabilities[id] = (logits[id] - best.value) / sampling.temperature;
    softmax(probabilities, probabilities);
    const std::span<const Ranked> kept = candidates(probabilities, sampling);
    double rest = chance * mass_of(kept);
    for (const Ranked& candidate : kept) {
      rest -= candidate.value;
      if (rest < 0) return candidate.index;
    }
    return best.index;
  }

 private:
  static double mass_of(std::span<const Ranked> candidates) noexcept {
    double mass = 0;
    for (const Ranked& candidate : candidates) mass += candidate.value;
    return mass;
  }

  /// The shortest start of `ranked` that has this mass, or all of it.
  static std::span<const Ranked> nucleus(std::span<const Ranked> ranked, double mass) noexcept {
    size_t count = std::min<size_t>(1, ranked.size());
    while (count < ranked.size() && (mass -= ranked[count - 1].value) > 0) ++count;
    return ranked.first(count);
  }

  std::span<const Ranked> rank(VectorView<const float> values, size_t count) noexcept {
    const std::span<Ranked> best(ranking_.data(), std::min(count, values.size()));
    top_k(values, best);
    return best;
  }

  std::span<const Ranked> candidates(VectorView<const float> probabilities, const Sampling& sampling) noexcept {
    if (sampling.top_k != 0) {
      const std::span<const Ranked> best = rank(probabilities, sampling.top_k);
      return nucleus(best, sampling.top_p * mass_of(best));
    }
    if (sampling.top_p == 1) {
      for (TokenId id = 0; id < probabilities.size(); ++id) ranking_[id] = {probabilities[id], id};
      return ranking_;
    }
    return nucleus_of_all(probabilities, sampling.top_p);
  }

  /// Sorting a vocabulary takes as long as a token does. So this finds the bin of probabilities in which the nucleus
  /// ends, and sorts only that.
  std::span<const Ranked> nucleus_of_all(VectorView<const float> probabilities, double mass) noexcept {
    std::ranges::fill(bin_masses_, 0);
    for (const float probability : probabilities) bin_masses_[bin_of(probability)] += probability;
    size_t edge = bin_masses_.size() - 1;
    while (edge != 0 && (bin_masses_[edge] == 0 || bin_masses_[edge] < mass)) mass -= bin_masses_[edge--];
    size_t count = 0;
    for (TokenId id = 0; id < probabilities.size(); ++id) {
      ranking_[count] = {probabilities[id], id};
      count += bin_of(probabilities[id]) >= edge ? 1 : 0;
    }
    const std::span<Ranked> in_edge = std::ranges::partition(std::span(ranking_).first(count),
                                                             [&](Ranked each) { return bin_of(each.value) > edge; });
    std::ranges::sort(in_edge, ranks_before);
    return {ranking_.data(), count - in_edge.size() + nucleus(in_edge, mass).size()};
  }

  /// Positive floats order as their bits do. These are the exponent and four bits more.
  static size_t bin_of(float probability) noexcept {
    return std::bit_cast<std::uint32_t>(probability) >> 19U & (bins - 1);
  }

  static constexpr size_t bins = 2048;

  std::vector<float> probabilities_;
  std::vector<Ranked> ranking_;
  std::vector<double> bin_masses_ = std::vector<double>(bins);
};

}  // namespace ingot::inline INGOT_ABI
