#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <span>

#include <ingot/text/sampler.hpp>

namespace ingot::inline INGOT_ABI {

struct GenerationOptions {
  size_t max_tokens = 64;
  Sampling sampling{};
  std::uint64_t seed = 0;
  bool stop_at_end_token = true;           ///< The one with which the model ends a text.
  std::span<const TokenId> stop_tokens{};  ///< Further ones; borrowed.
};

/// Why a continuation has ended.
enum class Finish : std::uint8_t { not_yet, stop_token, max_tokens, cache_full, cancelled };

struct GeneratedToken {
  size_t sequence = 0;  ///< The index of its continuation in a batch.
  TokenId id = 0;
  float log_probability = 0;        ///< By the model, before any `Sampling`.
  Finish finish = Finish::not_yet;  ///< Set on the last token, which may be a stop token.
};

/// One text in the making. It borrows a cache and a prompt, which is appended to what the cache already holds.
/// The newest token is never in the cache: to go on after the end, begin the next prompt with it.
template <class Cache>
class Continuation {
 public:
  Continuation(Cache& cache, std::span<const TokenId> prompt, const GenerationOptions& options = {})
      : cache_(&cache), prompt_(prompt), options_(options), random_(options.seed) {}

  [[nodiscard]] Cache& cache() const noexcept { return *cache_; }
  [[nodiscard]] const GenerationOptions& options() const noexcept { return options_; }
  [[nodiscard]] Finish finish() const noexcept { return finish_; }
  [[nodiscard]] bool is_running() const noexcept { return finish_ == Finish::not_yet; }

  /// May be called while a token is being received.
  void cancel() noexcept {
    if (is_running()) finish_ = Finish::cancelled;
  }

  /// What the model has yet to read.
  [[nodiscard]] std::span<const TokenId> unread() const noexcept {
    return count_ == 0 ? prompt_ : std::span(&newest_, 1);
  }

  /// Notes that the cache has got so many more tokens of the prompt, which must not be all that are left.
  void skip_prompt(size_t count) noexcept { prompt_ = prompt_.subspan(count); }

  /// The tokens of the prompt that are unread, and the most that can yet follow it.
  [[nodiscard]] size_t tokens_left() const noexcept {
    if (!is_running()) return 0;
    const size_t room = cache_->capacity() + 1 - std::min(cache_->capacity(), cache_->length() + unread().size());
    return (count_ == 0 ? prompt_.size() : 0) + std::min(options_.max_tokens - count_, room);
  }

  /// Chooses the next token from the logits that follow `unread`, unless no token was asked for.
  std::optional<TokenId> advance(VectorView<const float> logits, Sampler& sampler, TokenId end_token) noexcept {
    if (options_.max_tokens == 0) {
      finish_ = Finish::max_tokens;
      return std::nullopt;
    }
    newest_ = sampler(logits, options_.sampling, draw_chance());
    ++count_;
    if ((options_.stop_at_end_token && newest_ == end_token) ||
        std::ranges::count(options_.stop_tokens, newest_) != 0) {
      finish_ = Finish::stop_token;
    } else if (count_ == options_.max_tokens) {
      finish_ = Finish::max_tokens;
    } else if (cache_->length() == cache_->capacity()) {
      finish_ = Finish::cache_full;
    }
    return newest_;
  }

 private:
  /// The standard fixes this engine's numbers, but not those of its distributions.
  INGOT_FLATTEN double draw_chance() noexcept { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

  Cache* cache_;
  std::span<const TokenId> prompt_;
  GenerationOptions options_;
  std::mt19937_64 random_;
  TokenId newest_ = 0;
  size_t count_ = 0;
  Finish finish_ = Finish::not_yet;
};

}  // namespace ingot::inline INGOT_ABI
