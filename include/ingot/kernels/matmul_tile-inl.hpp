// The micro-kernel of every matmul: a tile of rows by panels, summed in registers.

/// All that a column of tiles needs. Strides count elements.
template <Precision P>
struct TileColumn {
  const ActivationOf<P>* x;
  size_t x_stride;
  size_t taps;
  size_t tap_stride;
  size_t steps_per_tap;
  float scale;
  const float* row_scales;
  int centre;
  size_t triples;  ///< Steps are paired in this many threes, which come before those of the taps.
  const std::int32_t* row_pairs;

  const std::byte* weights;
  size_t panel_bytes;
  const float* weight_scales;
  const std::int32_t* weight_sums;  ///< With `triples`, the pair products of the weights.
  const float* bias;

  /// Weights that are needed later. A little is fetched at each step, so that memory works while all tiles compute, and
  /// in the order of their addresses, which memory serves a tenth faster than a stream for each panel.
  std::uintptr_t ahead;
  size_t ahead_step;

  bool clamps;
  float ceiling;
  const float* residual;
  size_t residual_stride;
  float gain;
  float* y;
  size_t y_stride;
};

template <Precision P, size_t Rows, size_t Panels>
struct Tile {
  static constexpr size_t vectors = Panels * vectors_per_panel;
  static constexpr int offset_in_sums = P == Precision::int8 ? int8_offset_in_sums : int8_activation_offset;
  using Sum = std::conditional_t<P == Precision::f32, Floats, Ints>;
  using Word = hn::TFromV<Sum>;
  static constexpr hn::DFromV<Sum> words{};
  static constexpr size_t size = Rows * vectors;

  Sum sums[size];  ///< Row by row.

  INGOT_INLINE static Floats bias(const TileColumn<P>& column, size_t vector) {
    return column.bias == nullptr ? splat(0) : WholeVector::load(column.bias + vector * lanes);
  }

  INGOT_INLINE void start(const TileColumn<P>& column) {
    INGOT_UNROLL_FOR(vector, vectors) {
      Sum first = hn::Zero(words);
      if constexpr (P == Precision::f32) {
        first = bias(column, vector);
      } else if constexpr (takes_bytes(P)) {
        first = hn::LoadU(ints, column.weight_sums + vector * lanes) * hn::Set(ints, column.centre - offset_in_sums);
      }
      INGOT_UNROLL_FOR(row, Rows) sums[row * vectors + vector] = first;
    }
    if constexpr (pairs_steps<P>) {
      if (column.triples == 0) return;
      INGOT_UNROLL_FOR(i, size) {
        sums[i] = hn::Neg(hn::LoadU(ints, column.weight_sums + i % vectors * lanes)) -
                  hn::Set(ints, column.row_pairs[i / vectors]);
      }
    }
  }

  INGOT_INLINE static Sum multiply_add(Sum sum, Word activations, Sum weights) {
    if constexpr (P == Precision::f32) return add_scaled(sum, activations, weights);
    if constexpr (P == Precision::int16) return dot_int16(sum, hn::Set(ints, activations), weights);
    if constexpr (P == Precision::int8 && has_byte_dot && size < 4) {
      // So few sums would each wait for the product before, and an addition is quicker.
      return sum + dot_int8(hn::Zero(ints), activations, weights);
    }
    if constexpr (P == Precision::int8) return dot_int8(sum, activations, weights);
    if constexpr (P == Precision::int4) return dot_int7(sum, activations, weights);
  }

  INGOT_INLINE static Sum load_weights(const std::byte* weights, size_t panel_bytes, size_t vector) {
    const auto* panel = reinterpret_cast<const Word*>(weights + vector / vectors_per_panel * panel_bytes);
    return hn::LoadU(words, panel + vector % vectors_per_panel * lanes);
  }

  INGOT_INLINE static Word load_word(const ActivationOf<P>* x) {
    Word word;
    std::memcpy(&word, x, sizeof word);
    return word;
  }

  /// One word of each row against one step of each panel; a step of `int4` lasts for two words.
  template <size_t Half>
  INGOT_INLINE void step(const ActivationOf<P>* x, size_t x_stride, const std::byte* weights, size_t panel_bytes) {
    Sum loaded[vectors];
    INGOT_UNROLL_FOR(vector, vectors) {
      loaded[vector] = load_weights(weights, panel_bytes, vector);
      if constexpr (P == Precision::int4) loaded[vector] = look_up_halves<Half>(loaded[vector], int4_levels.data());
    }
    INGOT_UNROLL_FOR(row, Rows) {
      const Word activations = load_word(x + row * x_stride);
      if constexpr (reloads_weights<P>) weights = opaque(weights);
      INGOT_UNROLL_FOR(vector, vectors) {
        if constexpr (reloads_weights<P>) loaded[vector] = load_weights(weights, panel_bytes, vector);
        sums[row * vectors + vector] = multiply_add(sums[row * vectors + vector], activations, loaded[vector]);
      }
    }
  }

  /// Two steps in one multiplication, which also adds their pair products.
  INGOT_INLINE void paired_steps(const ActivationOf<P>* x, size_t x_stride, const std::byte* weights,
                                 size_t panel_bytes) {
    Sum u[vectors];
    Sum v[vectors];
    const ActivationOf<P>* const second = opaque(x + weights_per_word(P));
    INGOT_UNROLL_FOR(vector, vectors) {
      u[vector] = load_weights(weights, panel_bytes, vector);
      v[vector] = load_weights(weights + MatrixFormat::step_bytes, panel_bytes, vector);
    }
    INGOT_UNROLL_FOR(row, Rows) {
      const Sum a = hn::Set(ints, load_word(x + row * x_stride));
      const Sum b = hn::Set(ints, load_word(second + row * x_stride));
      INGOT_UNROLL_FOR(vector, vectors) {
        Sum& sum = sums[row * vectors + vector];
        sum = dot_int16(sum, add_int16(a, v[vector]), add_int16(b, u[vector]));
      }
    }
  }

  INGOT_INLINE static void fetch(std::uintptr_t& ahead, size_t distance) {
    INGOT_UNROLL_FOR(panel, Panels) prefetch(ahead + panel * distance);
    ahead += Panels * distance;
  }

  INGOT_INLINE void accumulate(TileColumn<P>& column) {
    constexpr size_t step_bytes = MatrixFormat::step_bytes;
    const size_t x_stride = column.x_stride;
    const size_t panel_bytes = column.panel_bytes;
    const size_t ahead_step = column.ahead_step;
    std::uintptr_t ahead = column.ahead;
    const std::byte* weights = column.weights;
    const ActivationOf<P>* first = column.x;
    if constexpr (pairs_steps<P>) {
      for (const std::byte* const end = weights + column.triples * 3 * step_bytes; weights != end;) {
        fetch(ahead, 3 * ahead_step);
        paired_steps(first, x_stride, weights, panel_bytes);
        step<0>(opaque(first + 2 * weights_per_word(P)), x_stride, weights + 2 * step_bytes, panel_bytes);
        first += 3 * weights_per_word(P);
        weights += 3 * step_bytes;
      }
    }
    for (size_t tap = 0; tap < column.taps; ++tap) {
      const ActivationOf<P>* x = first + tap * column.tap_stride;
      const std::byte* const end = weights + column.steps_per_tap * step_bytes;
      do {
        fetch(ahead, ahead_step);
        step<0>(x, x_stride, weights, panel_bytes);
        if constexpr (P == Precision::int4) step<1>(x + sizeof(Word), x_stride, weights, panel_bytes);
        x += weights_per_word(P);
        weights += step_bytes;
      } while (weights != end);
    }
    column.ahead = ahead;
  }

  INGOT_INLINE void dequantize(const TileColumn<P>& column, Floats (&results)[size]) const {
    if constexpr (P == Precision::f32) {
      INGOT_UNROLL_FOR(i, size) results[i] = sums[i];
    } else {
      INGOT_UNROLL_FOR(i, size) results[i] = hn::ConvertTo(floats, sums[i]);
      if (column.row_scales != nullptr) {
        INGOT_UNROLL_FOR(i, size) results[i] = results[i] * splat(column.row_scales[i / vectors]);
      }
      INGOT_UNROLL_FOR(vector, vectors) {
        const Floats scale = WholeVector::load(column.weight_scales + vector * lanes) * splat(column.scale);
        const Floats offset = bias(column, vector);
        INGOT_UNROLL_FOR(row, Rows) {
          results[row * vectors + vector] = hn::MulAdd(results[row * vectors + vector], scale, offset);
        }
      }
    }
  }

  INGOT_INLINE void finish(const TileColumn<P>& column) const {
    Floats results[size];
    dequantize(column, results);
    if (column.clamps) {
      const Floats ceiling = splat(column.ceiling);
      INGOT_UNROLL_FOR(i, size) results[i] = clamp(results[i], splat(0), ceiling);
    }
    if (const float* const residual = column.residual; residual != nullptr) {
      const size_t stride = column.residual_stride;
      const Floats gain = splat(column.gain);
      INGOT_UNROLL_FOR(i, size) {
        results[i] =
            hn::MulAdd(results[i], gain, WholeVector::load(residual + i / vectors * stride + i % vectors * lanes));
      }
    }
    float* const y = column.y;
    const size_t stride = column.y_stride;
    INGOT_UNROLL_FOR(i, size) WholeVector::store(results[i], y + i / vectors * stride + i % vectors * lanes);
  }

  /// Computes `count` tiles, one below the other, and moves `column` past them.
  INGOT_NOINLINE static void run(TileColumn<P>& column, size_t count) {
    for (; count != 0; --count) {
      Tile tile;
      tile.start(column);
      tile.accumulate(column);
      tile.finish(column);
      column.x += Rows * column.x_stride;
      column.y += Rows * column.y_stride;
      column.residual += Rows * column.residual_stride;
      if (column.row_scales != nullptr) column.row_scales += Rows;
      if (pairs_steps<P> && column.triples != 0) column.row_pairs += Rows;
    }
  }
};
