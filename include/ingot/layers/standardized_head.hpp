#pragma once

#include <numeric>

#include <ingot/kernels/map.hpp>
#include <ingot/layers/linear.hpp>

namespace ingot::inline INGOT_ABI {

/// The output head of a language model, in a narrow precision: `logits = x · embeddingᵀ`.
///
/// Some channels of `x` are huge where the embedding hardly varies, and would multiply its rounding errors. So `weight`
/// is the embedding with each column's `mean` taken out and its `deviation` divided out, and those two stay exact.
template <size_t Channels, size_t Vocabulary>
class StandardizedHead {
 public:
  template <class At>
  StandardizedHead(const Weights& weights, At place)
      : linear_(weights, place),
        mean_(weights.tensor<Channels>(inside<"mean">(place))),
        deviation_(weights.tensor<Channels>(inside<"deviation">(place))) {}

  Frames<Vocabulary> operator()(Frames<Channels, const float> x, Context context) const noexcept {
    const size_t rows = x.extent(0);
    const Frames<Channels> scaled = context.frames<Channels>(rows);
    for (size_t row = 0; row < rows; ++row) {
      for (size_t channel = 0; channel < Channels; ++channel)
        scaled(row, channel) = x(row, channel) * deviation_[channel];
    }
    const Frames<Vocabulary> logits = linear_(scaled, context);
    for (size_t row = 0; row < rows; ++row) {
      const float offset = std::transform_reduce(mean_.begin(), mean_.end(), x[row].begin(), 0.F);
      map(logits[row], [offset](auto logit) { return logit + offset; });
    }
    return logits;
  }

 private:
  Linear<LinearConfig{.in = Channels, .out = Vocabulary, .bias = false}> linear_;
  View<const float, Channels> mean_;
  View<const float, Channels> deviation_;
};

}  // namespace ingot::inline INGOT_ABI
