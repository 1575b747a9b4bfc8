#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <ingot/layers/stream.hpp>

namespace ingot::test {

/// Pushes contiguous frames, `chunk` at a time, and finishes; returns all that came out.
template <class Model>
std::vector<float> stream_in_chunks(Stream<Model>& stream, std::span<const float> values, size_t chunk = SIZE_MAX) {
  const Frames<Stream<Model>::channels, const float> x(values.data(), values.size() / Stream<Model>::channels);
  std::vector<float> y;
  const auto keep = [&](auto output) { y.insert(y.end(), output.flat().begin(), output.flat().end()); };
  for (size_t at = 0; at < x.extent(0); at += chunk)
    stream.push(x.rows({at, at + std::min(chunk, x.extent(0) - at)}), keep);
  stream.finish(keep);
  return y;
}

}  // namespace ingot::test
