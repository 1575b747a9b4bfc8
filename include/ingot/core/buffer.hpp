#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Aligned bytes on the heap, zero at first. Assigning a buffer of equal size does not allocate.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size)
      : data_(static_cast<std::byte*>(::operator new(size, alignment_for(size)))), size_(size) {
#ifdef MADV_HUGEPAGE
    // For weights that a layer derived, as for those of a mapped file.
    if (size >= huge_page) madvise(data_, size / huge_page * huge_page, MADV_HUGEPAGE);
#endif
    clear();
  }
  Buffer(const Buffer& other) : Buffer(other.size_) { copy_bytes(other); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  ~Buffer() { ::operator delete(data_, alignment_for(size_)); }

  Buffer& operator=(const Buffer& other) {
    if (this == &other) return *this;
    if (size_ != other.size_) *this = Buffer(other.size_);
    copy_bytes(other);
    return *this;
  }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }

  [[nodiscard]] std::byte* data() noexcept { return data_; }
  [[nodiscard]] const std::byte* data() const noexcept { return data_; }
  [[nodiscard]] size_t size() const noexcept { return size_; }

  void clear() noexcept {
    if (size_ != 0) std::memset(data_, 0, size_);
  }

 private:
  static constexpr size_t huge_page = size_t{2} << 20U;

  static std::align_val_t alignment_for(size_t size) noexcept {
    return std::align_val_t{size >= huge_page ? huge_page : alignment};
  }

  void copy_bytes(const Buffer& other) noexcept {
    if (size_ != 0) std::memcpy(data_, other.data_, size_);
  }
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  std::byte* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
