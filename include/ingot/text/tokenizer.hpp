#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <ingot/text/merges.hpp>
#include <ingot/text/words.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// GPT-2's byte-level BPE, which OPT shares. It borrows all its tables, Unicode's too, from a weight file's assets.
/// `Detokenizer` goes the other way.
class Tokenizer {
 public:
  static constexpr std::string_view pieces_asset = "pieces";                  ///< The bytes of each token.
  static constexpr std::string_view byte_tokens_asset = "byte_tokens";        ///< The `TokenId` of each byte.
  static constexpr std::string_view special_tokens_asset = "special_tokens";  ///< `TokenId`s, matched as whole text.
  static constexpr std::string_view merges_asset = "merges";
  static constexpr std::string_view character_runs_asset = "character_runs";
  static constexpr size_t byte_values = 256;

  explicit Tokenizer(const Weights& weights)
      : pieces_(weights.strings(pieces_asset)),
        byte_tokens_(weights.records<TokenId>(byte_tokens_asset)),
        special_tokens_(weights.records<TokenId>(special_tokens_asset)),
        merges_(weights.records<Merge>(merges_asset)),
        splitter_(weights.records<CharacterRun>(character_runs_asset)) {
    if (size() != 0 && byte_tokens_.size() != byte_values) weights.refuse(fail("the tokenizer is damaged"));
  }

  /// 0 if the weights came without a tokenizer. A model may have a few more outputs than this.
  [[nodiscard]] size_t size() const noexcept { return pieces_.size(); }

  /// The bytes of a token, which may be part of a character. An id that the tokenizer lacks has none.
  [[nodiscard]] std::string_view piece(TokenId token) const noexcept { return pieces_[token]; }

  /// The tokens of UTF-8 text. A special token's text, such as "<|endoftext|>", becomes that token.
  Result<std::vector<TokenId>> encode(std::string_view text) const {
    if (size() == 0) return fail("the weights came without a tokenizer");
    if (const size_t valid = valid_utf8_size(text); valid != text.size()) {
      return fail("the text is not valid UTF-8 at byte ", valid);
    }
    std::vector<TokenId> tokens;
    size_t plain = 0;
    for (size_t at = 0; at < text.size();) {
      const TokenId* const special = longest_special(text.substr(at));
      if (special == nullptr) {
        ++at;
        continue;
      }
      encode_plain(text.substr(plain, at - plain), tokens);
      tokens.push_back(*special);
      plain = at += piece(*special).size();
    }
    encode_plain(text.substr(plain), tokens);
    return tokens;
  }

 private:
  [[nodiscard]] const TokenId* longest_special(std::string_view text) const noexcept {
    const TokenId* longest = nullptr;
    for (const TokenId& token : special_tokens_) {
      const size_t to_beat = longest == nullptr ? 0 : piece(*longest).size();
      if (piece(token).size() > to_beat && text.starts_with(piece(token))) longest = &token;
    }
    return longest;
  }

  void encode_plain(std::string_view text, std::vector<TokenId>& tokens) const {
    Merger merger(merges_);
    while (!text.empty()) {
      const std::string_view word = splitter_.first_word(text);
      for (const char byte : word) merger.push(byte_tokens_[static_cast<unsigned char>(byte)]);
      merger.finish_word(tokens);
      text.remove_prefix(word.size());
    }
  }

  StringList pieces_;
  std::span<const TokenId> byte_tokens_;
  std::span<const TokenId> special_tokens_;
  std::span<const Merge> merges_;
  WordSplitter splitter_;
};

}  // namespace ingot::inline INGOT_ABI
