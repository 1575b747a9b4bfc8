#pragma once

#include <ingot/kernels/channelwise.hpp>
#include <ingot/layers/positionwise.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.PReLU`. Its `weight` has a slope for each channel, or one for all.
template <size_t Channels>
class PReLU {
 public:
  template <class At>
  PReLU(const Weights& weights, At place) : slopes_(weights.allocate<float>(Channels).data()) {
    constexpr size_t count = weight_at<At>.shape == Shape{1} ? 1 : Channels;
    const auto stored = weights.tensor<count>(inside<"weight">(place));
    for (size_t channel = 0; channel < Channels; ++channel) slopes_[channel] = stored[channel % count];
  }

  template <class T, size_t... Extent, size_t Got = View<T, Extent...>::channel_count>
    requires channels_match<Got, Channels>
  View<float, Extent...> operator()(View<T, Extent...> x, Context context) const noexcept {
    return detail::map_positions(x, context,
                                 [&](MatrixView<const float> from, MatrixView<float> to) { prelu(from, slopes_, to); });
  }

 private:
  View<float, Channels> slopes_;
};

}  // namespace ingot::inline INGOT_ABI
