#pragma once

// Replaces the global operator new, so only one translation unit of a program may include it.

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

#include <ingot/core/arithmetic.hpp>

namespace ingot::test {

inline std::atomic<size_t> allocation_count = 0;
inline std::atomic<size_t> allocated_bytes = 0;  ///< In all, whether freed or not.

/// How often any thread allocated while `body` ran.
template <class Body>
size_t allocations_in(const Body& body) {
  const size_t before = allocation_count;
  body();
  return allocation_count - before;
}

}  // namespace ingot::test

// NOLINTBEGIN(misc-definitions-in-headers): replacements may not be inline
INGOT_NOINLINE void* operator new(std::size_t size, std::align_val_t alignment) {
  ++ingot::test::allocation_count;
  ingot::test::allocated_bytes += size;
  const auto multiple = static_cast<std::size_t>(alignment);
  void* const memory = std::aligned_alloc(multiple, ingot::round_up(size + 1, multiple));
  if (memory == nullptr) std::abort();
  return memory;
}
INGOT_NOINLINE void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
// A sanitizer's own version would not match the `delete` below.
INGOT_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
INGOT_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
INGOT_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
INGOT_NOINLINE void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
INGOT_NOINLINE void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
