#pragma once

#include <numbers>

#include <ingot/kernels/snake.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// `x + sin²(αx) / (α + 1e-9)`, with the tensor `alpha` of one value a channel: `[Channels]`, or `[1, Channels, 1]`.
/// Any α will do; 0 gives `x`.
template <size_t Channels>
class Snake {
 public:
  template <class At>
  Snake(const Weights& weights, At place) {
    using Alpha = decltype(inside<"alpha">(place));
    if constexpr (Alpha::descriptor.shape.rank == 3) {
      derive(weights, weights.tensor<1, Channels, 1>(Alpha()).data());
    } else {
      derive(weights, weights.tensor<Channels>(Alpha()).data());
    }
  }

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  View<float, Time, Channels> operator()(View<T, Time, Got> x, Context context) const noexcept {
    const Frames<Channels> y = context.frames<Channels>(x.extent(0));
    context.parallel_for(x.extent(0), elementwise_cost * Channels,
                         [&](Range rows) { (*this)(x.rows(rows), y.rows(rows)); });
    return View<float, Time, Channels>(y);
  }

  /// Makes it a `Prologue`.
  void operator()(MatrixView<const float> x, MatrixView<float> y) const noexcept { snake(x, frequencies_, gains_, y); }

 private:
  INGOT_NOINLINE void derive(const Weights& weights, const float* alpha) {
    frequencies_ = View<float, Channels>(weights.allocate<float>(Channels).data());
    gains_ = View<float, Channels>(weights.allocate<float>(Channels).data());
    for (size_t channel = 0; channel < Channels; ++channel) {
      const float divisor = alpha[channel] + 1e-9F;
      frequencies_[channel] = static_cast<float>(alpha[channel] * std::numbers::inv_pi);
      gains_[channel] = divisor == 0 ? 0 : 1 / divisor;
    }
  }

  View<float, Channels> frequencies_;
  View<float, Channels> gains_;
};

}  // namespace ingot::inline INGOT_ABI
