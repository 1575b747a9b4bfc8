#pragma once

#include <ingot/kernels/glu.hpp>
#include <ingot/layers/context.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.GLU` over the channels, in place: the result is the first half of `x`.
template <size_t Time, size_t Channels>
  requires(Channels % 2 == 0)
View<float, Time, Channels / 2> glu(View<float, Time, Channels> x, Context context) noexcept {
  const auto y = x.template channels<0, Channels / 2>();
  context.parallel_for(x.extent(0), Channels * elementwise_cost, [&](Range rows) { glu(x.rows(rows), y.rows(rows)); });
  return y;
}

}  // namespace ingot::inline INGOT_ABI
