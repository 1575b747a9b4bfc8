#pragma once

#include <cstdint>
#include <memory>

#include <sys/mman.h>
#include <unistd.h>

#include <ingot/tensor/view.hpp>

namespace ingot::test {

/// Which end of a buffer touches a page that faults. One that ends there is unaligned if its size is odd.
enum class Guard : std::uint8_t { before, after, by_turns };

/// Zeroed bytes between two pages that fault when touched.
inline std::shared_ptr<void> guarded_bytes(size_t bytes, Guard guard) {
  static size_t made = 0;
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t inner = round_up(bytes, page);
  void* const start = mmap(nullptr, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  INGOT_ASSERT(start != MAP_FAILED, "out of memory");
  std::byte* const open = static_cast<std::byte*>(start) + page;
  mprotect(open, inner, PROT_READ | PROT_WRITE);
  // A period of 5 is out of step with the two to four buffers of a test's round, so each gets both ends.
  const bool at_start = guard == Guard::by_turns ? made++ % 5 < 2 : guard == Guard::before;
  return {open + (at_start ? 0 : inner - bytes), [=](void* /*bytes*/) { munmap(start, inner + 2 * page); }};
}

/// Such elements, with their guard at either end by turns.
template <class T, size_t... Shape>
class Guarded : public View<T, Shape...> {
 public:
  explicit Guarded(std::integral auto... dynamic) {
    const Extents<Shape...> extents{dynamic...};
    pages_ = guarded_bytes(extents.size() * sizeof(T), Guard::by_turns);
    View<T, Shape...>::operator=({static_cast<T*>(pages_.get()), extents});
  }

 private:
  std::shared_ptr<void> pages_;
};

template <class T = float>
using GuardedVector = Guarded<T, dynamic_extent>;
template <class T = float>
using GuardedMatrix = Guarded<T, dynamic_extent, dynamic_extent>;
template <class T = float>
using GuardedGrid = Guarded<T, dynamic_extent, dynamic_extent, dynamic_extent>;

}  // namespace ingot::test
