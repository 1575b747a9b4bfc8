#pragma once

// Ctrl-C as a request to stop. A second one ends the program at once.

#include <atomic>
#include <csignal>

namespace example {

inline std::atomic<bool> interrupted = false;

inline void catch_interruption() {
  const auto note = [](int /*signal*/) { interrupted = true; };
#ifdef _WIN32
  std::signal(SIGINT, note);
#else
  // Unlike `signal`, this also wakes a `read` that waits for input.
  struct sigaction action = {};
  action.sa_handler = note;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
#endif
}

/// Ends the program as Ctrl-C would have, so that a shell's loop stops too.
inline void end_if_interrupted() {
  if (interrupted) std::raise(SIGINT);
}

}  // namespace example
