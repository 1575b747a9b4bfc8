/// A few consecutive queries on their way through the keys, with the running softmax of Milakov and Gimelshein (2018).
template <class T>
class QueryBlock {
 public:
  QueryBlock(const AttentionInput<T>& input, Range rows)
      : input_(input), rows_(rows.size()), first_(input.length - input.queries.extent(0) + rows.begin) {
    for (size_t row = 0; row < rows_; ++row) {
      const VectorView<const float> query = input.queries[rows.begin + row];
      prepare(query, input.relative.content_bias, content_queries_[row]);
      if (is_relative()) prepare(query, input.relative.position_bias, position_queries_[row]);
      visible_[row] = input.mask.visible(first_ + row, input.length);
      largest_[row] = std::numeric_limits<float>::lowest();
      totals_[row] = 0;
      std::fill_n(sums_[row], input.memory.value_stride(), 0.F);
    }
  }

  void run(MatrixView<float> y) {
    // Tiles begin at fixed slots, so that a query's arithmetic is the same in any block.
    const size_t capacity = input_.memory.capacity;
    const size_t end = visible_[rows_ - 1].end;
    for (size_t position = visible_[0].begin; position < end;) {
      const size_t slot = position % capacity;
      const size_t count = std::min({end - position, tile_keys - slot % tile_keys, capacity - slot});
      visit({position, position + count}, slot);
      position += count;
    }
    for (size_t row = 0; row < rows_; ++row) scale(sums_[row], 1 / totals_[row], y[row].data());
  }

 private:
  static constexpr size_t tile_keys = 128;
  static constexpr size_t score_stride = tile_keys + 2 * panel_width;
  using Queries = float[max_query_rows][max_head_size];
  using Scores = float[max_query_rows][score_stride];

  [[nodiscard]] bool is_relative() const { return input_.relative.table.data != nullptr; }

  void prepare(VectorView<const float> query, const float* bias, float* to) const {
    const Floats gain = splat(1 / std::sqrt(static_cast<float>(query.size())));
    for_each_vector(query.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats offset = bias == nullptr ? splat(0) : access.load(bias + at);
      WholeVector::store((access.load(query.data() + at) + offset) * gain, to + at);
    });
  }

  void scale(const float* from, float gain, float* to) const {
    for_each_vector(input_.memory.head_size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      access.store(access.load(from + at) * splat(gain), to + at);
    });
  }

  /// Of the panel that holds a position's key, `beyond` elements on. It is only fetched, and need not exist.
  static std::uintptr_t address_of(const auto& keys, size_t position, size_t beyond = 0) {
    return reinterpret_cast<std::uintptr_t>(&keys.key(position % keys.capacity / panel_width * panel_width, 0)) +
           beyond * sizeof(T);
  }

  /// Scores the panels that hold `slots`, and returns the column of the first slot.
  size_t score(const Queries& queries, const auto& keys, Range slots, Scores& scores, std::uintptr_t ahead) const {
    const size_t column = slots.begin % panel_width;
    multiply_cached<T>({.x = queries[0],
                        .x_stride = max_head_size,
                        .steps = keys.head_size,
                        .panels = &keys.key(slots.begin - column, 0),
                        .step_stride = panel_width,
                        .panel_stride = keys.head_size * panel_width,
                        .adds = false,
                        .y = scores[0],
                        .y_stride = score_stride,
                        .ahead = ahead},
                       rows_, divide_up(column + slots.size(), panel_width));
    return column;
  }

  /// The part of `keys` that a row sees, counted from their start.
  [[nodiscard]] Range seen(size_t row, Range keys) const {
    return {std::clamp(visible_[row].begin, keys.begin, keys.end) - keys.begin,
            std::clamp(visible_[row].end, keys.begin, keys.end) - keys.begin};
  }

  /// Each row needs a run of the table that starts one entry before that of the row above.
  void add_relative_scores(Range keys, size_t column) {
    const RelativeKeys<T>& relative = input_.relative;
    const auto entry = [&](size_t row, size_t key) { return relative.farthest + keys.begin + key - (first_ + row); };
    Range entries{dynamic_extent, 0};
    for (size_t row = 0; row < rows_; ++row) {
      const Range mine = seen(row, keys);
      if (mine.empty()) continue;
      INGOT_ASSERT(entry(row, mine.begin) < relative.table.capacity && entry(row, mine.end) <= relative.table.capacity,
                   "attention: a distance lies outside the table of relative positions");
      entries = {std::min(entries.begin, entry(row, mine.begin)), std::max(entries.end, entry(row, mine.end))};
    }
    alignas(alignment) Scores terms;
    const auto next_head =
        address_of(relative.table, entries.begin, relative.table.capacity * relative.table.head_size);
    const size_t first_term = score(position_queries_, relative.table, entries, terms, next_head);
    for (size_t row = 0; row < rows_; ++row) {
      const Range mine = seen(row, keys);
      if (mine.empty()) continue;
      const float* const from = terms[row] + first_term + (entry(row, mine.begin) - entries.begin);
      float* const to = scores_[row] + column + mine.begin;
      for_each_vector(mine.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
        access.store(access.load(to + at) + access.load(from + at), to + at);
      });
    }
  }

  /// Turns scores into weights below the row's largest score so far, and brings earlier sums to that scale.
  void weigh(size_t row, float* scores, size_t count) {
    const Floats largest = largest_of(scores, count, largest_[row]);
    if (totals_[row] != 0) {
      const float decay = hn::GetLane(exp(splat(largest_[row]) - largest));
      scale(sums_[row], decay, sums_[row]);
      totals_[row] *= decay;
    }
    totals_[row] += hn::GetLane(exponentiate(scores, count, largest, scores));
    largest_[row] = hn::GetLane(largest);
  }

  void visit(Range keys, size_t slot) {
    const KeyValues<T>& memory = input_.memory;
    const T* const values = memory.values() + slot * memory.value_stride();
    // After its last keys, a layer goes on with the head that lies behind this one.
    const bool is_last = keys.end == visible_[rows_ - 1].end;
    const auto ahead = is_last ? address_of(memory, visible_[0].begin, memory.size()) : address_of(memory, keys.end);
    const size_t column =
        score(content_queries_, memory, {slot, slot + keys.size()}, scores_, reinterpret_cast<std::uintptr_t>(values));
    if (is_relative()) add_relative_scores(keys, column);
    for (size_t row = 0; row < rows_; ++row) {
      const Range mine = seen(row, keys);
      float* const scores = scores_[row] + column;
      if (!mine.empty()) weigh(row, scores + mine.begin, mine.size());
      std::fill(scores, scores + mine.begin, 0.F);
      std::fill(scores + mine.end, scores + keys.size(), 0.F);
    }
    multiply_cached<T>({.x = scores_[0] + column,
                        .x_stride = score_stride,
                        .steps = keys.size(),
                        .panels = values,
                        .step_stride = memory.value_stride(),
                        .panel_stride = panel_width,
                        .adds = true,
                        .y = sums_[0],
                        .y_stride = max_head_size,
                        .ahead = ahead},
                       rows_, memory.value_stride() / panel_width);
  }

  alignas(alignment) Queries content_queries_;
  Queries position_queries_;
  Queries sums_;
  Scores scores_;
  const AttentionInput<T>& input_;
  size_t rows_;
  size_t first_;  ///< The position of the first query.
  Range visible_[max_query_rows];
  float largest_[max_query_rows];
  float totals_[max_query_rows];
};

template <class T>
INGOT_NOINLINE void attention(const AttentionInput<T>& input, MatrixView<float> y) {
  const size_t blocks = divide_up(y.extent(0), max_query_rows);
  for (size_t block = 0; block < blocks; ++block) {
    const Range rows = Range{0, y.extent(0)}.part(block, blocks);
    QueryBlock<T>(input, rows).run(y.rows(rows));
  }
}
