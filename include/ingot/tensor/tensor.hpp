#pragma once

#include <concepts>
#include <type_traits>

#include <ingot/core/buffer.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// Contiguous, aligned elements on the heap, zero at first. Assigning a tensor of equal size does not allocate.
template <class T, size_t... Shape>
  requires std::is_trivially_copyable_v<T>
class Tensor {
 public:
  using extents_type = Extents<Shape...>;

  /// Dynamic extents are 0.
  Tensor() : Tensor(extents_type()) {}

  /// Takes the dynamic extents.
  template <std::integral... Dynamic>
    requires(sizeof...(Dynamic) > 0 && sizeof...(Dynamic) == extents_type::rank_dynamic())
  explicit Tensor(Dynamic... dynamic) : Tensor(extents_type(dynamic...)) {}

  explicit Tensor(extents_type extents) : extents_(extents), buffer_(extents.size() * sizeof(T)) {}

  [[nodiscard]] T* data() noexcept { return reinterpret_cast<T*>(buffer_.data()); }
  [[nodiscard]] const T* data() const noexcept { return reinterpret_cast<const T*>(buffer_.data()); }
  [[nodiscard]] size_t extent(size_t axis) const noexcept { return extents_.extent(axis); }
  [[nodiscard]] size_t size() const noexcept { return extents_.size(); }

  [[nodiscard]] View<T, Shape...> view() noexcept { return {data(), extents_}; }
  [[nodiscard]] View<const T, Shape...> view() const noexcept { return {data(), extents_}; }

  /// A tensor goes wherever its view does.
  template <class To>
    requires std::is_convertible_v<View<T, Shape...>, To> && (To::rank() > 0)
  operator To() & noexcept {
    return view();
  }
  template <class To>
    requires std::is_convertible_v<View<const T, Shape...>, To> && (To::rank() > 0)
  operator To() const& noexcept {
    return view();
  }

  T& operator()(std::integral auto... indices) noexcept { return view()(indices...); }
  const T& operator()(std::integral auto... indices) const noexcept { return view()(indices...); }
  decltype(auto) operator[](size_t index) noexcept { return view()[index]; }
  decltype(auto) operator[](size_t index) const noexcept { return view()[index]; }

 private:
  INGOT_NO_UNIQUE_ADDRESS extents_type extents_;
  Buffer buffer_;
};

}  // namespace ingot::inline INGOT_ABI
