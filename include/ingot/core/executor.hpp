#pragma once

#include <concepts>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// A borrowed callable that takes the index of one part of a job.
class Task {
 public:
  Task() = default;
  template <std::invocable<size_t> Function>
    requires(!std::same_as<Function, Task>)
  Task(const Function& function) noexcept
      : function_(&function),
        call_([](const void* erased, size_t index) { (*static_cast<const Function*>(erased))(index); }) {}

  void operator()(size_t index) const noexcept { call_(function_, index); }

 private:
  const void* function_ = nullptr;
  void (*call_)(const void*, size_t) = nullptr;
};

/// `run(count, task)` calls `task` once with each index below `count`, in any order and on any threads, and returns
/// when all are done. `count` never exceeds `concurrency()`, and no part waits for another.
template <class T>
concept Pool = requires(T& pool, size_t count, Task task) {
  { pool.concurrency() } -> std::convertible_to<size_t>;
  pool.run(count, task);
};

/// Where a model's work runs: on the calling thread by default, or on a borrowed `Pool`.
class Executor {
 public:
  Executor() = default;
  template <Pool Threads>
    requires(!std::same_as<const Threads, const Executor>)
  Executor(Threads& pool) noexcept
      : pool_(&pool),
        run_([](void* erased, size_t count, Task task) { static_cast<Threads*>(erased)->run(count, task); }),
        concurrency_(pool.concurrency() > 1 ? pool.concurrency() : 1) {}

  [[nodiscard]] size_t concurrency() const noexcept { return concurrency_; }
  void run(size_t count, Task task) const noexcept { run_(pool_, count, task); }

 private:
  void* pool_ = nullptr;
  void (*run_)(void*, size_t, Task) = [](void*, size_t count, Task task) {
    for (size_t index = 0; index < count; ++index) task(index);
  };
  size_t concurrency_ = 1;
};

}  // namespace ingot::inline INGOT_ABI
