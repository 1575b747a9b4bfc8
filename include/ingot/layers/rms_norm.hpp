#pragma once

#include <limits>

#include <ingot/kernels/rms_norm.hpp>
#include <ingot/layers/positionwise.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.RMSNorm` over the channels.
template <size_t Channels>
class RMSNorm {
 public:
  static constexpr float default_epsilon = std::numeric_limits<float>::epsilon();

  INGOT_REFUSE_WRONG_SHAPE(RMSNorm, "weight", Shape{Channels});
  template <class At>
  RMSNorm(const Weights& weights, At place, float epsilon = default_epsilon)
      : weight_(weights.tensor<Channels>(inside<"weight">(place)).data()), epsilon_(epsilon) {}

  /// `elementwise_affine=False`.
  explicit RMSNorm(float epsilon = default_epsilon) noexcept : epsilon_(epsilon) {}

  template <class T, size_t... Extent, size_t Got = View<T, Extent...>::channel_count>
    requires channels_match<Got, Channels>
  View<float, Extent...> operator()(View<T, Extent...> x, Context context) const noexcept {
    return detail::map_positions(x, context, [&](MatrixView<const float> from, MatrixView<float> to) {
      for (size_t row = 0; row < from.extent(0); ++row) rms_norm(from[row], weight_, epsilon_, to[row]);
    });
  }

 private:
  const float* weight_ = nullptr;
  float epsilon_;
};

}  // namespace ingot::inline INGOT_ABI
