// Covers a product with tiles.

/// Computes the next `rows` rows of a column, in tiles of near-equal height: a low tile cannot keep the CPU busy.
template <Precision P>
void multiply_rows(TileColumn<P>& column, size_t panels, size_t rows) {
  const auto run = [&](size_t height, size_t count) INGOT_INLINE_LAMBDA {
    with_constant<max_tile_rows<P>>(height, [&](auto high) INGOT_INLINE_LAMBDA {
      constexpr size_t widest = std::max(usual_tile_panels<P>, tile_panels<P>(decltype(high)::value));
      with_constant<widest>(
          panels, [&](auto width) INGOT_INLINE_LAMBDA { Tile<P, decltype(high)::value, width>::run(column, count); });
    });
  };
  const size_t tiles = divide_up(rows, max_tile_rows<P>);
  const size_t height = tiles == 1 ? rows : rows / tiles;  // A division shows beside a single tile.
  const size_t spare = rows - height * tiles;
  for (const bool taller : {true, false}) {
    const size_t count = taller ? spare : tiles - spare;
    if (count != 0) run(height + (taller ? 1 : 0), count);
  }
}

/// The scales and sums of the next column lie far from its weights, and a tile would wait for them.
INGOT_INLINE void fetch_next_scales(const PackedMatrix& weights) {
  const size_t width = weights.format.panels() * panel_width;
  for (size_t output = width; output < 2 * width; output += panel_width) {
    prefetch(address_of(weights.scales) + output * sizeof(float));
    prefetch(address_of(weights.sums) + output * sizeof(std::int32_t));
  }
}

/// Makes a column pair its steps. `weight_pairs` is room for the products that this takes from the weights.
template <Precision P>
void pair_steps(TileColumn<P>& column, size_t panels, std::int32_t* weight_pairs) {
  static_assert(vectors_per_panel == 1 || !pairs_steps<P>);
  column.triples = column.steps_per_tap / 3;
  column.steps_per_tap %= 3;
  column.taps = column.steps_per_tap == 0 ? 0 : 1;
  column.weight_sums = weight_pairs;
  for (size_t panel = 0; panel < panels; ++panel) {
    const auto* words = reinterpret_cast<const std::int32_t*>(column.weights + panel * column.panel_bytes);
    Ints sum = hn::Zero(ints);
    for (size_t triple = 0; triple < column.triples; ++triple, words += 3 * lanes) {
      // Apart from the product, so that the next need not wait for it.
      sum = sum + dot_int16(hn::Zero(ints), hn::LoadU(ints, words), hn::LoadU(ints, words + lanes));
    }
    hn::StoreU(sum, ints, weight_pairs + panel * lanes);
  }
}

/// Computes `y`, whose width is that of one tile or a little less.
template <Precision P>
void multiply_column(const MatmulInput<P>& x, const PackedMatrix& weights, const Epilogue& epilogue,
                     MatrixView<float> y) {
  const size_t rows = y.extent(0);
  const size_t panels = weights.format.panels();
  const size_t panel_bytes = weights.format.panel_bytes();
  const size_t tiles = divide_up(rows, max_tile_rows<P>);
  const Activation activation = epilogue.activation;
  const bool clamps = activation == Activation::relu || activation == Activation::relu6;
  // A lone panel is read once and in order, so a short lead will do, which stays in the first-level cache.
  constexpr size_t short_lead = 8192;
  const size_t lead = panels == 1 && tiles == 1 ? short_lead : panels * panel_bytes;
  TileColumn<P> column{
      .x = x.rows.data(),
      .x_stride = x.rows.stride(0),
      .taps = x.taps,
      .tap_stride = x.tap_stride,
      .steps_per_tap = x.rows.extent(1) / weights_per_word(P),
      .scale = x.scale,
      .row_scales = x.row_scales,
      .centre = x.centre,
      .triples = 0,
      .row_pairs = x.pair_products,
      .weights = weights.panels,
      .panel_bytes = panel_bytes,
      .weight_scales = weights.scales,
      .weight_sums = weights.sums,
      .bias = weights.bias,
      .ahead = address_of(weights.panels) + lead,
      .ahead_step = divide_up(MatrixFormat::step_bytes, tiles),
      .clamps = clamps,
      .ceiling = activation == Activation::relu6 ? 6 : std::numeric_limits<float>::max(),
      .residual = epilogue.residual.data(),
      .residual_stride = epilogue.residual.stride(0),
      .gain = epilogue.gain,
      .y = y.data(),
      .y_stride = y.stride(0),
  };
  [[maybe_unused]] std::int32_t weight_pairs[max_tile_panels * panel_width];
  if constexpr (pairs_steps<P>) {
    if (x.pair_products != nullptr && x.taps == 1) pair_steps(column, panels, weight_pairs);
  }
  if constexpr (takes_bytes(P)) fetch_next_scales(weights);
  if ((clamps || activation == Activation::none) && y.extent(1) % panel_width == 0) {
    return multiply_rows(column, panels, rows);
  }

  // A smooth activation or a partial panel passes through the stack, so that no tile is compiled twice.
  constexpr size_t staged_rows = 4 * max_tile_rows<P>;
  constexpr size_t staged_width = max_tile_panels * panel_width;
  alignas(alignment) float staged[staged_rows * staged_width];
  column.clamps = false;
  column.residual = nullptr;
  column.residual_stride = 0;
  column.y_stride = staged_width;
  const size_t passes = divide_up(rows, staged_rows);
  for (size_t pass = 0; pass < passes; ++pass) {
    const Range part = passes == 1 ? Range{0, rows} : Range{0, rows}.part(pass, passes);
    const Range channels{0, y.extent(1)};
    column.y = staged;
    multiply_rows(column, panels, part.size());
    ingot::activate(Frames<staged_width>(staged, part.size()).channels(channels), epilogue.part(part, channels),
                    y.rows(part));
  }
}

template <Precision P>
INGOT_NOINLINE void matmul(const MatmulInput<P>& x, const PackedMatrix& weights, const Epilogue& epilogue,
                           MatrixView<float> y) {
  // Each column of tiles reads all rows of a block, which should therefore stay in the second-level cache.
  constexpr size_t block_bytes = size_t{256} << 10U;
  constexpr size_t least_block_rows = 64;
  constexpr size_t most_block_rows = 1024;
  const size_t row_bytes = std::min(x.rows.stride(0), x.taps * x.rows.extent(1)) * sizeof(ActivationOf<P>);
  const size_t blocks =
      divide_up(y.extent(0), std::clamp(block_bytes / (row_bytes + 1), least_block_rows, most_block_rows));
  const size_t widest = tile_panels<P>(y.extent(0)) * panel_width;
  for (size_t block = 0; block < blocks; ++block) {
    const Range rows = Range{0, y.extent(0)}.part(block, blocks);
    MatmulInput<P> input = x.part(rows);
    [[maybe_unused]] std::int32_t row_pairs[pairs_steps<P> ? most_block_rows : 1];
    if constexpr (pairs_steps<P>) {
      if (x.pair_products == nullptr && x.taps == 1 && gains_by_pairing(rows.size(), weights.format)) {
        pair_products(input.rows, row_pairs);
        input.pair_products = row_pairs;
      }
    }
    for (Range outputs; outputs.end < y.extent(1);) {
      // The last two columns share what is left, since a narrow tile is slow.
      const size_t left = y.extent(1) - outputs.end;
      const size_t width = left <= widest ? left : std::min(widest, round_up(divide_up(left, 2), panel_width));
      outputs = {outputs.end, outputs.end + width};
      multiply_column(input, weights.outputs(outputs), epilogue.part(rows, outputs), y.rows(rows).channels(outputs));
    }
  }
}
