/// The 3x3 filters of `Vectors` vectors of channels, held in registers while they slide along rows.
template <class T, size_t Vectors, class Access>
struct Depthwise3x3 {
  using Pixel = std::array<Floats, Vectors>;

  Access access;
  Floats taps[3][3][Vectors];
  Pixel bias;
  Floats low;
  Floats high;

  INGOT_INLINE Depthwise3x3(const PackedMatrix& weights, size_t channel, Bounds bounds, Access lanes_used)
      : access(lanes_used) {
    // Integer outputs get their scale from the filter, and their rounding from the bias.
    constexpr bool integer = std::is_integral_v<T>;
    const float gain = integer ? int16_unsigned_limit / bounds.high : 1;
    low = splat(bounds.low);
    high = splat(integer ? int16_unsigned_limit : bounds.high);
    unroll<Vectors>([&](auto vector) INGOT_INLINE_LAMBDA {
      const size_t first = channel + vector * lanes;
      const float* const filter =
          reinterpret_cast<const float*>(weights.panels) + first / panel_width * 9 * panel_width + first % panel_width;
      unroll<9>([&](auto tap) INGOT_INLINE_LAMBDA {
        taps[tap / 3][tap % 3][vector] = WholeVector::load(filter + tap * panel_width) * splat(gain);
      });
      const Floats offset = weights.bias == nullptr ? splat(0) : WholeVector::load(weights.bias + first);
      bias[vector] = hn::MulAdd(offset, splat(gain), splat(integer ? 0.5F : 0));
    });
  }

  INGOT_INLINE void store(const Pixel& sums, T* y) const {
    if constexpr (std::is_floating_point_v<T>) {
      unroll<Vectors>([&](auto vector)
                          INGOT_INLINE_LAMBDA { access.store(clamp(sums[vector], low, high), y + vector * lanes); });
    } else {
      // Narrowing to an unsigned type is the clamp at zero.
      const auto whole = [&](Floats sum) INGOT_INLINE_LAMBDA { return hn::ConvertInRangeTo(ints, hn::Min(sum, high)); };
      auto* const to = reinterpret_cast<std::uint16_t*>(y);
      if constexpr (Vectors == 2) {
        access.store(hn::OrderedDemote2To(hn::ScalableTag<std::uint16_t>(), whole(sums[0]), whole(sums[1])), to);
      } else {
        access.store(hn::DemoteTo(hn::Rebind<std::uint16_t, decltype(ints)>(), whole(sums[0])), to);
      }
    }
  }

  /// Reads one column of the input once, and adds it to each output that it is under: `left` gets it as its right
  /// neighbour, `centre` as its own column, `right` as its left neighbour. A null pointer skips that output.
  template <size_t FirstTap, size_t Taps>
  INGOT_INLINE void add_column(const float* const (&rows)[3], size_t offset, auto left, auto centre, auto right) const {
    unroll<Taps * Vectors>([&](auto i) INGOT_INLINE_LAMBDA {
      constexpr size_t row = FirstTap + i / Vectors;
      constexpr size_t vector = i % Vectors;
      const Floats value = access.load(rows[row] + offset + vector * lanes);
      const auto add = [&]<class Sums>(Sums sums, size_t column) INGOT_INLINE_LAMBDA {
        if constexpr (!std::is_null_pointer_v<Sums>) {
          (*sums)[vector] = hn::MulAdd(value, taps[row][column][vector], (*sums)[vector]);
        }
      };
      add(left, 2);
      add(centre, 1);
      add(right, 0);
    });
  }

  /// One row of outputs, from the `Taps` input rows from `FirstTap` on that lie inside the image.
  template <size_t FirstTap, size_t Taps>
  INGOT_INLINE void filter_row(const float* const (&rows)[3], size_t x_step, const Window3x3& window, T* y,
                               size_t y_step) const {
    size_t offset = 0;
    const size_t end = window.width * x_step;
    const auto next_column = [&](auto left, auto centre, auto right) INGOT_INLINE_LAMBDA {
      add_column<FirstTap, Taps>(rows, offset, left, centre, right);
      offset += x_step;
    };
    Pixel current = bias;
    Pixel following = bias;
    if (window.stride == 1) {
      next_column(nullptr, &current, &following);
      for (; offset != end; y += y_step) {
        Pixel after = bias;
        next_column(&current, &following, &after);
        store(current, y);
        current = following;
        following = after;
      }
      return store(current, y);
    }
    if (window.pad_left == 0) next_column(nullptr, nullptr, &current);
    for (; offset + x_step < end; y += y_step) {
      following = bias;
      next_column(nullptr, &current, nullptr);
      next_column(&current, nullptr, &following);
      store(current, y);
      current = following;
    }
    if (offset == end) return;
    next_column(nullptr, &current, nullptr);
    store(current, y);
  }
};

template <size_t Vectors, class T, class Access>
INGOT_NOINLINE void depthwise3x3_channels(GridView<const float> x, const Window3x3 window, const PackedMatrix& weights,
                                          Bounds bounds, size_t first_row, GridView<T> y, size_t channel,
                                          Access access) {
  const Depthwise3x3<T, Vectors, Access> filter(weights, channel, bounds, access);
  const size_t held = x.extent(0);
  const auto wrap = [&](size_t slot) INGOT_INLINE_LAMBDA { return slot >= held ? slot % held : slot; };
  size_t centre = first_row * window.stride + 1 - window.pad_top;
  size_t slot = wrap(centre);
  for (size_t row = 0; row < y.extent(0); ++row, centre += window.stride, slot = wrap(slot + window.stride)) {
    const auto input = [&](size_t at) INGOT_INLINE_LAMBDA { return x.data() + at * x.stride(0) + channel; };
    const float* const rows[3] = {input((slot == 0 ? held : slot) - 1), input(slot), input(wrap(slot + 1))};
    const auto run = [&](auto first_tap, auto taps) INGOT_INLINE_LAMBDA {
      filter.template filter_row<first_tap, taps>(rows, x.stride(1), window, y.data() + row * y.stride(0) + channel,
                                                  y.stride(1));
    };
    const bool has_below = centre + 1 < window.height;
    if (centre > 0) {
      has_below ? run(Constant<0>(), Constant<3>()) : run(Constant<0>(), Constant<2>());
    } else {
      has_below ? run(Constant<1>(), Constant<2>()) : run(Constant<1>(), Constant<1>());
    }
  }
}

template <class T>
void depthwise3x3(GridView<const float> x, const Window3x3& window, const PackedMatrix& weights, Bounds bounds,
                  size_t first_row, GridView<T> y) {
  size_t first = 0;
  if constexpr (registers >= 32) {
    for (; first + 2 * lanes <= y.extent(2); first += 2 * lanes) {
      depthwise3x3_channels<2>(x, window, weights, bounds, first_row, y, first, WholeVector());
    }
  }
  for_each_vector(y.extent(2) - first, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    depthwise3x3_channels<1>(x, window, weights, bounds, first_row, y, first + at, access);
  });
}
