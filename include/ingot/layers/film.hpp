#pragma once

#include <ingot/kernels/channelwise.hpp>
#include <ingot/layers/positionwise.hpp>

namespace ingot::inline INGOT_ABI {

/// Feature-wise linear modulation: `x * scale + shift`, with one scale and one shift for each channel.
///
///     const auto both = conditioner(knobs, context)[0];
///     film(x, both.channels<0, 32>(), both.channels<32, 32>(), context);
template <class T, size_t... Extent, class Scale, size_t Scales, class Shift, size_t Shifts,
          size_t Channels = View<T, Extent...>::channel_count>
  requires channels_match<Scales, Channels> && channels_match<Shifts, Channels>
[[nodiscard]] View<float, Extent...> film(View<T, Extent...> x, View<Scale, Scales> scale, View<Shift, Shifts> shift,
                                          Context context) noexcept {
  return detail::map_positions(x, context, [&](MatrixView<const float> from, MatrixView<float> to) {
    scale_and_shift(from, detail::as_row(scale), detail::as_row(shift), to);
  });
}

/// The same with scales and shifts for each frame.
template <class T, size_t Time, size_t Channels, class Scale, size_t ScaleTime, size_t Scales, class Shift,
          size_t ShiftTime, size_t Shifts>
  requires channels_match<Scales, Channels> && channels_match<Shifts, Channels>
[[nodiscard]] View<float, Time, Channels> film(View<T, Time, Channels> x, View<Scale, ScaleTime, Scales> scale,
                                               View<Shift, ShiftTime, Shifts> shift, Context context) noexcept {
  const View<float, Time, Channels> y(context.frames<Channels>(x.extent(0)));
  if (!context.dry) scale_and_shift(x, scale, shift, y);
  return y;
}

}  // namespace ingot::inline INGOT_ABI
