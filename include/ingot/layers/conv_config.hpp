#pragma once

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/pad.hpp>

namespace ingot::inline INGOT_ABI {

/// The options of `Conv1d` and `ConvTranspose1d`, with PyTorch's meanings and defaults.
struct ConvConfig {
  static constexpr size_t automatic = static_cast<size_t>(-1);
  static constexpr size_t same = static_cast<size_t>(-1);

  size_t in = 0;
  size_t out = 0;
  size_t kernel = 1;
  size_t stride = 1;
  size_t dilation = 1;
  size_t padding = 0;         ///< On both sides. `Conv1d` also takes `ConvConfig::same`.
  size_t output_padding = 0;  ///< For `ConvTranspose1d`.
  /// In place of `padding`: `Conv1d` pads only the past, by `dilation * (kernel - 1)`, and `ConvTranspose1d` puts out
  /// just `stride` frames for each one.
  bool causal = false;
  size_t groups = 1;
  bool bias = true;
  Padding padding_mode = Padding::zeros;  ///< For `Conv1d`.
  Activation activation = Activation::none;
  /// For `Conv1d`: calls with many frames work on transformed tiles of this many, in far fewer multiplies. 16 and 32
  /// are FFTs, 8 is Winograd's transform for 3 taps, and 0 is none; `automatic` takes an FFT from 64 channels and 7
  /// taps on. It needs a stride of 1, one group and channels in multiples of 16, and keeps a second, larger copy of the
  /// weights.
  size_t transform_size = automatic;

  /// From the first tap to the last, less one.
  [[nodiscard]] constexpr size_t reach() const noexcept { return dilation * (kernel - 1); }

  [[nodiscard]] constexpr bool is_valid() const noexcept {
    return kernel > 0 && stride > 0 && dilation > 0 && groups > 0 && in % groups == 0 && out % groups == 0;
  }
};

/// A `Prologue` for the convolutions.
struct LeakyRelu {
  float slope = 0.01F;

  void operator()(MatrixView<const float> x, MatrixView<float> y) const noexcept {
    activate(x, {Activation::leaky_relu, slope}, y);
  }
};

}  // namespace ingot::inline INGOT_ABI
