#pragma once

#include <cmath>

#include <ingot/layers/film.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.BatchNorm1d` and `BatchNorm2d` in evaluation mode. Without a `weight` in the table it is `affine=False`.
template <size_t Channels>
class BatchNorm {
 public:
  INGOT_REFUSE_WRONG_SHAPE(BatchNorm, "running_mean", Shape{Channels});
  template <class At>
  BatchNorm(const Weights& weights, At place, float epsilon = 1e-5F) {
    Stored stored{weights.tensor<Channels>(inside<"running_mean">(place)).data(),
                  weights.tensor<Channels>(inside<"running_var">(place)).data()};
    if constexpr (decltype(inside<"weight">(place))::exists) {
      stored.weight = weights.tensor<Channels>(inside<"weight">(place)).data();
      stored.bias = weights.tensor<Channels>(inside<"bias">(place)).data();
    }
    derive(weights, stored, epsilon);
  }

  template <class T, size_t... Extent, size_t Got = View<T, Extent...>::channel_count>
    requires channels_match<Got, Channels>
  View<float, Extent...> operator()(View<T, Extent...> x, Context context) const noexcept {
    return film(x, scale_, shift_, context);
  }

  /// The layer computes `x * scale() + shift()`.
  [[nodiscard]] View<const float, Channels> scale() const noexcept { return scale_; }
  [[nodiscard]] View<const float, Channels> shift() const noexcept { return shift_; }

 private:
  struct Stored {
    const float* mean;
    const float* variance;
    const float* weight = nullptr;
    const float* bias = nullptr;
  };

  INGOT_NOINLINE void derive(const Weights& weights, const Stored& stored, double epsilon) {
    scale_ = View<float, Channels>(weights.allocate<float>(Channels).data());
    shift_ = View<float, Channels>(weights.allocate<float>(Channels).data());
    const bool affine = stored.weight != nullptr;
    for (size_t channel = 0; channel < Channels; ++channel) {
      const double scale = (affine ? stored.weight[channel] : 1) / std::sqrt(stored.variance[channel] + epsilon);
      scale_[channel] = static_cast<float>(scale);
      shift_[channel] = static_cast<float>((affine ? stored.bias[channel] : 0) - stored.mean[channel] * scale);
    }
    if (!std::ranges::all_of(shift_, is_finite)) {
      weights.refuse(fail("a batch norm has a negative variance, an infinity or a NaN"));
    }
  }

  View<float, Channels> scale_;
  View<float, Channels> shift_;
};

}  // namespace ingot::inline INGOT_ABI
