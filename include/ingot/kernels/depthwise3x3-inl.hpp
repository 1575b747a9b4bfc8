/// The 3x3 filters of `Vectors` vectors of channels, held in registers while they slide along rows.
template <class T, size_t Vectors, class Access>
struct Depthwise3x3 {
  using Pixel = std::array<Floats, Vectors>;

  Access access;
  Floats taps[3][3][Vectors];
  Pixel bias;
  Floats low;
  Floats high;

  INGOT_INLINE Depthwise3x3(const PackedMatrix& weights, size_t channel, Bounds bounds,
                            const std::array<float, 3>& row_gains, Access lanes_used)
      : access(lanes_used) {
    // Integer outputs get their scale from the filter, and their rounding from the bias.
    constexpr bool integer = std::is_integral_v<T>;
    float ceiling = bounds.high;
    if constexpr (integer) ceiling = bounds.levels == 0 ? unsigned_limit<T> : bounds.levels;
    const float gain = integer ? ceiling / bounds.high : 1;
    low = splat(bounds.low);
    high = splat(ceiling);
    INGOT_UNROLL_FOR(vector, Vectors) {
      const size_t first = channel + vector * lanes;
      const float* const filter =
          reinterpret_cast<const float*>(weights.panels) + first / panel_width * 9 * panel_width + first % panel_width;
      INGOT_UNROLL_FOR(tap, 9) {
        taps[tap / 3][tap % 3][vector] =
            WholeVector::load(filter + tap * panel_width) * splat(gain * row_gains[tap / 3]);
      }
      const Floats offset = weights.bias == nullptr ? splat(0) : WholeVector::load(weights.bias + first);
      bias[vector] = hn::MulAdd(offset, splat(gain), splat(integer ? 0.5F : 0));
    }
  }

  INGOT_INLINE void store(const Pixel& sums, T* y) const {
    if constexpr (std::is_floating_point_v<T>) {
      INGOT_UNROLL_FOR(vector, Vectors) access.store(clamp(sums[vector], low, high), y + vector * lanes);
    } else {
      // Narrowing to an unsigned type is the clamp at zero.
      const auto whole = [&](Floats sum) INGOT_INLINE_LAMBDA { return hn::ConvertInRangeTo(ints, hn::Min(sum, high)); };
      const auto narrow = [&]<class To>(To) INGOT_INLINE_LAMBDA {
        if constexpr (Vectors == 2) {
          return hn::OrderedDemote2To(hn::ScalableTag<To>(), whole(sums[0]), whole(sums[1]));
        } else {
          return hn::DemoteTo(hn::Rebind<To, decltype(ints)>(), whole(sums[0]));
        }
      };
      if constexpr (sizeof(T) == 2) {
        access.store(narrow(std::uint16_t{}), reinterpret_cast<std::uint16_t*>(y));
      } else {
        const auto shorts = narrow(std::int16_t{});
        const hn::Rebind<T, hn::DFromV<decltype(narrow(std::int16_t{}))>> bytes;
        access.store(hn::DemoteTo(bytes, shorts) ^ hn::Set(bytes, 128 - int8_activation_offset), y);
      }
    }
  }

  /// Reads one column of the input once, and adds it to each output that it is under: `left` gets it as its right
  /// neighbour, `centre` as its own column, `right` as its left neighbour. Any of them may be null.
  INGOT_INLINE void add_column(const float* const (&rows)[3], size_t offset, Pixel* left, Pixel* centre,
                               Pixel* right) const {
    INGOT_UNROLL_FOR(row, 3) {
      INGOT_UNROLL_FOR(vector, Vectors) {
        const Floats value = access.load(rows[row] + offset + vector * lanes);
        if (left != nullptr) (*left)[vector] = hn::MulAdd(value, taps[row][2][vector], (*left)[vector]);
        if (centre != nullptr) (*centre)[vector] = hn::MulAdd(value, taps[row][1][vector], (*centre)[vector]);
        if (right != nullptr) (*right)[vector] = hn::MulAdd(value, taps[row][0][vector], (*right)[vector]);
      }
    }
  }

  /// One row of outputs.
  INGOT_INLINE void filter_row(const float* const (&rows)[3], size_t x_step, const Window3x3& window, T* y,
                               size_t y_step) const {
    size_t offset = 0;
    const size_t end = window.width * x_step;
    const auto next_column = [&](Pixel* left, Pixel* centre, Pixel* right) INGOT_INLINE_LAMBDA {
      add_column(rows, offset, left, centre, right);
      offset += x_step;
    };
    Pixel current = bias;
    Pixel following = bias;
    if (window.stride == 1) {
      next_column(nullptr, &current, &following);
      while (offset != end) {
        Pixel after = bias;
        next_column(&current, &following, &after);
        store(current, y);
        y += y_step;
        current = following;
        following = after;
      }
      return store(current, y);
    }
    if (window.pad_left == 0) next_column(nullptr, nullptr, &current);
    while (offset + x_step < end) {
      following = bias;
      next_column(nullptr, &current, nullptr);
      next_column(&current, nullptr, &following);
      store(current, y);
      y += y_step;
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
  const size_t held = x.extent(0);
  const auto wrap = [&](size_t slot) INGOT_INLINE_LAMBDA { return slot >= held ? slot % held : slot; };
  const auto input = [&](size_t slot) INGOT_INLINE_LAMBDA { return x.data() + slot * x.stride(0) + channel; };
  size_t centre = first_row * window.stride + 1 - window.pad_top;
  size_t slot = wrap(centre);
  for (size_t row = 0; row < y.extent(0);) {
    // A row outside the image is the centre row again, under taps of zero.
    const bool above = centre > 0;
    const bool below = centre + 1 < window.height;
    const Depthwise3x3<T, Vectors, Access> filter(weights, channel, bounds, {above ? 1.F : 0, 1, below ? 1.F : 0},
                                                  access);
    do {
      const float* const rows[3] = {input(above ? (slot == 0 ? held : slot) - 1 : slot), input(slot),
                                    input(below ? wrap(slot + 1) : slot)};
      filter.filter_row(rows, x.stride(1), window, y.data() + row * y.stride(0) + channel, y.stride(1));
      centre += window.stride;
      slot = wrap(slot + window.stride);
    } while (++row < y.extent(0) && above && centre + 1 < window.height);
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
