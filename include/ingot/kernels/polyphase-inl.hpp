/// Adds halves, and so gives the same bits when the lanes are rotated, as a shifted filter's products are.
template <class Vector>
INGOT_INLINE float sum_of_halves(Vector v) {
  const hn::Half<hn::DFromV<Vector>> half;
  if constexpr (hn::MaxLanes(hn::DFromV<Vector>()) == 1) {
    return hn::GetLane(v);
  } else {
    return sum_of_halves(hn::LowerHalf(half, v) + hn::UpperHalf(half, v));
  }
}

/// Calls `emit(run, filter, value)` with the inner product of each filter and each of some runs, `stride` apart.
template <size_t Runs, size_t Filters, class Emit>
INGOT_INLINE void inner_products(const float* x, size_t stride, const float* const (&filters)[Filters], size_t size,
                                 const Emit& emit) {
  Floats sums[Runs * Filters];
  INGOT_UNROLL_FOR(sum, Runs * Filters) sums[sum] = splat(0);
  for (size_t at = 0; at < size; at += lanes) {
    Floats samples[Runs];
    INGOT_UNROLL_FOR(run, Runs) samples[run] = WholeVector::load(x + run * stride + at);
    INGOT_UNROLL_FOR(filter, Filters) {
      const Floats taps = WholeVector::load(filters[filter] + at);
      INGOT_UNROLL_FOR(run, Runs)
      sums[run * Filters + filter] = hn::MulAdd(samples[run], taps, sums[run * Filters + filter]);
    }
  }
  INGOT_UNROLL_FOR(sum, Runs * Filters) emit(sum / Filters, sum % Filters, sum_of_halves(sums[sum]));
}

/// With a filter for each fraction. Neighbouring outputs share their samples, since their filters are shifted into the
/// margins, and outputs a period apart share their filter.
INGOT_NOINLINE inline void filter_on_rows(const float* x, MatrixView<const float> filters, SampleTimes times,
                                          VectorView<float> y) {
  constexpr size_t group = SampleTimes::neighbours;
  constexpr size_t runs = (registers - 1) / (group + 1);
  const size_t margin = times.margin();
  const size_t period = std::lcm(times.denominator, group);
  const size_t stride = period * times.step / times.denominator;
  for (size_t first = 0; first < std::min(period, y.size()); first += group) {
    const size_t start = times[first] / times.denominator;
    const float* shifted[group];
    size_t shift = 0;
    INGOT_UNROLL_FOR(member, group) {
      const std::uint64_t time = times[first + member];
      shift = time / times.denominator - start;
      shifted[member] = filters[time % times.denominator].data() + margin - shift;
    }
    const size_t size = filters.extent(1) - 2 * margin + shift;
    const float* samples = x + start;
    size_t at = first;
    for (; at + (runs - 1) * period + group <= y.size(); at += runs * period, samples += runs * stride) {
      inner_products<runs>(samples, stride, shifted, size,
                           [&](size_t run, size_t member, float value)
                               INGOT_INLINE_LAMBDA { y.data()[at + run * period + member] = value; });
    }
    for (; at < y.size(); at += period, samples += stride) {
      inner_products<1>(samples, 0, shifted, size, [&](size_t /*run*/, size_t member, float value) INGOT_INLINE_LAMBDA {
        if (at + member < y.size()) y[at + member] = value;
      });
    }
  }
}

INGOT_NOINLINE inline void filter_between_rows(const float* x, MatrixView<const float> filters, SampleTimes times,
                                               VectorView<float> y) {
  const size_t margin = times.margin();
  for (size_t i = 0; i < y.size(); ++i) {
    const std::uint64_t phase = times[i] % times.denominator * (filters.extent(0) - 1);
    const float* const before = filters[phase / times.denominator].data() + margin;
    const float* const both[] = {before, before + filters.stride(0)};
    float values[2];
    inner_products<1>(x + times[i] / times.denominator, 0, both, filters.extent(1) - 2 * margin,
                      [&](size_t /*run*/, size_t filter, float value) INGOT_INLINE_LAMBDA { values[filter] = value; });
    const float share = static_cast<float>(phase % times.denominator) / static_cast<float>(times.denominator);
    y[i] = values[0] + (values[1] - values[0]) * share;
  }
}
