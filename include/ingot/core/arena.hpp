#pragma once

#include <cstddef>
#include <vector>

#include <ingot/core/assert.hpp>
#include <ingot/core/buffer.hpp>

namespace ingot::inline INGOT_ABI {

/// Scratch memory, taken and given back like a stack.
class Arena {
 public:
  /// Gives back, when it ends, all that was taken during its life.
  class [[nodiscard]] Scope {
   public:
    explicit Scope(Arena& arena) noexcept : arena_(arena), used_(arena.used_), borrowed_(arena.borrowed_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      arena_.used_ = used_;
      while (arena_.borrowed_.size() > borrowed_) arena_.borrowed_.pop_back();
    }

   private:
    Arena& arena_;
    size_t used_;
    size_t borrowed_;
  };

  explicit Arena(size_t capacity = 0) : memory_(capacity) {}

  /// The capacity that `work(arena)` needs, found by running it on an arena that borrows from the heap.
  template <class Work>
  static size_t measure(Work&& work) {
    Arena arena;
    arena.measuring_ = true;
    work(arena);
    return arena.peak_;
  }

  /// Aligned memory with unspecified contents.
  [[nodiscard]] std::byte* take(size_t bytes) noexcept {
    const size_t offset = used_;
    used_ += round_up(bytes, alignment);
    return used_ <= memory_.size() ? memory_.data() + offset : borrow(used_ - offset);
  }

  [[nodiscard]] size_t capacity() const noexcept { return memory_.size(); }

 private:
  INGOT_NOINLINE std::byte* borrow(size_t bytes) noexcept {
    INGOT_ASSERT(measuring_, "a call needs more scratch than the dry run that sized its arena");
    peak_ = used_ > peak_ ? used_ : peak_;
    return borrowed_.emplace_back(bytes).data();
  }

  Buffer memory_;
  size_t used_ = 0;
  size_t peak_ = 0;
  bool measuring_ = false;
  std::vector<Buffer> borrowed_;
};

}  // namespace ingot::inline INGOT_ABI
