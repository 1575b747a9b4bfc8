#pragma once

#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <ingot/layers/add.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/optional_layer.hpp>
#include <ingot/layers/standardized_head.hpp>
#include <ingot/models/decoder_block.hpp>
#include <ingot/models/decoder_table.hpp>
#include <ingot/text/tokenizer.hpp>
#include <ingot/weights/load.hpp>
#include <ingot/weights/repeat.hpp>

namespace ingot::inline INGOT_ABI {

namespace decoder {

inline TokenId token_setting(const Weights& weights, std::string_view name, size_t vocabulary) {
  const double token = weights.setting(name, 0);
  if (token >= 0 && token < static_cast<double>(vocabulary)) return static_cast<TokenId>(token);
  weights.refuse(fail("the setting ", name, " lies outside the vocabulary"));
  return 0;
}

}  // namespace decoder

/// GPT-2 or OPT of any size, all read from the table. `Generator` runs it, and checks its input.
template <const WeightTable& Table>
class Decoder {
 public:
  static constexpr decoder::Config config = decoder::config_of(Table);
  static constexpr size_t vocabulary = config.vocabulary;
  static constexpr size_t feature_count = config.embedding_width;

 private:
  static constexpr size_t width = config.width;
  static constexpr bool is_exact = config.precision == Precision::f32;
  using Block =
      decoder::Block<decoder::BlockConfig{config.precision, width, config.heads, config.hidden,
                                          config.gelu ? Activation::gelu_tanh : Activation::relu, config.post_norm}>;
  template <size_t In, size_t Out>
  using Projection = Linear<LinearConfig{.in = In, .out = Out, .bias = false}>;

 public:
  using Cache = decoder::Cache<typename Block::Heads, config.layers, config.positions>;
  using Feed = decoder::Feed<Cache>;

  explicit Decoder(Weights weights) : weights_(std::move(weights)) {}

  /// Appends each feed to its cache, and returns what the head takes, for the tokens that need a prediction.
  Frames<feature_count> features(std::span<const Feed> feeds, Context context) const noexcept {
    Frames<width> x = embed(feeds, context);
    for (size_t index = 0; index < config.layers; ++index) {
      const auto scope = context.scope();
      Frames<width> gathered = blocks_[index].attend(x, feeds, index, context);
      if (index + 1 == config.layers) {  // The other tokens have left their keys and values, and matter no further.
        x = keep_outputs(x, feeds);
        gathered = keep_outputs(gathered, feeds);
      }
      blocks_[index].update(x, gathered, context);
    }
    return project_out_(final_norm_(x, context), context);
  }

  Frames<vocabulary> logits(Frames<feature_count, const float> features, Context context) const noexcept {
    return head_(features, context);
  }

  /// The tokens with which the model reads a text: after the start token, if it expects one or the text is empty.
  Result<std::vector<TokenId>> prompt(std::string_view text) const {
    INGOT_TRY(std::vector<TokenId> tokens, tokenizer_.encode(text));
    if (always_starts_ || tokens.empty()) tokens.insert(tokens.begin(), start_token_);
    return tokens;
  }

  /// Reads the mapped weights in now, so that no call waits for a page of them.
  void prefault() const noexcept { weights_.prefault(); }

  [[nodiscard]] const Tokenizer& tokenizer() const noexcept { return tokenizer_; }
  [[nodiscard]] TokenId end_token() const noexcept { return end_token_; }

 private:
  [[nodiscard]] Frames<width> embed(std::span<const Feed> feeds, Context context) const noexcept {
    size_t count = 0;
    for (const Feed& feed : feeds) count += feed.tokens.size();
    const Frames<feature_count> words = context.frames<feature_count>(count);
    const Frames<width> places = context.frames<width>(count);
    size_t row = 0;
    for (const Feed& feed : context.dry ? feeds.first(0) : feeds) {
      for (size_t index = 0; index < feed.tokens.size(); ++index, ++row) {
        embedding_.read(feed.tokens[index], words[row]);
        positions_.read(feed.cache->length() + index, places[row]);
      }
    }
    return add(places, project_in_(words, context));
  }

  /// Moves the frames that need a prediction to the front.
  static Frames<width> keep_outputs(Frames<width> x, std::span<const Feed> feeds) noexcept {
    size_t end = 0;
    size_t kept = 0;
    for (const Feed& feed : feeds) {
      end += feed.tokens.size();
      copy(x.rows({end - feed.outputs, end}), x.rows({kept, kept + feed.outputs}));
      kept += feed.outputs;
    }
    return x.rows({0, kept});
  }

  Weights weights_;
  Embedding<vocabulary, feature_count> embedding_{weights_, at<Table, "embedding">};
  Embedding<config.positions, width> positions_{weights_, at<Table, "positions">};
  OptionalLayer<feature_count != width, Projection<feature_count, width>> project_in_{weights_,
                                                                                      at<Table, "project_in">};
  std::array<Block, config.layers> blocks_ = repeat<Block, config.layers>(weights_, at<Table, "blocks">);
  OptionalLayer<config.final_norm, LayerNorm<width>> final_norm_{weights_, at<Table, "final_norm">,
                                                                 decoder::epsilon_of(weights_)};
  OptionalLayer<feature_count != width, Projection<width, feature_count>> project_out_{weights_,
                                                                                       at<Table, "project_out">};
  std::conditional_t<is_exact, Projection<feature_count, vocabulary>, StandardizedHead<feature_count, vocabulary>>
      head_{weights_, at < Table, is_exact ? PathStep("embedding") : PathStep("head") > };
  Tokenizer tokenizer_{weights_};
  TokenId start_token_ = decoder::token_setting(weights_, "start_token", vocabulary);
  TokenId end_token_ = decoder::token_setting(weights_, "end_token", vocabulary);
  bool always_starts_ = weights_.setting("always_starts", 0) != 0;
};

}  // namespace ingot::inline INGOT_ABI
