#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <ingot/core/arithmetic.hpp>
#include <ingot/text/token_id.hpp>

namespace ingot::inline INGOT_ABI {

/// One rule of byte-pair encoding. Weight files store these, sorted by `pair`.
struct Merge {
  TokenId left;
  TokenId right;
  std::uint32_t rank;
  TokenId joined;

  [[nodiscard]] std::pair<TokenId, TokenId> pair() const noexcept { return {left, right}; }
};

/// Byte-pair encoding (Sennrich et al., 2016). A queue of pairs keeps a word of any length quick.
class Merger {
 public:
  explicit Merger(std::span<const Merge> merges) noexcept : merges_(merges) {}

  /// Adds a token to the current word.
  void push(TokenId token) { symbols_.push_back({token, symbols_.size() - 1, symbols_.size() + 1}); }

  /// Joins the pair of lowest rank, leftmost first, until none is left; then moves the word to the end of `tokens`.
  void finish_word(std::vector<TokenId>& tokens) {
    for (size_t index = 0; index < symbols_.size(); ++index) offer(index);
    while (!queue_.empty()) {
      const auto [rank, index, merge] = queue_.top();
      queue_.pop();
      if (pair_at(index) == merge->pair()) apply(index, merge->joined);
    }
    for (size_t index = 0; index != symbols_.size(); index = symbols_[index].next)
      tokens.push_back(symbols_[index].token);
    symbols_.clear();
  }

 private:
  /// A link that points outside the word means that there is no such neighbour.
  struct Symbol {
    TokenId token;
    size_t previous;
    size_t next;
  };
  using Offer = std::tuple<std::uint32_t, size_t, const Merge*>;  ///< A rule's rank, where it applied, and the rule.

  [[nodiscard]] std::optional<std::pair<TokenId, TokenId>> pair_at(size_t index) const noexcept {
    if (index >= symbols_.size() || symbols_[index].next >= symbols_.size()) return std::nullopt;
    return std::pair{symbols_[index].token, symbols_[symbols_[index].next].token};
  }

  void offer(size_t index) {
    const auto pair = pair_at(index);
    if (!pair) return;
    const auto found = std::ranges::lower_bound(merges_, *pair, {}, &Merge::pair);
    if (found != merges_.end() && found->pair() == *pair) queue_.emplace(found->rank, index, &*found);
  }

  void apply(size_t index, TokenId joined) {
    Symbol& symbol = symbols_[index];
    symbol.token = joined;
    // The right half loses its link, which voids what the queue still holds for it.
    symbol.next = std::exchange(symbols_[symbol.next].next, symbols_.size());
    if (symbol.next < symbols_.size()) symbols_[symbol.next].previous = index;
    offer(symbol.previous);
    offer(index);
  }

  std::span<const Merge> merges_;
  std::vector<Symbol> symbols_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
};

}  // namespace ingot::inline INGOT_ABI
