#pragma once

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <fmt/format.h>

namespace example {

/// A progress bar on standard error. It appears only on a terminal, and only once the work has taken a while.
/// It is one line of formatting because the `indicators` library throws when LANG names a locale that is not installed.
class Progress {
 public:
  /// Prints a line for each new percentage instead, whatever standard error is.
  bool in_lines = false;

  /// `share` is from 0 to 1.
  void show(double share) {
    const int percent = static_cast<int>(std::clamp(share, 0.0, 1.0) * 100);
    if (in_lines && std::exchange(last_percent_, percent) != percent) std::cerr << fmt::format("{}%\n", percent);
    const auto now = std::chrono::steady_clock::now();
    if (in_lines || !on_terminal_ || line_is_taken_ || now < next_drawing_) return;
    std::cerr << fmt::format("\r[{:=>{}}{:{}}] {:3}%", ">", 1 + percent / 2, "", 50 - percent / 2, percent);
    next_drawing_ = now + std::chrono::milliseconds(100);
    visible_ = true;
  }

  /// Frees the line for other output. If that `keeps_line`, by ending without a line break, the bar stays away.
  void hide(bool keeps_line = false) {
    line_is_taken_ = keeps_line;
    if (visible_) std::cerr << fmt::format("\r{:58}\r", "");
    visible_ = false;
  }

 private:
  bool on_terminal_ = isatty(2) != 0;
  bool visible_ = false;
  bool line_is_taken_ = false;
  int last_percent_ = -1;
  std::chrono::steady_clock::time_point next_drawing_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
};

}  // namespace example
