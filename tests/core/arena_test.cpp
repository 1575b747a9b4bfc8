#include <cstdint>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/arena.hpp>

namespace ingot::test {

TEST_CASE("an arena is as large as the most that was taken at once, and a scope gives memory back") {
  std::byte* first = nullptr;
  std::byte* second = nullptr;
  const auto work = [&](Arena& arena) {
    static_cast<void>(arena.take(1));
    {
      const Arena::Scope scope(arena);
      first = arena.take(1000);
      first[999] = std::byte{1};
    }
    second = arena.take(100);
  };
  Arena arena(Arena::measure(work));
  CHECK(arena.capacity() == 64 + 1024);
  work(arena);
  CHECK(first == second);
  CHECK(reinterpret_cast<std::uintptr_t>(first) % alignment == 0);
}

TEST_CASE("the parts of a range cover it without gaps, cut at multiples of the grain") {
  for (size_t size = 0; size < 70; ++size) {
    for (size_t count = 1; count < 6; ++count) {
      const Range whole{5, 5 + size};
      size_t next = whole.begin;
      for (size_t index = 0; index < count; ++index) {
        const Range part = whole.part(index, count, 16);
        REQUIRE(part.begin == next);
        REQUIRE((part.end == whole.end || part.size() % 16 == 0));
        next = part.end;
      }
      REQUIRE(next == whole.end);
    }
  }
}

}  // namespace ingot::test
