#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include <ingot/layers/context.hpp>

#include "support/random.hpp"

namespace ingot::test {

/// A model that returns its samples.
struct Echo {
  struct State {};
  Frames<1> operator()(Frames<1> x, State& /*state*/, Context /*context*/) const noexcept { return x; }
};

inline std::vector<float> tone(size_t count, double hertz, double rate, double amplitude = 0.5) {
  std::vector<float> samples(count);
  for (size_t i = 0; i < count; ++i) {
    samples[i] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / rate));
  }
  return samples;
}

/// All that a stream gives for some samples, which are pushed in random pieces of at most `longest_push`.
template <class AnyStream, class Sample>
std::vector<float> stream_through(AnyStream& stream, const std::vector<Sample>& samples, size_t longest_push) {
  std::vector<float> output;
  const auto collect = [&](auto frames) { output.insert(output.end(), frames.flat().begin(), frames.flat().end()); };
  Random random;
  for (std::span rest(samples); !rest.empty();) {
    const size_t count = std::min(rest.size(), random.between(0, longest_push));
    stream.push(rest.first(count), collect);
    rest = rest.subspan(count);
  }
  stream.finish(collect);
  return output;
}

}  // namespace ingot::test
