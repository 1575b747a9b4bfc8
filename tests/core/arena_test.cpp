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

TEST_CASE("a thread's room stays in one place, whatever else is taken") {
  Arena::Pieces small{};
  Arena::Pieces large{};
  Arena::Pieces beside_large{};
  std::byte* shared = nullptr;
  const auto work = [&](Arena& arena) {
    {
      const Arena::Scope scope(arena);
      small = arena.take_in_rooms(10, 3);
    }
    shared = arena.take(500);
    large = arena.take_in_rooms(1000, 2);
    beside_large = arena.take_in_rooms(64, 2);
  };
  Arena arena(Arena::measure(work));
  CHECK(arena.capacity() == 512 + 3 * (1024 + 64));
  work(arena);
  CHECK(small.first == shared + 512);
  CHECK(large.first == small.first);
  CHECK(beside_large.first == large.first + 1024);
  CHECK(small.stride == 1024 + 64);
  CHECK(large.stride == small.stride);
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
