#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include <ingot/layers/film.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

template <size_t Groups, size_t Channels>
concept groups_divide = Groups > 0 && Channels % Groups == 0;

/// `torch.nn.GroupNorm`; with a group for each channel, `InstanceNorm`. Its statistics cover a whole sequence or image,
/// so it cannot stream.
template <size_t Groups, size_t Channels>
  requires groups_divide<Groups, Channels>
class GroupNorm {
 public:
  INGOT_REFUSE_WRONG_SHAPE(GroupNorm, "weight", Shape{Channels});
  template <class At>
  GroupNorm(const Weights& weights, At place, float epsilon = 1e-5F)
      : weight_(weights.tensor<Channels>(inside<"weight">(place)).data()),
        bias_(weights.tensor<Channels>(inside<"bias">(place)).data()),
        epsilon_(epsilon) {}

  /// `affine=False`.
  explicit GroupNorm(float epsilon = 1e-5F) noexcept : epsilon_(epsilon) {}

  template <class T, size_t... Extent, size_t Got = View<T, Extent...>::channel_count>
    requires channels_match<Got, Channels>
  View<float, Extent...> operator()(View<T, Extent...> x, Context context) const noexcept {
    const auto moments = context.scratch<double, 2, Channels>();
    const auto affine = context.scratch<float, 2, Channels>();
    fill(moments, 0);
    // On one thread, so that the order of the sums is always the same.
    const Context alone{.arena = context.arena, .dry = context.dry};
    const View<float, Extent...> y = detail::output_of<Extent...>(x.extents().all(), context);
    detail::for_each_position(x, y, alone, [&](MatrixView<const float> from, MatrixView<float> /*to*/) {
      add_moments(from, moments[0], moments[1]);
    });
    derive(moments, std::max<size_t>(x.size() / Groups, 1), affine);
    detail::for_each_position(x, y, context, [&](MatrixView<const float> from, MatrixView<float> to) {
      scale_and_shift(from, affine.rows({0, 1}), affine.rows({1, 2}), to);
    });
    return y;
  }

 private:
  /// From sums and sums of squares to scales and shifts. A group has `count` values.
  void derive(View<double, 2, Channels> moments, size_t count, View<float, 2, Channels> affine) const noexcept {
    for (size_t group = 0; group < Groups; ++group) {
      const Range mine = Range{0, Channels}.part(group, Groups);
      const auto mean_of = [&](VectorView<const double> sums) {
        return std::accumulate(sums.begin() + mine.begin, sums.begin() + mine.end, 0.0) / static_cast<double>(count);
      };
      const double mean = mean_of(moments[0]);
      const double gain = 1 / std::sqrt(std::max(mean_of(moments[1]) - mean * mean, 0.0) + epsilon_);
      for (size_t channel = mine.begin; channel < mine.end; ++channel) {
        affine(0, channel) = static_cast<float>(weight_ == nullptr ? gain : gain * weight_[channel]);
        affine(1, channel) = static_cast<float>((bias_ == nullptr ? 0 : bias_[channel]) - mean * affine(0, channel));
      }
    }
  }

  const float* weight_ = nullptr;
  const float* bias_ = nullptr;
  float epsilon_;
};

}  // namespace ingot::inline INGOT_ABI
