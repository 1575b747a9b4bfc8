#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include <ingot/core/executor.hpp>
#include <ingot/core/spin.hpp>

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
/// Any number of models and threads may share a pool. Callers that are in it together divide its threads, and once they
/// fill the cores by themselves, each works alone and the pool sleeps. No caller waits for another's job.
class ThreadPool {
 public:
  /// Starts no more threads than there are cores to run them.
  explicit ThreadPool(size_t threads = available_cores()) : ThreadPool(threads, available_cores()) {}

  /// The same for a host that knows better how many cores it has, as under a container's quota.
  ThreadPool(size_t threads, size_t cores)
      : cores_(std::max<size_t>(cores, 1)), workers_(std::clamp<size_t>(threads, 1, cores_) - 1) {
    for (Worker& worker : workers_) worker.thread = std::thread([&worker] { worker.serve(); });
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    for (Worker& worker : workers_) worker.stop();
  }

  [[nodiscard]] size_t concurrency() const noexcept { return workers_.size() + 1; }

  void run(size_t count, Task task) noexcept {
    const size_t callers = callers_.fetch_add(1, std::memory_order_relaxed) + 1;
    auto [helpers, team] = hire(std::min(count, cores_ / callers));
    // A lone caller's part i goes to thread i, so that consecutive layers find their rows in the same cache.
    const auto parts_of = [&, size = team](size_t member) {
      return size == count ? Range{member, member + 1} : Range{0, count}.part(member, size);
    };
    for (Worker* helper = helpers; helper != nullptr; helper = helper->colleague) helper->post(task, parts_of(--team));
    run_parts(task, parts_of(0));
    // A worker that is asleep or without a core must not hold the job up.
    for (Worker* helper = helpers; helper != nullptr; helper = helper->colleague) helper->run_if_posted();
    while (helpers != nullptr) std::exchange(helpers, helpers->colleague)->dismiss();
    callers_.fetch_sub(1, std::memory_order_relaxed);
  }

 private:
  enum State : std::uint32_t { idle, posted, running, stopping };  // NOLINT(performance-enum-size): a futex word

  /// Cores fetch cache lines in pairs.
  static constexpr size_t apart = 2 * alignment;

  static void run_parts(Task task, Range parts) noexcept {
    for (size_t part = parts.begin; part < parts.end; ++part) task(part);
  }

  struct Worker {
    // All that travels between two cores for a job lies in one cache line.
    alignas(apart) std::atomic<State> state = idle;
    Task task;
    Range parts;

    alignas(apart) std::atomic<bool> asleep = false;
    std::atomic<bool> awaited = false;
    std::atomic<bool> resting = false;

    // Only callers touch these.
    alignas(apart) std::atomic<bool> hired = false;
    Worker* colleague = nullptr;
    std::thread thread;

    void post(Task next, Range share) noexcept {
      task = next;
      parts = share;
      // With no fence, a worker that is just falling asleep may miss this job. Its caller then does it.
      state.store(posted, std::memory_order_release);
      if (asleep.load(std::memory_order_relaxed)) state.notify_all();
    }

    void run_if_posted() noexcept {
      State expected = posted;
      if (state.load(std::memory_order_relaxed) != posted || !state.compare_exchange_strong(expected, running)) return;
      run_parts(task, parts);
      state.store(idle);
      if (awaited.load()) state.notify_all();
    }

    void dismiss() noexcept {
      if (detail::spin_until([&] { return state.load(std::memory_order_acquire) == idle; }) != detail::Spin::ready) {
        // The worker may have lost its core, and can have this one. Yielding would not do for a real-time priority.
        awaited.store(true);
        state.wait(running);
        awaited.store(false);
      }
      hired.store(false, std::memory_order_release);
    }

    void serve() noexcept {
      State seen = idle;
      const auto called = [&] {
        seen = state.load(std::memory_order_relaxed);
        return seen == posted || seen == stopping;
      };
      while (seen != stopping) {
        const detail::Spin spin = detail::spin_until(called);
        if (spin == detail::Spin::crowded) rest();
        if (spin == detail::Spin::ready) {
          run_if_posted();
        } else {
          asleep.store(true);
          state.wait(seen);
          asleep.store(false);
        }
      }
    }

    /// Stays out of jobs for a time slice, since a worker that shares its core only holds them up.
    void rest() noexcept {
      resting.store(true, std::memory_order_relaxed);
      std::this_thread::sleep_for(std::chrono::milliseconds(4));
      resting.store(false, std::memory_order_relaxed);
    }

    void stop() noexcept {
      state.store(stopping);
      state.notify_all();
      thread.join();
    }
  };

  /// A list of free workers, and how many threads they make with the caller, which is at most `wanted`.
  std::pair<Worker*, size_t> hire(size_t wanted) noexcept {
    Worker* helpers = nullptr;
    size_t team = 1;
    for (auto worker = workers_.begin(); worker != workers_.end() && team < wanted; ++worker) {
      if (worker->resting.load(std::memory_order_relaxed)) continue;
      if (worker->hired.exchange(true, std::memory_order_acquire)) continue;
      worker->colleague = std::exchange(helpers, &*worker);
      ++team;
    }
    return {helpers, team};
  }

  size_t cores_;
  std::vector<Worker> workers_;
  std::atomic<size_t> callers_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
