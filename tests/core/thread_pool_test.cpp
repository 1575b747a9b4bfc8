#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/thread_pool.hpp>

namespace ingot::test {

TEST_CASE("a pool runs each part once, also when several threads share it") {
  constexpr int jobs = 5000;
  ThreadPool pool(4);
  const Executor executor = pool;
  std::vector<std::vector<int>> runs(3, std::vector<int>(executor.concurrency()));
  std::vector<std::thread> callers;
  callers.reserve(runs.size());
  for (std::vector<int>& mine : runs) {
    callers.emplace_back([&] {
      for (int job = 0; job < jobs; ++job) executor.run(mine.size(), [&](size_t part) { ++mine[part]; });
    });
  }
  for (std::thread& caller : callers) caller.join();
  for (const std::vector<int>& mine : runs) CHECK(mine == std::vector<int>(mine.size(), jobs));
}

TEST_CASE("a pool that fell asleep wakes for the next job") {
  ThreadPool pool(2);
  if (pool.concurrency() < 2) SKIP("needs two cores");
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::atomic<bool> started = false;
  std::thread::id helper;
  // The caller stays in its own part, so only the sleeper can take the other.
  pool.run(2, [&](size_t part) {
    if (part == 0) return started.wait(false);
    helper = std::this_thread::get_id();
    started = true;
    started.notify_one();
  });
  CHECK(helper != std::this_thread::get_id());
}

TEST_CASE("a pool has at least one thread, and no more than there are cores") {
  CHECK(ThreadPool(0).concurrency() == 1);
  CHECK(ThreadPool(100000).concurrency() == available_cores());
}

}  // namespace ingot::test
