#pragma once

#include <algorithm>
#include <span>

#include <ingot/kernels/key_values.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/simd/math.hpp>

namespace ingot::inline INGOT_ABI {

/// Which keys a query sees. Positions are grouped into chunks from 0; a query sees its whole chunk, and `past`
/// positions before that. The default is causal.
struct AttentionMask {
  static constexpr size_t unlimited = dynamic_extent / 2;

  size_t chunk = 1;
  size_t past = unlimited;

  /// Every query sees every key.
  static constexpr AttentionMask none() noexcept { return {.chunk = unlimited}; }

  /// What the query at `position` sees of a sequence of `length` so far.
  [[nodiscard]] constexpr Range visible(size_t position, size_t length) const noexcept {
    const size_t start = position / chunk * chunk;
    return {start - std::min(start, past), std::min(length, start + chunk)};
  }
};

/// Transformer-XL's relative positions for one head. With them, query `i` gives key `j` the score
/// `(q + content_bias) · k + (q + position_bias) · p(i - j)`.
template <CacheElement T>
struct RelativeKeys {
  KeyValues<const T> table{};  ///< Key `s` is `p(farthest - s)`; it has no values. No data means no such term.
  size_t farthest = 0;         ///< The largest `i - j` in the table.
  const float* content_bias = nullptr;
  const float* position_bias = nullptr;
};

/// The queries of one head, and what they attend to.
template <CacheElement T>
struct AttentionInput {
  MatrixView<const float> queries{};  ///< Those of the newest positions.
  KeyValues<T> memory;
  size_t length = 0;  ///< Positions stored so far, those of the queries included.
  AttentionMask mask{};
  RelativeKeys<T> relative{};
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/running_softmax-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/attention_tile-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/attention-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = softmax(queries · keysᵀ / √head_size) · values` for one head; `y` may be the queries. It works through the keys
/// in tiles with a running softmax, so it needs no scratch. A row's result does not depend on the other queries.
///
///     store_keys(keys, 0, head);
///     store_values(values, 0, head);
///     attention<float>({.queries = queries, .memory = head, .length = queries.extent(0)}, y);
template <CacheElement T>
void attention(const AttentionInput<T>& input, MatrixView<float> y) noexcept {
  const size_t rows = y.extent(0);
  INGOT_ASSERT(input.queries.extents().all() == y.extents().all() && y.extent(1) == input.memory.head_size &&
                   y.extent(1) <= max_head_size && rows <= input.length && input.memory.capacity % panel_width == 0,
               "attention: queries, keys and output do not fit together");
  if (y.empty()) return;
  const size_t oldest = input.mask.visible(input.length - rows, input.length).begin;
  INGOT_ASSERT(input.length - oldest <= input.memory.capacity, "attention: a visible key is no longer in the cache");
  if constexpr (KeyValues<T>::has_scales) {
    INGOT_ASSERT(input.relative.table.data == nullptr, "attention: relative positions need keys that are floats");
    INGOT_DISPATCH_DOT(attention(input, y));
  } else {
    INGOT_DISPATCH(attention(input, y));
  }
}

}  // namespace ingot::inline INGOT_ABI
