#pragma once

#include <ingot/core/executor.hpp>

namespace ingot::test {

/// Stands in for any number of threads on any machine: it runs the parts of a job last first.
struct BackwardPool {
  size_t threads = 1;
  size_t jobs = 0;

  [[nodiscard]] size_t concurrency() const { return threads; }
  void run(size_t count, Task task) {
    ++jobs;
    while (count != 0) task(--count);
  }
};

}  // namespace ingot::test
