#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include <ingot/tensor/view.hpp>

namespace ingot::test {

/// Seeded values that are the same with every standard library.
class Random {
 public:
  explicit Random(std::uint32_t seed = 1) : engine_(seed) {}

  /// From `low` to `high`, both included.
  size_t between(size_t low, size_t high) { return low + next() % (high - low + 1); }

  float uniform(float low = -1, float high = 1) {
    return low + (high - low) * static_cast<float>(next() >> 8U) * 0x1p-24F;
  }

  std::vector<float> values(size_t count, float low = -1, float high = 1) {
    std::vector<float> all(count);
    for (float& value : all) value = uniform(low, high);
    return all;
  }

  template <size_t... Shape>
  void fill(View<float, Shape...> view, float low = -1, float high = 1) {
    for (size_t index = 0; index < view.extent(0); ++index) {
      if constexpr (sizeof...(Shape) == 1) {
        view[index] = uniform(low, high);
      } else {
        fill(view[index], low, high);
      }
    }
  }

 private:
  INGOT_FLATTEN std::uint32_t next() { return static_cast<std::uint32_t>(engine_()); }

  std::mt19937 engine_;
};

}  // namespace ingot::test
