#pragma once

// The recordings of the shared test data, and what to compare transcripts with.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "support/data.hpp"

namespace ingot::test {

/// The rows of a file of tab-separated values, without its heading.
inline std::vector<std::vector<std::string>> read_rows(const std::filesystem::path& path) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(read_bytes(path));
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line)) {
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
  }
  return rows;
}

/// The bytes of a clip's 16-bit samples, which are the last part of its file.
inline std::string clip_bytes(const std::string& name) {
  const std::string file = read_bytes(shared("data/speech") / name);
  return file.substr(file.find("data") + 8);
}

inline std::vector<float> clip(const std::string& name) {
  const std::string bytes = clip_bytes(name);
  std::vector<std::int16_t> whole(bytes.size() / 2);
  std::memcpy(whole.data(), bytes.data(), 2 * whole.size());
  std::vector<float> samples(whole.size());
  std::ranges::transform(whole, samples.begin(), [](float sample) { return sample / 32768; });
  return samples;
}

template <class T>
std::vector<T> items_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<T>(stream), {}};
}

/// Without ASCII's case and punctuation.
inline std::vector<std::string> plain_words(std::string text) {
  std::erase_if(text, [](unsigned char character) { return std::ispunct(character) != 0; });
  std::ranges::transform(text, text.begin(), [](unsigned char character) { return std::tolower(character); });
  return items_of<std::string>(text);
}

/// The fewest words to insert, delete or replace to make one text the other.
inline std::size_t word_edits(const std::string& text, const std::string& other_text) {
  const std::vector<std::string> other = plain_words(other_text);
  std::vector<std::size_t> costs(other.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const std::string& word : plain_words(text)) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t at = 1; at < costs.size(); ++at) {
      const std::size_t replaced = diagonal + (word == other[at - 1] ? 0 : 1);
      diagonal = costs[at];
      costs[at] = std::min({replaced, costs[at] + 1, costs[at - 1] + 1});
    }
  }
  return costs.back();
}

}  // namespace ingot::test
