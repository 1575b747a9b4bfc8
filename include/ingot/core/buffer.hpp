#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Aligned bytes on the heap, zero at first. Assigning a buffer of equal size does not allocate.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size)
      : data_(static_cast<std::byte*>(::operator new(size, std::align_val_t{alignment}))), size_(size) {
    clear();
  }
  Buffer(const Buffer& other) : Buffer(other.size_) { copy_bytes(other); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  ~Buffer() { ::operator delete(data_, std::align_val_t{alignment}); }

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
