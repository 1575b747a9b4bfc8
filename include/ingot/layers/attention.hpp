#pragma once

#include <algorithm>
#include <span>

#include <ingot/kernels/attention.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

/// The projections of some frames, each `[time, heads * head_size]`.
struct QueriesKeysValues {
  MatrixView<const float> queries;
  MatrixView<const float> keys;
  MatrixView<const float> values;

  /// From the output of one `Linear` that computes all three, in this order.
  static QueriesKeysValues split(MatrixView<const float> joined) noexcept {
    const auto third = [&](size_t index) { return joined.channels(Range{0, joined.extent(1)}.part(index, 3)); };
    return {third(0), third(1), third(2)};
  }

  [[nodiscard]] QueriesKeysValues rows(Range range) const noexcept {
    return {queries.rows(range), keys.rows(range), values.rows(range)};
  }
};

/// Multi-head attention between its projections, so without weights of its own. Keys and values are kept as `T`.
///
///     using Heads = Attention<8, 128>;
///     Heads::Cache cache(56 + 14);
///     const auto y = Heads::attend(QueriesKeysValues::split(qkv(x, context)), cache, {.chunk = 14, .past = 56},
///     context);
template <size_t Heads, size_t HeadSize, CacheElement T = float>
  requires(HeadSize <= max_head_size)
class Attention {
 public:
  static constexpr size_t channels = Heads * HeadSize;

  /// The keys and values of a sequence's newest positions. Assigning a cache of equal capacity does not allocate.
  class Cache {
   public:
    Cache() = default;
    /// It must hold all that one chunk sees. More room lets `attend` take several chunks at a time, which is faster.
    explicit Cache(size_t capacity)
        : capacity_(round_up(capacity, panel_width)), storage_(Heads, head_at(nullptr, capacity).size()) {}

    [[nodiscard]] size_t capacity() const noexcept { return capacity_; }
    /// How many positions were appended, including those that have rolled out.
    [[nodiscard]] size_t length() const noexcept { return length_; }
    [[nodiscard]] KeyValues<const T> head(size_t index) const noexcept {
      return {storage_[index].data(), HeadSize, capacity_};
    }

    /// Forgets the positions from `length` on. Once a cache has rolled, it can only be emptied.
    void truncate(size_t length) noexcept {
      INGOT_ASSERT(length == 0 || length >= length_ || length_ <= capacity_, "the cache has lost the older positions");
      length_ = std::min(length, length_);
    }

   private:
    friend Attention;
    size_t capacity_ = 0;
    size_t length_ = 0;
    Tensor<T, dynamic_extent, dynamic_extent> storage_;
  };

  /// Some rows of an input, and the cache that they are appended to.
  struct Sequence {
    Range rows;
    Cache* cache;
    AttentionMask mask;
  };

  /// Borrowed relative positions (see `RelativeKeys`), or by default none.
  class Positions {
   public:
    Positions() = default;

    /// How many `T` a table of `distances` rows takes.
    static constexpr size_t size(size_t distances) noexcept { return round_up(distances, panel_width) * channels; }

    /// Borrows a table that holds the keys of one head after another. Both biases are `[Heads, HeadSize]`.
    Positions(std::span<const T> packed, size_t farthest, const float* content_bias,
              const float* position_bias) noexcept
        : all_{{packed.data(), HeadSize, packed.size() / channels}, farthest, content_bias, position_bias} {}

    /// First packs `projected`, whose row `s` is `p(farthest - s)`, into `storage`.
    Positions(MatrixView<const float> projected, size_t farthest, const float* content_bias, const float* position_bias,
              std::span<T> storage) noexcept
        : Positions({storage.data(), size(projected.extent(0))}, farthest, content_bias, position_bias) {
      INGOT_ASSERT(projected.extent(1) == channels && storage.size() >= size(projected.extent(0)),
                   "relative positions do not fit their storage");
      const size_t capacity = all_.table.capacity;
      for (size_t index = 0; index < Heads; ++index) {
        store_keys(projected.channels(channels_of(index)), 0, head_at(&storage[index * HeadSize * capacity], capacity));
      }
    }

    [[nodiscard]] RelativeKeys<T> head(size_t index) const noexcept {
      if (all_.table.data == nullptr) return {};
      const size_t first = index * HeadSize;
      return {{all_.table.data + first * all_.table.capacity, HeadSize, all_.table.capacity},
              all_.farthest,
              all_.content_bias + first,
              all_.position_bias + first};
    }

   private:
    RelativeKeys<T> all_;
  };

  /// Appends frames to `cache`, and attends. Every call but a sequence's last must bring whole chunks.
  static Frames<channels> attend(const QueriesKeysValues& x, Cache& cache, AttentionMask mask, Context context,
                                 const Positions& positions = {}) noexcept {
    const Sequence whole{{0, x.queries.extent(0)}, &cache, mask};
    return attend(x, {&whole, 1}, context, positions);
  }

  /// The same for the frames of several sequences.
  static Frames<channels> attend(const QueriesKeysValues& x, std::span<const Sequence> sequences, Context context,
                                 const Positions& positions = {}) noexcept {
    const Frames<channels> y = context.frames<channels>(x.queries.extent(0));
    if (context.dry) return y;
    size_t cost = 0;
    for (const auto& [rows, cache, mask] : sequences) {
      cost += cost_of_a_head(rows.size(), std::min(cache->length_ + rows.size(), cache->capacity_));
    }
    context.parallel_for(Heads, cost, [&](Range heads) {
      for (const auto& [rows, cache, mask] : sequences) {
        for (size_t head = heads.begin; head < heads.end; ++head) {
          const KeyValues<T> memory = head_at(cache->storage_[head].data(), cache->capacity_);
          attend_head(head, x.rows(rows),
                      {.memory = memory, .length = cache->length_, .mask = mask, .relative = positions.head(head)},
                      y.rows(rows));
        }
      }
    });
    for (const Sequence& sequence : sequences) sequence.cache->length_ += sequence.rows.size();
    return y;
  }

  /// Attends within a whole sequence, which needs no cache.
  static Frames<channels> attend(const QueriesKeysValues& x, AttentionMask mask, Context context,
                                 const Positions& positions = {}) noexcept {
    const size_t rows = x.queries.extent(0);
    const Frames<channels> y = context.frames<channels>(rows);
    const auto scope = context.scope();
    const size_t parts = std::min(Heads, context.parts(Heads * cost_of_a_head(rows, rows)));
    const auto storage = context.rooms<T, dynamic_extent>(parts, head_at(nullptr, rows).size());
    context.parallel(parts, [&](size_t part) {
      const KeyValues<T> memory = head_at(storage(part).data(), rows);
      for (size_t head = part; head < Heads; head += parts) {
        attend_head(head, x, {.memory = memory, .mask = mask, .relative = positions.head(head)}, y);
      }
    });
    return y;
  }

 private:
  static constexpr Range channels_of(size_t head) noexcept { return {head * HeadSize, (head + 1) * HeadSize}; }

  static constexpr KeyValues<T> head_at(T* data, size_t capacity) noexcept {
    return {data, HeadSize, round_up(capacity, panel_width)};
  }

  static constexpr size_t cost_of_a_head(size_t rows, size_t keys) noexcept {
    return product_cost(rows, 2 * keys * HeadSize);
  }

  /// Takes as many chunks at a time as leave all that the first of them sees in the cache.
  static void attend_head(size_t head, const QueriesKeysValues& x, AttentionInput<T> input,
                          MatrixView<float> y) noexcept {
    const Range mine = channels_of(head);
    const size_t chunk = input.mask.chunk;
    for (size_t done = 0; done < y.extent(0);) {
      INGOT_ASSERT(input.length % chunk == 0, "attention cannot go on after a partial chunk");
      const size_t kept = std::min(input.length, input.mask.past);
      const size_t room = input.memory.capacity - std::min(kept, input.memory.capacity);
      const Range rows{done, y.extent(0) - done <= room ? y.extent(0) : done + room / chunk * chunk};
      INGOT_ASSERT(!rows.empty(), "the cache is too small for what a chunk sees");
      store_keys(x.keys.rows(rows).channels(mine), input.length, input.memory);
      store_values(x.values.rows(rows).channels(mine), input.length, input.memory);
      input.queries = x.queries.rows(rows).channels(mine);
      input.length += rows.size();
      attention(input, y.rows(rows).channels(mine));
      done = rows.end;
    }
  }
};

}  // namespace ingot::inline INGOT_ABI
