#pragma once

#include <algorithm>
#include <concepts>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// How far a long call has come, in its own unit: frames, samples or tokens.
struct Progress {
  size_t done = 0;
  size_t total = 0;
};

/// Is told a call's progress after each pass over the weights, on the calling thread, and returns false to cancel it.
template <class Function>
concept Watcher = std::predicate<Function&, Progress>;

namespace detail {

/// Calls `work(range)` on `total` items, `step` at a time, until `watch` cancels. Returns how many were done.
template <Watcher Watch, std::invocable<Range> Work>
size_t in_watched_steps(size_t total, size_t step, Watch& watch, const Work& work) {
  Range part;
  while (part.end < total) {
    part = {part.end, part.end + std::min(step, total - part.end)};
    work(part);
    if (!watch(Progress{part.end, total})) break;
  }
  return part.end;
}

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI
