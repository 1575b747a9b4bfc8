#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include <ingot/layers/attention.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/text/token_id.hpp>

namespace ingot::inline INGOT_ABI::decoder {

/// The keys and values of one sequence in every layer. A copy carries on from the same point, so a shared prefix is
/// computed once; assigning a cache of equal capacity does not allocate.
template <class Heads, size_t Layers, size_t Positions>
class Cache {
 public:
  /// Takes all its memory now. The capacity is at most the model's context.
  explicit Cache(size_t capacity = Positions) : capacity_(std::min(capacity, Positions)) {
    for (auto& layer : layers_) layer = typename Heads::Cache(capacity_);
  }

  [[nodiscard]] size_t capacity() const noexcept { return capacity_; }
  [[nodiscard]] size_t length() const noexcept { return layers_.back().length(); }

  /// Keeps only the first `length` tokens.
  void truncate(size_t length) noexcept {
    for (auto& layer : layers_) layer.truncate(length);
  }

  [[nodiscard]] typename Heads::Cache& layer(size_t index) noexcept { return layers_[index]; }
  [[nodiscard]] const typename Heads::Cache& layer(size_t index) const noexcept { return layers_[index]; }

 private:
  size_t capacity_;
  std::array<typename Heads::Cache, Layers> layers_;
};

/// The next tokens of one sequence.
template <class Cache>
struct Feed {
  Cache* cache = nullptr;
  std::span<const TokenId> tokens{};
  size_t outputs = 1;  ///< How many of the last tokens need a prediction.
};

inline float epsilon_of(const Weights& weights) noexcept {
  return static_cast<float>(weights.setting("epsilon", 1e-5));
}

struct BlockConfig {
  Precision precision;
  size_t width;
  size_t heads;
  size_t hidden;
  Activation activation;
  bool post_norm;
};

/// One layer. Its frames are those of all sequences, one after another, so there is no padding.
template <BlockConfig Config>
class Block {
  static_assert(Config.width % Config.heads == 0, "the number of heads must divide the width");
  static constexpr size_t width = Config.width;
  static constexpr Precision precision = Config.precision;
  using Cached = std::conditional_t<takes_bytes(precision), std::int8_t,
                                    std::conditional_t<precision == Precision::int16, Half, float>>;

 public:
  using Heads = Attention<Config.heads, width / Config.heads, Cached>;

  template <class At>
  Block(const Weights& weights, At place)
      : attention_norm_(weights, inside<"attention_norm">(place), epsilon_of(weights)),
        projections_{Square(weights, inside<"query">(place)), Square(weights, inside<"key">(place)),
                     Square(weights, inside<"value">(place))},
        output_(weights, inside<"output">(place)),
        feed_forward_norm_(weights, inside<"feed_forward_norm">(place), epsilon_of(weights)),
        expand_(weights, inside<"expand">(place)),
        project_(weights, inside<"project">(place)) {}

  /// The half in which tokens see each other: what each one's heads gather, with the caches of layer `index`.
  template <class Cache>
  Frames<width> attend(Frames<width> x, std::span<const Feed<Cache>> feeds, size_t index,
                       Context context) const noexcept {
    // The dry run has one feed, where a batch may have one for each row.
    const auto sequences =
        context.scratch<typename Heads::Sequence, dynamic_extent>(std::max(feeds.size(), x.extent(0)));
    Range rows;
    for (size_t feed = 0; feed < feeds.size() && !context.dry; ++feed) {
      rows = {rows.end, rows.end + feeds[feed].tokens.size()};
      sequences[feed] = {rows, &feeds[feed].cache->layer(index), {}};
    }
    return Heads::attend(QueriesKeysValues::split(project_three_ways(x, context)), sequences.flat().first(feeds.size()),
                         context);
  }

  /// The half that treats each token alone.
  void update(Frames<width> x, Frames<width> gathered, Context context) const noexcept {
    output_.add_to(x, gathered, context);
    if constexpr (Config.post_norm) {
      attention_norm_.in_place(x, context);
      project_.add_to(x, expand_(x, context), context);
      feed_forward_norm_.in_place(x, context);
    } else {
      project_.add_to(x, expand_(feed_forward_norm_.of(x), context), context);
    }
  }

 private:
  using Square = Linear<LinearConfig{.in = width, .out = width}>;

  /// Queries, keys and values share one normalised and quantised input.
  [[nodiscard]] Frames<3 * width> project_three_ways(Frames<width> x, Context context) const noexcept {
    const Frames<3 * width> y = context.frames<3 * width>(x.extent(0));
    const Normalization norm = Config.post_norm ? Normalization() : attention_norm_.of(x).norm;
    const auto input = narrow<precision>(x, projections_[0].weights().format, context, norm);
    for (size_t index = 0; index < projections_.size(); ++index) {
      multiply(input, projections_[index].weights(), {}, y.channels({index * width, (index + 1) * width}), context);
    }
    return y;
  }

  LayerNorm<width> attention_norm_;
  std::array<Square, 3> projections_;
  Square output_;
  LayerNorm<width> feed_forward_norm_;
  Linear<LinearConfig{.in = width, .out = Config.hidden, .activation = Config.activation}> expand_;
  Linear<LinearConfig{.in = Config.hidden, .out = width}> project_;
};

}  // namespace ingot::inline INGOT_ABI::decoder
