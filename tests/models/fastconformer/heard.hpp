#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <ingot/models/fastconformer.hpp>

#include "support/random.hpp"

namespace ingot::test {

/// All that a stream delivered.
struct Heard : Transcript {
  std::vector<float> encoded;

  void operator()(const Recognition& recognition) {
    for (const Token& token : recognition) Transcript::operator()(token);
    encoded.insert(encoded.end(), recognition.encoded.flat().begin(), recognition.encoded.flat().end());
  }

  friend bool operator==(const Heard& one, const Heard& other) {
    return one.ids == other.ids && one.frames == other.frames && one.encoded == other.encoded;
  }
};

/// Pushes the samples at once, or in pieces of random sizes up to `longest_push`, and finishes.
Heard hear(auto& stream, std::span<const float> samples, size_t longest_push = 0) {
  Heard heard;
  Random random;
  while (!samples.empty()) {
    const size_t size = longest_push == 0 ? samples.size() : std::min(samples.size(), random.between(0, longest_push));
    stream.push(samples.first(size), heard);
    samples = samples.subspan(size);
  }
  stream.finish(heard);
  return heard;
}

}  // namespace ingot::test
