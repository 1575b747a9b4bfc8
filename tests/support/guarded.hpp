#pragma once

#include <memory>

#include <sys/mman.h>
#include <unistd.h>

#include <ingot/tensor/view.hpp>

namespace ingot::test {

/// Zeroed elements between two pages that fault when touched. They end at the second page, so an odd size is unaligned;
/// two in five of the buffers that a test makes start at the first page instead.
template <class T, size_t... Shape>
class Guarded : public View<T, Shape...> {
 public:
  explicit Guarded(std::integral auto... dynamic) {
    static size_t made = 0;
    const Extents<Shape...> extents{dynamic...};
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t bytes = extents.size() * sizeof(T);
    const size_t inner = round_up(bytes, page);
    void* const start = mmap(nullptr, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    INGOT_ASSERT(start != MAP_FAILED, "out of memory");
    pages_.reset(start, [size = inner + 2 * page](void* mapped) { munmap(mapped, size); });
    std::byte* const open = static_cast<std::byte*>(start) + page;
    mprotect(open, inner, PROT_READ | PROT_WRITE);
    // A period of 5 is out of step with the two to four buffers of a test's round, so each gets both ends.
    const bool at_start = made++ % 5 < 2;
    View<T, Shape...>::operator=({reinterpret_cast<T*>(open + (at_start ? 0 : inner - bytes)), extents});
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
