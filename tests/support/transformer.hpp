#pragma once

// Plain loops in f64 for the parts of a transformer.

#include <cmath>
#include <vector>

#include <ingot/kernels/attention.hpp>

namespace ingot::test {

inline std::vector<double> plain_layer_norm(VectorView<const float> x, const float* weight, const float* bias,
                                            double epsilon = 1e-5) {
  const auto size = static_cast<double>(x.size());
  double mean = 0;
  double variance = 0;
  for (const double value : x) mean += value / size;
  for (const double value : x) variance += (value - mean) * (value - mean) / size;
  std::vector<double> y(x.size());
  for (size_t i = 0; i < y.size(); ++i) y[i] = (x[i] - mean) / std::sqrt(variance + epsilon) * weight[i] + bias[i];
  return y;
}

/// One head over a whole sequence. Row `s` of `positions`, if it has any, is `p(farthest - s)`.
struct PlainAttention {
  MatrixView<const float> queries;
  MatrixView<const float> keys;
  MatrixView<const float> values;
  AttentionMask mask{};
  MatrixView<const float> positions{};
  size_t farthest = 0;
  const float* content_bias = nullptr;
  const float* position_bias = nullptr;

  [[nodiscard]] double score(size_t i, size_t j) const {
    double sum = 0;
    for (size_t c = 0; c < queries.extent(1); ++c) {
      const double query = queries(i, c);
      sum += positions.empty()
                 ? query * keys(j, c)
                 : (query + content_bias[c]) * keys(j, c) + (query + position_bias[c]) * positions(farthest + j - i, c);
    }
    return sum / std::sqrt(queries.extent(1));
  }

  [[nodiscard]] std::vector<double> row(size_t i) const {
    std::vector<double> y(values.extent(1));
    double total = 0;
    for (size_t j = 0; j < keys.extent(0); ++j) {
      if (j / mask.chunk > i / mask.chunk || j + mask.past < i - i % mask.chunk) continue;
      const double weight = std::exp(score(i, j));
      total += weight;
      for (size_t c = 0; c < y.size(); ++c) y[c] += weight * values(j, c);
    }
    for (double& value : y) value /= total;
    return y;
  }
};

}  // namespace ingot::test
