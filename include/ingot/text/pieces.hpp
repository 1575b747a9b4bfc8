#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/weights/string_list.hpp>

namespace ingot::inline INGOT_ABI {

/// A SentencePiece vocabulary, as far as it turns ids into text. It borrows its list.
class Pieces {
 public:
  /// Where a text stands. A space waits for the next word, so that none comes first, last or twice.
  struct State {
    bool started = false;
    bool space_waits = false;
  };

  explicit Pieces(const StringList& pieces) : pieces_(pieces), spellings_(pieces.size()) {
    for (size_t id = 0; id < pieces.size(); ++id) spellings_[id] = spell(pieces[id]);
  }

  [[nodiscard]] size_t size() const noexcept { return spellings_.size(); }

  /// As the vocabulary has it, such as "▁the" or "<en-US>".
  std::string_view operator[](size_t id) const noexcept { return pieces_[id]; }

  /// What a piece adds to a text: nothing for a tag such as `<unk>`, and else its letters, after any space that is due.
  [[nodiscard]] std::string_view text(size_t id, State& state) const noexcept {
    if (id >= spellings_.size()) return {};
    const Spelling& spelling = spellings_[id];
    state.space_waits = state.space_waits || spelling.space_before;
    if (spelling.size == 0) return {};
    const size_t space = state.started && state.space_waits ? 1 : 0;
    state = {.started = true, .space_waits = spelling.space_after};
    return {&letters_[spelling.begin - space], spelling.size + space};
  }

  /// "en-US" for the tag `<en-US>`; empty for any other piece.
  [[nodiscard]] std::string_view language(size_t id) const noexcept {
    const std::string_view piece = pieces_[id];
    const bool names_locale = is_tag(piece) && piece.size() == std::string_view("<en-US>").size() && piece[3] == '-';
    return names_locale ? piece.substr(1, piece.size() - 2) : std::string_view();
  }

 private:
  /// Its letters follow a space in `letters_`, so that a view can include that.
  struct Spelling {
    size_t begin = 0;
    size_t size = 0;
    bool space_before = false;
    bool space_after = false;
  };

  static bool is_tag(std::string_view piece) noexcept {
    return piece.size() > 2 && piece.starts_with('<') && piece.ends_with('>');
  }

  static std::string plain_text(std::string_view piece) {
    constexpr std::string_view word_mark = "\xE2\x96\x81";
    if (is_tag(piece)) {
      std::uint8_t byte = 0;
      const bool is_byte =
          piece.starts_with("<0x") && std::from_chars(&piece[3], &piece.back(), byte, 16).ptr == &piece.back();
      return is_byte ? std::string(1, static_cast<char>(byte)) : std::string();
    }
    std::string text;
    for (size_t at = 0; at < piece.size();) {
      const bool is_mark = piece.substr(at).starts_with(word_mark);
      if (!is_mark || !text.ends_with(' ')) text += is_mark ? ' ' : piece[at];
      at += is_mark ? word_mark.size() : 1;
    }
    return text;
  }

  Spelling spell(std::string_view piece) {
    const std::string plain = plain_text(piece);
    std::string_view letters = plain;
    Spelling spelling{.begin = letters_.size() + 1, .space_before = letters.starts_with(' ')};
    letters.remove_prefix(spelling.space_before ? 1 : 0);
    spelling.space_after = letters.ends_with(' ');
    letters.remove_suffix(spelling.space_after ? 1 : 0);
    spelling.size = letters.size();
    letters_.push_back(' ');
    letters_.insert(letters_.end(), letters.begin(), letters.end());
    return spelling;
  }

  StringList pieces_;
  std::vector<Spelling> spellings_;
  std::vector<char> letters_;
};

}  // namespace ingot::inline INGOT_ABI
