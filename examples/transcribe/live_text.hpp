#pragma once

#include <iostream>
#include <string>
#include <string_view>
#include <utility>

#include <ingot/text/transcript.hpp>
#include <ingot/text/utf8.hpp>

#include "program.hpp"

/// Prints text as it is heard. What is final goes to standard output, an utterance a line. Drafts go to standard
/// error after a '~', and on a terminal each replaces the last.
class LiveText {
 public:
  explicit LiveText(example::Program& program) : program_(&program) {}

  void print(const ingot::Token& token) {
    if (token.ends_utterance) return end_line();
    // A full stop can come after its utterance has ended, and is not to start a line.
    if (token.text.empty() || (line_ended_ && !token.is_spoken())) return;
    const bool drops_space = std::exchange(line_ended_, false) && token.text.starts_with(' ');
    show_draft({});
    program_->print(token.text.substr(drops_space ? 1 : 0));
    cursor_in_text_ = true;
  }

  void end_line() {
    show_draft({});
    if (!std::exchange(line_ended_, true)) program_->print("\n");
    cursor_in_text_ = false;
  }

  void show_draft(std::string_view draft) {
    if (draft.starts_with(' ')) draft.remove_prefix(1);
    if (draft == draft_) return;
    draft_ = draft;
    if (on_terminal_) {
      constexpr std::size_t widest = 76;
      while (ingot::character_count(draft) > widest) draft.remove_prefix(ingot::first_character(draft).size);
      std::cerr << (std::exchange(cursor_in_text_, false) ? "\n" : "\r\x1b[K") << (draft.empty() ? "" : "~ ") << draft;
    } else if (!draft.empty()) {
      std::cerr << "~ " << draft << '\n';
    }
  }

 private:
  example::Program* program_;
  bool on_terminal_ = isatty(2) != 0;
  bool line_ended_ = false;
  bool cursor_in_text_ = false;
  std::string draft_;
};
