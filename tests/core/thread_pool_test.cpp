#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <pthread.h>
#include <unistd.h>

#include <ingot/core/thread_pool.hpp>

namespace ingot::test {
namespace {

constexpr std::chrono::milliseconds long_enough_to_sleep{20};

/// Waits for `done`. It gives up only so that a broken pool fails a test, and does not hang it.
bool eventually(const auto& done, std::chrono::milliseconds patience = std::chrono::seconds(20)) {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!done()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// Whether `work` ran on one of the pool's threads before its job ended. On a busy machine that may take several jobs.
bool on_a_worker(ThreadPool& pool, const auto& work) {
  return eventually([&, caller = std::this_thread::get_id()] {
    std::atomic<bool> started = false;
    bool finished = false;
    pool.run(2, [&](size_t part) {
      if (part == 0) eventually([&] { return started.load(); }, long_enough_to_sleep);
      if (std::this_thread::get_id() == caller) return;
      started = true;
      work();
      finished = true;
    });
    CHECK(finished == started);
    return finished;
  });
}

/// Calls `body` while another thread is in the middle of a job of `parts` on the pool.
void beside_another_job(ThreadPool& pool, size_t parts, const auto& body) {
  std::atomic<bool> started = false;
  std::atomic<bool> released = false;
  std::thread other([&] {
    pool.run(parts, [&](size_t /*part*/) {
      started = true;
      released.wait(false);
    });
  });
  eventually([&] { return started.load(); });
  body();
  released = true;
  released.notify_all();
  other.join();
}

}  // namespace

TEST_CASE("a pool runs each part once, however many threads it has and however many share it") {
  constexpr int jobs = 1000;
  const size_t threads = GENERATE(2, 8, 32);
  const size_t hosts = GENERATE(1, 3, 32);
  CAPTURE(threads, hosts);
  ThreadPool pool(threads, threads);
  std::vector<std::vector<int>> runs(hosts, std::vector<int>(threads));
  std::vector<std::thread> callers;
  callers.reserve(runs.size());
  for (std::vector<int>& mine : runs) {
    callers.emplace_back([&] {
      for (int job = 0; job < jobs; ++job) pool.run(mine.size(), [&](size_t part) { ++mine[part]; });
    });
  }
  for (std::thread& caller : callers) caller.join();
  for (const std::vector<int>& mine : runs) CHECK(mine == std::vector<int>(threads, jobs));
}

TEST_CASE("a pool that fell asleep wakes for the next job, and so does a caller whose helper takes long") {
  ThreadPool pool(2, 2);
  std::this_thread::sleep_for(long_enough_to_sleep);
  CHECK(on_a_worker(pool, [] { std::this_thread::sleep_for(long_enough_to_sleep); }));
}

TEST_CASE("a second caller gets the threads that the first leaves") {
  ThreadPool pool(4, 4);
  beside_another_job(pool, 2, [&] { CHECK(on_a_worker(pool, [] {})); });
}

TEST_CASE("callers that fill the cores by themselves work alone") {
  ThreadPool pool(2, 2);
  std::thread::id helper;
  beside_another_job(pool, 1, [&] {
    pool.run(2, [&](size_t part) {
      if (part == 0) std::this_thread::sleep_for(long_enough_to_sleep);
      if (part == 1) helper = std::this_thread::get_id();
    });
  });
  CHECK(helper == std::this_thread::get_id());
}

TEST_CASE("a worker that gets no core does not hold a job up") {
  static std::atomic<bool> stalled;
  ThreadPool pool(2, 2);
  pthread_t worker{};
  REQUIRE(on_a_worker(pool, [&] { worker = pthread_self(); }));
  const auto before = std::signal(SIGUSR1, [](int /*signal*/) {
    for (stalled = true; stalled;) usleep(1000);
  });
  pthread_kill(worker, SIGUSR1);
  REQUIRE(eventually([] { return stalled.load(); }));
  std::atomic<int> parts = 0;
  std::thread caller([&] { pool.run(2, [&](size_t /*part*/) { ++parts; }); });
  CHECK(eventually([&] { return parts == 2; }));
  stalled = false;
  caller.join();
  static_cast<void>(std::signal(SIGUSR1, before));
}

#ifdef __linux__
TEST_CASE("an idle pool's threads sleep, and nothing wakes them") {
  ThreadPool pool(2, 2);
  pid_t worker = 0;
  REQUIRE(on_a_worker(pool, [&] { worker = gettid(); }));
  const auto status = [&](const std::string& key) {
    std::ifstream lines("/proc/self/task/" + std::to_string(worker) + "/status");
    std::string line;
    while (std::getline(lines, line) && !line.starts_with(key)) line.clear();
    return line;
  };
  CHECK(eventually([&] {
    const std::string naps = status("voluntary_ctxt_switches");
    std::this_thread::sleep_for(5 * long_enough_to_sleep);
    return !naps.empty() && status("voluntary_ctxt_switches") == naps && status("State").ends_with("(sleeping)");
  }));
}

TEST_CASE("a spinning thread notices that another wants its core") {
  bool noticed = false;
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    const std::jthread rival([](const std::stop_token& stop) {
      while (!stop.stop_requested()) detail::relax();
    });
    noticed = eventually([] { return detail::spin_until([] { return false; }) == detail::Spin::crowded; });
  }).join();
  CHECK(noticed);
}
#endif

TEST_CASE("a pool has at least one thread, and no more than there are cores") {
  CHECK(ThreadPool(0).concurrency() == 1);
  CHECK(ThreadPool(100000).concurrency() == available_cores());
}

}  // namespace ingot::test
