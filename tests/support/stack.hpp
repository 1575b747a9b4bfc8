#pragma once

#include <cstddef>

#include <catch2/catch_test_macros.hpp>
#include <pthread.h>

namespace ingot::test {

/// Runs `work` on a thread with the 256 KB of stack that every model must fit.
template <class Work>
void on_small_stack(Work work) {
  pthread_attr_t attributes;
  pthread_t thread{};
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, std::size_t{256} << 10U) == 0);
  const auto start = [](void* erased) -> void* { return (*static_cast<Work*>(erased))(), nullptr; };
  REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace ingot::test
