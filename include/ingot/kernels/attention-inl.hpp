/// A few consecutive queries on their way through the keys.
template <class T>
class QueryBlock {
 public:
  QueryBlock(const AttentionInput<T>& input, Range rows)
      : input_(input), rows_(rows.size()), first_(input.length - input.queries.extent(0) + rows.begin) {
    for (size_t row = 0; row < rows_; ++row) {
      const float* const query = input.queries[rows.begin + row].data();
      prepare(query, input.relative.content_bias, content_queries_, row);
      if (is_relative()) prepare(query, input.relative.position_bias, position_queries_, row);
      visible_[row] = input.mask.visible(first_ + row, input.length);
      softmax_[row].start();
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
    for (size_t row = 0; row < rows_; ++row) {
      const Floats gain = splat(1) / softmax_[row].total();
      float* const to = y[row].data();
      for_each_vector(y.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
        access.store(WholeVector::load(sums_[row] + at) * gain, to + at);
      });
    }
  }

 private:
  static constexpr bool has_scales = KeyValues<T>::has_scales;
  static constexpr size_t terms = KeyValues<T>::terms;
  static constexpr size_t tile_keys = 256;
  static constexpr size_t score_stride = tile_keys + 2 * panel_width;
  using Scores = float[max_query_rows][score_stride];

  /// The left side of a product.
  template <size_t Size>
  struct alignas(alignment) Factors {
    FactorOf<T> rows[max_query_rows][Size];
    float scales[max_query_rows];

    /// Rows of integers are first computed in `spare`, and then rounded.
    float* draft(size_t row, float* spare) {
      if constexpr (has_scales) {
        return spare;
      } else {
        return rows[row];
      }
    }
    void round(size_t row, const float* spare, size_t size) {
      if constexpr (has_scales) scales[row] = quantize_to_peak(spare, size, INT16_MAX, rows[row]);
    }
  };
  using Queries = Factors<max_head_size>;

  [[nodiscard]] bool is_relative() const { return !has_scales && input_.relative.table.data != nullptr; }

  void prepare(const float* query, const float* bias, Queries& queries, size_t row) {
    const KeyValues<T>& memory = input_.memory;
    const Floats gain = splat(1 / std::sqrt(static_cast<float>(memory.head_size)));
    float* const to = queries.draft(row, sums_[row]);
    for_each_vector(memory.head_size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats offset = bias == nullptr ? splat(0) : access.load(bias + at);
      WholeVector::store((access.load(query + at) + offset) * gain, to + at);
    });
    if (const size_t block = memory.rotation(); block > 1) rotate(to, memory.head_size, block, to);
    queries.round(row, to, memory.key_stride());
  }

  /// Of the panel that holds a position's key, `beyond` elements on. It is only fetched, and need not exist.
  static std::uintptr_t address_of(const auto& keys, size_t position, size_t beyond = 0) {
    return reinterpret_cast<std::uintptr_t>(&keys.key(position % keys.capacity / panel_width * panel_width, 0)) +
           beyond * sizeof(T);
  }

  /// Scores the panels that hold `slots`, and returns the column of the first slot.
  size_t score(const Queries& queries, const auto& keys, Range slots, Scores& scores, std::uintptr_t ahead) const {
    const size_t column = slots.begin % panel_width;
    multiply_cached<T>({.x = queries.rows[0],
                        .x_stride = max_head_size,
                        .x_scales = queries.scales,
                        .steps = keys.key_stride() / terms,
                        .panels = &keys.key(slots.begin - column, 0),
                        .step_stride = panel_width * terms,
                        .panel_stride = keys.key_stride() * panel_width,
                        .decays = nullptr,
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
    alignas(alignment) Scores added;
    const auto next_head =
        address_of(relative.table, entries.begin, relative.table.capacity * relative.table.head_size);
    const size_t first_term = score(position_queries_, relative.table, entries, added, next_head);
    for (size_t row = 0; row < rows_; ++row) {
      const Range mine = seen(row, keys);
      if (mine.empty()) continue;
      const float* const from = added[row] + first_term + (entry(row, mine.begin) - entries.begin);
      float* const to = scores_[row] + column + mine.begin;
      for_each_vector(mine.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
        access.store(access.load(to + at) + access.load(from + at), to + at);
      });
    }
  }

  /// Turns the scores of `keys`, which start at `column` within the whole panels `slots`, into weights and decays.
  void weigh(Range keys, size_t column, Range slots) {
    const float* const key_scales = has_scales ? input_.memory.key_scales() + slots.begin : nullptr;
    const float* const value_scales = has_scales ? input_.memory.value_scales() + slots.begin : nullptr;
    // Each pass takes all rows, so that one row's reduction overlaps the next row's work.
    for (size_t row = 0; row < rows_; ++row) {
      const Range mine = seen(row, keys);
      decays_[row] =
          softmax_[row].admit({scores_[row], slots.size()}, {column + mine.begin, column + mine.end}, key_scales);
    }
    for (size_t row = 0; row < rows_; ++row) {
      softmax_[row].weigh({scores_[row], slots.size()}, value_scales, weights_.draft(row, scores_[row]));
    }
    for (size_t row = 0; row < rows_; ++row) weights_.round(row, scores_[row], slots.size());
  }

  void visit(Range keys, size_t slot) {
    const KeyValues<T>& memory = input_.memory;
    const Range slots{slot / panel_width * panel_width, round_up(slot + keys.size(), panel_width)};
    const size_t first_step = slot / terms * terms;
    const T* const values = &memory.value(first_step, 0);
    if constexpr (has_scales) {
      for (size_t line = slots.begin; line < slots.end; line += panel_width) {
        hwy::Prefetch(memory.key_scales() + line);
        hwy::Prefetch(memory.value_scales() + line);
      }
    }
    // After its last keys, a layer goes on with the head that lies behind this one.
    const bool is_last = keys.end == visible_[rows_ - 1].end;
    const auto ahead = is_last ? address_of(memory, visible_[0].begin, memory.size()) : address_of(memory, keys.end);
    const size_t column =
        score(content_queries_, memory, {slot, slot + keys.size()}, scores_, reinterpret_cast<std::uintptr_t>(values));
    if (is_relative()) add_relative_scores(keys, column);
    weigh(keys, column, slots);
    multiply_cached<T>({.x = weights_.rows[0] + (first_step - slots.begin),
                        .x_stride = tile_keys,
                        .x_scales = weights_.scales,
                        .steps = divide_up(slot + keys.size() - first_step, terms),
                        .panels = values,
                        .step_stride = memory.value_stride() * terms,
                        .panel_stride = panel_width * terms,
                        .decays = decays_,
                        .y = sums_[0],
                        .y_stride = max_head_size,
                        .ahead = ahead},
                       rows_, memory.value_stride() / panel_width);
  }

  Queries content_queries_;
  Queries position_queries_;
  Factors<tile_keys> weights_;
  float sums_[max_query_rows][max_head_size];
  Scores scores_;
  RunningSoftmax<has_scales> softmax_[max_query_rows];
  const AttentionInput<T>& input_;
  size_t rows_;
  size_t first_;  ///< The position of the first query.
  Range visible_[max_query_rows];
  float decays_[max_query_rows];
};

template <class T>
INGOT_NOINLINE void attention(const AttentionInput<T>& input, MatrixView<float> y) {
  const size_t blocks = divide_up(y.extent(0), max_query_rows);
  for (size_t block = 0; block < blocks; ++block) {
    const Range rows = Range{0, y.extent(0)}.part(block, blocks);
    QueryBlock<T>(input, rows).run(y.rows(rows));
  }
}
