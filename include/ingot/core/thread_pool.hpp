#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include <ingot/core/executor.hpp>

namespace ingot::inline INGOT_ABI {

/// How many cores this process may use.
inline size_t available_cores() noexcept {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<size_t>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

/// Persistent threads that spin briefly between jobs, then sleep. The calling thread counts as one of them.
/// Any number of models and threads may share a pool: a caller that finds it busy does its job alone.
class ThreadPool {
 public:
  /// Starts no more threads than there are cores to run them.
  explicit ThreadPool(size_t threads = available_cores())
      : workers_(std::clamp<size_t>(threads, 1, available_cores()) - 1) {
    for (size_t index = 0; index < workers_.size(); ++index) {
      workers_[index].thread = std::thread([this, index] { serve(workers_[index], index + 1); });
    }
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    for (Worker& worker : workers_) worker.post(stopping);
    for (Worker& worker : workers_) worker.thread.join();
  }

  [[nodiscard]] size_t concurrency() const noexcept { return workers_.size() + 1; }

  void run(size_t count, Task task) noexcept {
    if (count <= 1 || count > concurrency() || busy_.exchange(true, std::memory_order_acquire)) {
      Executor().run(count, task);
      return;
    }
    // Part i goes to thread i, so that consecutive layers find their rows in the same cache.
    for (size_t part = 1; part < count; ++part) {
      workers_[part - 1].task = task;
      workers_[part - 1].post(posted);
    }
    task(0);
    // A worker that is asleep or without a core must not hold the job up.
    for (size_t part = 1; part < count; ++part) workers_[part - 1].run_if_posted(part);
    for (size_t part = 1; part < count; ++part) {
      const auto done = [&] { return workers_[part - 1].state.load(std::memory_order_acquire) == idle; };
      while (!spin_until(done)) std::this_thread::yield();
    }
    busy_.store(false, std::memory_order_release);
  }

 private:
  enum State : std::uint32_t { idle, posted, running, stopping };  // NOLINT(performance-enum-size): a futex word

  struct alignas(2 * alignment) Worker {
    std::atomic<State> state = idle;
    std::atomic<bool> asleep = false;
    Task task;
    std::thread thread;

    void post(State next) noexcept {
      state.store(next);
      if (asleep.load()) state.notify_one();
    }

    void run_if_posted(size_t part) noexcept {
      State expected = posted;
      if (state.load(std::memory_order_relaxed) != posted || !state.compare_exchange_strong(expected, running)) return;
      task(part);
      state.store(idle, std::memory_order_release);
    }
  };

  /// False if `ready` stayed false for longer than the serial steps between two layers take.
  static bool spin_until(const auto& ready) noexcept {
    constexpr std::chrono::microseconds patience{300};
    constexpr int polls_between_clock_reads = 1024;
    if (ready()) return true;
    const auto start = std::chrono::steady_clock::now();
    do {
      for (int poll = 0; poll < polls_between_clock_reads; ++poll) {
        if (ready()) return true;
      }
    } while (std::chrono::steady_clock::now() - start < patience);
    return false;
  }

  static void serve(Worker& worker, size_t part) noexcept {
    State seen = idle;
    const auto called = [&] {
      seen = worker.state.load(std::memory_order_relaxed);
      return seen == posted || seen == stopping;
    };
    while (seen != stopping) {
      if (spin_until(called)) {
        worker.run_if_posted(part);
      } else {
        worker.asleep.store(true);
        worker.state.wait(seen);
        worker.asleep.store(false);
      }
    }
  }

  std::vector<Worker> workers_;
  std::atomic<bool> busy_ = false;
};

}  // namespace ingot::inline INGOT_ABI
