#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <ingot/core/progress.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>
#include <ingot/text/continuation.hpp>

namespace ingot::inline INGOT_ABI {

struct GeneratorOptions {
  /// The most tokens in one pass, and sequences in one batch; a longer prompt takes several passes. With 0 it is 256,
  /// or 128 for a model wider than 1024, which keeps scratch under 16 MB.
  size_t max_rows = 0;
  Executor executor{};
};

/// Runs a language model such as `Decoder`. It takes all its memory when it is made, and serves one thread at a time;
/// any number of generators may share a model, which must outlive them. A sequence's results do not depend on its
/// batch, on how it is split into passes, or on the threads.
template <class Model>
class Generator {
 public:
  using Cache = typename Model::Cache;
  using Feed = typename Model::Feed;

  /// What the model expects after one token of a feed.
  struct Output {
    size_t feed = 0;
    size_t token = 0;                         ///< Its index in the feed.
    View<float, Model::vocabulary> logits{};  ///< Valid while they are being received.
  };

  explicit Generator(const Model& model, const GeneratorOptions& options = {})
      : model_(&model),
        max_rows_(options.max_rows != 0 ? options.max_rows : usual_rows),
        features_(max_rows_),
        workspace_([&](Context context) { run_largest(context); }, options.executor) {
    pass_.reserve(max_rows_);
    outputs_.reserve(max_rows_);
    feeds_.reserve(max_rows_);
    running_.reserve(max_rows_);
  }
  explicit Generator(const Model&&, const GeneratorOptions& = {}) = delete;

  /// Appends each feed to its cache, and calls `receive(Output)` for its last `outputs` tokens, in order.
  /// After an error no cache has changed.
  template <std::invocable<Output> Receiver>
  Result<> read(std::span<const Feed> feeds, Receiver&& receive) {
    INGOT_CHECK(check(feeds));
    size_t rows = 0;
    clear_pass();
    for (size_t index = 0; index < feeds.size(); ++index) {
      for (Range part; part.end < feeds[index].tokens.size();) {
        part = {part.end, std::min(feeds[index].tokens.size(), part.end + max_rows_ - rows)};
        add_to_pass(feeds[index], index, part);
        rows += part.size();
        if (rows < max_rows_) continue;
        run_pass(receive);
        clear_pass();
        rows = 0;
      }
    }
    if (rows != 0) run_pass(receive);
    return {};
  }

  /// Only appends tokens to a cache, as for a prefix that several sequences will share.
  Result<> read(Cache& cache, std::span<const TokenId> tokens) {
    const Feed feed{&cache, tokens, 0};
    return read({&feed, 1}, [](const Output&) {});
  }

  /// The same for a long text, which `watch` follows and may cancel. Returns how many of the tokens the cache got.
  template <Watcher Watch>
  Result<size_t> read(Cache& cache, std::span<const TokenId> tokens, Watch&& watch) {
    const Feed whole{&cache, tokens, 0};
    INGOT_CHECK(check({&whole, 1}));
    return detail::in_watched_steps(tokens.size(), max_rows_, watch,
                                    [&](Range part) { *read(cache, tokens.subspan(part.begin, part.size())); });
  }

  /// Gives each running continuation one more token, all together, and calls `receive(GeneratedToken)` with it.
  /// Continuations may join and leave between steps.
  template <std::invocable<GeneratedToken> Receiver>
  Result<> step(std::span<Continuation<Cache>> batch, Receiver&& receive) {
    INGOT_CHECK(gather(batch));
    bool finite = true;
    INGOT_CHECK(read(feeds_, [&](const Output& output) {
      const size_t index = running_[output.feed];
      if (const auto token = choose(batch[index], index, output.logits, finite)) receive(*token);
    }));
    if (!finite) return fail("the model's output is not finite: its weights are damaged");
    return {};
  }

  /// Steps until every continuation has ended.
  template <std::invocable<GeneratedToken> Receiver>
  Result<> generate(std::span<Continuation<Cache>> batch, Receiver&& receive) {
    while (std::ranges::any_of(batch, &Continuation<Cache>::is_running)) INGOT_CHECK(step(batch, receive));
    return {};
  }

  /// The same, which `watch` follows and may cancel, which ends all. It counts the tokens of the prompts and the most
  /// that can follow them; those that a text turns out not to need count as done.
  template <std::invocable<GeneratedToken> Receiver, Watcher Watch>
  Result<> generate(std::span<Continuation<Cache>> batch, Receiver&& receive, Watch&& watch) {
    INGOT_CHECK(gather(batch));
    INGOT_CHECK(check(feeds_));
    const size_t total = tokens_left(batch);
    while (std::ranges::any_of(batch, &Continuation<Cache>::is_running)) {
      if (!read_ahead(batch)) INGOT_CHECK(step(batch, receive));
      if (!watch(Progress{total - tokens_left(batch), total}))
        std::ranges::for_each(batch, &Continuation<Cache>::cancel);
    }
    return {};
  }

  /// The same two for one text.
  template <std::invocable<GeneratedToken> Receiver>
  Result<> generate(Cache& cache, std::span<const TokenId> prompt, const GenerationOptions& options,
                    Receiver&& receive) {
    Continuation continuation(cache, prompt, options);
    return generate({&continuation, 1}, receive);
  }
  template <std::invocable<GeneratedToken> Receiver, Watcher Watch>
  Result<Finish> generate(Cache& cache, std::span<const TokenId> prompt, const GenerationOptions& options,
                          Receiver&& receive, Watch&& watch) {
    Continuation continuation(cache, prompt, options);
    INGOT_CHECK(generate({&continuation, 1}, receive, watch));
    return continuation.finish();
  }

  [[nodiscard]] size_t scratch_bytes() const noexcept { return workspace_.bytes(); }

 private:
  static constexpr size_t usual_rows = Model::config.width <= 1024 ? 256 : 128;
  /// Logits are wide, so only this many rows of them exist at a time.
  static constexpr size_t max_logit_rows = 16;

  static Result<> check(std::span<const Feed> feeds) {
    for (const Feed& feed : feeds) {
      const size_t length = feed.cache->length() + feed.tokens.size();
      if (feed.outputs > feed.tokens.size()) return fail("a prompt needs at least one token for each prediction");
      if (length > feed.cache->capacity()) {
        return fail("the text has ", length, " tokens, but ",
                    length > Model::config.positions ? join("the model's context is ", Model::config.positions)
                                                     : join("its cache holds ", feed.cache->capacity()));
      }
      if (std::ranges::count(feeds, feed.cache, &Feed::cache) != 1) return fail("two sequences share one cache");
      for (const TokenId token : feed.tokens) {
        if (token >= Model::vocabulary)
          return fail("the token ", token, " is not below the vocabulary's size, ", Model::vocabulary);
      }
    }
    return {};
  }

  /// Gives a continuation its next token, unless it has ended. Logits that are not finite cancel it, and clear
  /// `finite`.
  std::optional<GeneratedToken> choose(Continuation<Cache>& text, size_t index, VectorView<const float> logits,
                                       bool& finite) noexcept {
    const FlushDenormals flush;
    const float normalizer = log_sum_exp(logits);
    finite = finite && is_finite(normalizer);
    if (!is_finite(normalizer)) text.cancel();
    const auto id = text.is_running() ? text.advance(logits, sampler_, model_->end_token()) : std::nullopt;
    if (!id) return std::nullopt;
    const volatile float log_probability = logits[*id] - normalizer;
    return GeneratedToken{index, *id, log_probability, text.finish()};
  }

  /// Makes a feed of what each running continuation has yet to read.
  Result<> gather(std::span<Continuation<Cache>> batch) {
    if (batch.size() > max_rows_) return fail("a batch of ", batch.size(), " sequences exceeds max_rows, ", max_rows_);
    feeds_.clear();
    running_.clear();
    for (size_t index = 0; index < batch.size(); ++index) {
      if (!batch[index].is_running()) continue;
      INGOT_CHECK(batch[index].options().sampling.check());
      feeds_.push_back({&batch[index].cache(), batch[index].unread()});
      running_.push_back(index);
    }
    return {};
  }

  static size_t tokens_left(std::span<const Continuation<Cache>> batch) noexcept {
    size_t sum = 0;
    for (const Continuation<Cache>& each : batch) sum += each.tokens_left();
    return sum;
  }

  /// Reads one pass of the prompts, short of their last tokens, unless the next step fits in one pass as it is.
  bool read_ahead(std::span<Continuation<Cache>> batch) {
    *gather(batch);
    size_t rows = 0;
    for (const Feed& feed : feeds_) rows += feed.tokens.size();
    if (rows <= max_rows_) return false;
    size_t room = max_rows_;
    for (size_t index = 0; index < feeds_.size(); ++index) {
      const size_t count = std::min(room, feeds_[index].tokens.size() - 1);
      feeds_[index] = {feeds_[index].cache, feeds_[index].tokens.first(count), 0};
      batch[running_[index]].skip_prompt(count);
      room -= count;
    }
    *read(feeds_, [](const Output&) {});
    return true;
  }

  void run_largest(Context context) const {
    const std::vector<TokenId> tokens(max_rows_);
    const Feed feed{nullptr, tokens, max_rows_};
    {
      const auto scope = context.scope();
      model_->features({&feed, 1}, context);
    }
    model_->logits(features_.view().rows({0, std::min(max_rows_, max_logit_rows)}), context);
  }

  void clear_pass() noexcept {
    pass_.clear();
    outputs_.clear();
  }

  void add_to_pass(const Feed& feed, size_t index, Range part) {
    const size_t first_output = std::clamp(feed.tokens.size() - feed.outputs, part.begin, part.end);
    pass_.push_back({feed.cache, feed.tokens.subspan(part.begin, part.size()), part.end - first_output});
    for (size_t token = first_output; token < part.end; ++token) outputs_.push_back({index, token});
  }

  template <class Receiver>
  void run_pass(Receiver& receive) {
    const auto features = features_.view().rows({0, outputs_.size()});
    copy(workspace_([&](Context context) { return model_->features(pass_, context); }), features);
    for (size_t first = 0; first < outputs_.size(); first += max_logit_rows) {
      const Range rows{first, std::min(outputs_.size(), first + max_logit_rows)};
      const auto logits = workspace_([&](Context context) { return model_->logits(features.rows(rows), context); });
      for (size_t row = rows.begin; row < rows.end; ++row)
        receive(Output{outputs_[row].feed, outputs_[row].token, logits[row - first]});
    }
  }

  const Model* model_;
  size_t max_rows_;
  Tensor<float, dynamic_extent, Model::feature_count> features_;
  Workspace workspace_;
  Sampler sampler_{Model::vocabulary};
  std::vector<Feed> pass_;
  std::vector<Output> outputs_;  ///< Those of the pass, without their logits.
  std::vector<Feed> feeds_;
  std::vector<size_t> running_;  ///< The continuation of each of `feeds_`.
};

}  // namespace ingot::inline INGOT_ABI
