#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <ingot/core/assert.hpp>
#include <ingot/core/buffer.hpp>

namespace ingot::inline INGOT_ABI {

/// Scratch memory, taken and given back like a stack. Beside what all threads share, each has a room that stays in one
/// place: writing where another core last wrote means taking the lines out of its cache.
class Arena {
 public:
  struct Size {
    size_t shared = 0;
    size_t room = 0;
    size_t rooms = 0;
  };

  /// A piece of each room.
  struct Pieces {
    std::byte* first;
    size_t stride;
  };

  /// Gives back, when it ends, all that was taken during its life.
  class [[nodiscard]] Scope {
   public:
    explicit Scope(Arena& arena) noexcept
        : arena_(arena), used_(arena.used_), used_of_rooms_(arena.used_of_rooms_), borrowed_(arena.borrowed_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      arena_.used_ = used_;
      arena_.used_of_rooms_ = used_of_rooms_;
      while (arena_.borrowed_.size() > borrowed_) arena_.borrowed_.pop_back();
    }

   private:
    Arena& arena_;
    size_t used_;
    size_t used_of_rooms_;
    size_t borrowed_;
  };

  Arena() = default;
  explicit Arena(const Size& size) : size_(size), memory_(size.shared + size.rooms * size.room) {}

  /// The size that `work(arena)` needs, found by running it on an arena that borrows from the heap.
  template <class Work>
  static Size measure(Work&& work) {
    Size peak;
    Arena arena;
    arena.peak_ = &peak;
    work(arena);
    return peak;
  }

  /// Aligned memory with unspecified contents.
  [[nodiscard]] std::byte* take(size_t bytes) noexcept {
    const size_t offset = used_;
    used_ += round_up(bytes, alignment);
    return used_ <= size_.shared ? memory_.data() + offset : borrow(used_ - offset, 0);
  }

  /// The same in each of the first `rooms`.
  [[nodiscard]] Pieces take_in_rooms(size_t bytes, size_t rooms) noexcept {
    const size_t offset = used_of_rooms_;
    const size_t piece = round_up(bytes, alignment);
    used_of_rooms_ += piece;
    if (used_of_rooms_ > size_.room || rooms > size_.rooms) return {borrow(rooms * piece, rooms), piece};
    return {memory_.data() + size_.shared + offset, size_.room};
  }

  [[nodiscard]] size_t capacity() const noexcept { return memory_.size(); }

 private:
  INGOT_NOINLINE std::byte* borrow(size_t bytes, size_t rooms) noexcept {
    INGOT_ASSERT(peak_ != nullptr, "a call needs more scratch than the dry run that sized its arena");
    *peak_ = {std::max(peak_->shared, used_), std::max(peak_->room, used_of_rooms_), std::max(peak_->rooms, rooms)};
    return borrowed_.emplace_back(bytes).data();
  }

  Size size_;
  Buffer memory_;
  size_t used_ = 0;
  size_t used_of_rooms_ = 0;
  Size* peak_ = nullptr;  ///< Only while measuring.
  std::vector<Buffer> borrowed_;
};

}  // namespace ingot::inline INGOT_ABI
