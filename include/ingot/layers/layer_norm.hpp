#pragma once

#include <ingot/kernels/layer_norm.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// Frames that are yet to be normalised. A `Linear` does that as it reads them, in one pass with their quantisation.
template <size_t Channels>
struct Normalized {
  Frames<Channels, const float> frames;
  Normalization norm;
};

/// `torch.nn.LayerNorm` over the channels of each frame, followed by `Then`.
///
///     projection.add_to(x, expansion(norm.of(x), context), context);  // x += projection(expansion(norm(x)))
template <size_t Channels, Activation Then = Activation::none>
class LayerNorm {
 public:
  static constexpr Activation activation = Then;

  INGOT_REFUSE_WRONG_SHAPE(LayerNorm, "weight", Shape{Channels});
  template <class At>
  LayerNorm(const Weights& weights, At place, float epsilon = 1e-5F)
      : norm_{weights.tensor<Channels>(inside<"weight">(place)).data(),
              weights.tensor<Channels>(inside<"bias">(place)).data(), epsilon, Then} {}

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  View<float, Time, Channels> operator()(View<T, Time, Got> x, Context context) const noexcept {
    const View<float, Time, Channels> y(context.frames<Channels>(x.extent(0)));
    for_each_row(x.extent(0), context, [&](size_t row) { layer_norm(x[row], norm_, y[row]); });
    return y;
  }

  /// The same result as the input of a `Linear`, without storing it.
  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  [[nodiscard]] Normalized<Channels> of(View<T, Time, Got> x) const noexcept {
    return {x, norm_};
  }

  /// `x = layer(x)`.
  template <size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  void in_place(View<float, Time, Got> x, Context context) const noexcept {
    for_each_row(x.extent(0), context, [&](size_t row) { layer_norm(x[row], norm_, x[row]); });
  }

  /// `x = layer(x + branch)`.
  template <size_t Time, size_t Got, class T, size_t BranchTime, size_t BranchChannels>
    requires channels_match<Got, Channels> && channels_match<BranchChannels, Channels>
  void in_place(View<float, Time, Got> x, View<T, BranchTime, BranchChannels> branch, Context context) const noexcept {
    INGOT_ASSERT(x.extent(0) == branch.extent(0), "two branches differ in length: one of them needs a Delay");
    for_each_row(x.extent(0), context, [&](size_t row) { add_layer_norm(branch[row], x[row], norm_, x[row]); });
  }

 private:
  static void for_each_row(size_t count, Context context, const auto& work) noexcept {
    context.parallel_for(count, Channels * elementwise_cost, [&](Range rows) {
      for (size_t row = rows.begin; row < rows.end; ++row) work(row);
    });
  }

  Normalization norm_;
};

}  // namespace ingot::inline INGOT_ABI
