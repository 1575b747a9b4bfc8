#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Reads tokens, skipping white space and `//` comments. After the first surprise it is at its end, and `status` tells.
class Scanner {
 public:
  explicit Scanner(std::string_view text) noexcept : text_(text), rest_(without_byte_order_mark(text)) {}

  bool peek(std::string_view token) noexcept {
    skip_space();
    return rest_.starts_with(token);
  }
  bool accept(std::string_view token) noexcept { return peek(token) && !take(token.size()).empty(); }

  /// Takes each of the tokens, which are parted by spaces.
  void expect(std::string_view tokens) {
    for (const std::string_view token : split(tokens, " ")) {
      if (!accept(token)) refuse(join("expected '", token, "'"));
    }
  }

  /// Whether a list goes on. Takes the comma before an item, or `closing`.
  bool next_item(std::string_view closing) {
    accept(",");
    return !accept(closing) && status_;
  }

  /// A name or a number.
  std::string_view word() {
    static const std::string characters = join(identifier_characters, ".+-");
    skip_space();
    const std::string_view found = take(rest_.find_first_not_of(characters));
    if (found.empty()) refuse("expected a name or a number");
    return found;
  }

  /// What stands between single or double quotes. A backslash takes the next character as it is.
  std::string quoted() {
    const std::string_view mark = peek("'") ? "'" : "\"";
    expect(mark);
    std::string text;
    while (!rest_.empty() && !rest_.starts_with(mark)) {
      if (rest_.starts_with('\\')) take(1);
      text += take(1);
    }
    expect(mark);
    return text;
  }

  std::uint64_t count() { return checked(parse_count(word())); }

  /// Whole numbers up to `closing`.
  std::vector<std::uint64_t> counts(std::string_view closing) {
    std::vector<std::uint64_t> values;
    while (next_item(closing)) values.push_back(count());
    return values;
  }

  /// A number, or `true` or `false`.
  double real() {
    const std::string_view text = word();
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    return checked(parse_real(text));
  }

  void skip_past(std::string_view token) {
    take(rest_.find(token));
    if (take(token.size()).empty()) refuse(join("expected '", token, "'"));
  }

  /// The value of a result; its error stops the scanner.
  template <class T>
  T checked(Result<T> result) {
    if (result) return *std::move(result);
    refuse(result.error().message);
    return {};
  }

  void refuse(std::string_view cause) {
    if (!status_) return;
    const auto line = 1 + std::ranges::count(text_.substr(0, text_.size() - rest_.size()), '\n');
    status_ = fail("line ", line, ": ", cause, rest_.empty() ? "; the text is cut short" : "");
    rest_ = {};
  }

  [[nodiscard]] const Result<>& status() const noexcept { return status_; }

 private:
  std::string_view take(size_t count) noexcept {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_space() noexcept {
    take(rest_.find_first_not_of(white_space));
    while (rest_.starts_with("//")) {
      take(rest_.find('\n'));
      take(rest_.find_first_not_of(white_space));
    }
  }

  std::string_view text_;
  std::string_view rest_;
  Result<> status_;
};

}  // namespace ingot::inline INGOT_ABI::import
