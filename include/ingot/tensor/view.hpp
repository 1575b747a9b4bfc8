#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include <ingot/tensor/extents.hpp>

namespace ingot::inline INGOT_ABI {

/// Borrowed elements with a shape. The last axis is contiguous; the others have strides, so a slice is a view too.
template <class T, size_t First, size_t... Rest>
class View {
  static constexpr size_t axes = 1 + sizeof...(Rest);
  using Sizes = std::array<size_t, axes>;

 public:
  using element_type = T;
  using value_type = std::remove_const_t<T>;
  using extents_type = Extents<First, Rest...>;

  static constexpr size_t rank() noexcept { return axes; }
  static constexpr size_t static_extent(size_t axis) noexcept { return extents_type::static_extent(axis); }

  /// The static extent of the last axis: activations are channels-last.
  static constexpr size_t channel_count = extents_type::static_extent(axes - 1);

  constexpr View() = default;

  /// Contiguous elements; takes the dynamic extents.
  template <std::integral... Dynamic>
    requires(sizeof...(Dynamic) == extents_type::rank_dynamic())
  constexpr explicit View(T* data, Dynamic... dynamic) noexcept : View(data, extents_type(dynamic...)) {}

  constexpr View(T* data, extents_type extents) noexcept : data_(data), extents_(extents) {
    if constexpr (axes > 1) {
      for (size_t axis = axes - 1; axis > 0; --axis) strides_[axis - 1] = stride(axis) * extent(axis);
    }
  }

  /// Takes every extent, and every stride in elements; the last stride is 1.
  constexpr View(T* data, const Sizes& extents, const Sizes& strides) noexcept : data_(data), extents_(extents) {
    INGOT_ASSERT(strides[axes - 1] == 1, "the last axis of a view must be contiguous");
    if constexpr (axes > 1) {
      for (size_t axis = 0; axis + 1 < axes; ++axis) strides_[axis] = strides[axis];
    }
  }

  /// Adds const and forgets static extents implicitly; claims them explicitly, with a check at run time.
  template <class U, size_t OtherFirst, size_t... OtherRest>
    requires(std::is_same_v<T, U> || std::is_same_v<T, const U>) && (sizeof...(OtherRest) == sizeof...(Rest)) &&
            extents_match<OtherFirst, First> && (extents_match<OtherRest, Rest> && ...)
  constexpr explicit((First != dynamic_extent && OtherFirst == dynamic_extent) ||
                     ((Rest != dynamic_extent && OtherRest == dynamic_extent) || ...))
      View(View<U, OtherFirst, OtherRest...> other) noexcept
      : View(other.data(), other.extents().all(), other.strides()) {}

  [[nodiscard]] constexpr T* data() const noexcept { return data_; }
  [[nodiscard]] constexpr extents_type extents() const noexcept { return extents_; }
  [[nodiscard]] constexpr size_t extent(size_t axis) const noexcept { return extents_.extent(axis); }
  [[nodiscard]] constexpr size_t stride(size_t axis) const noexcept { return axis + 1 < axes ? strides_[axis] : 1; }
  [[nodiscard]] constexpr size_t size() const noexcept { return extents_.size(); }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

  [[nodiscard]] constexpr Sizes strides() const noexcept {
    size_t axis = 0;
    return {stride(axis++), (static_cast<void>(Rest), stride(axis++))...};
  }

  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    return empty() || strides() == View(data_, extents_).strides();
  }

  /// One element.
  template <std::integral... Indices>
    requires(sizeof...(Indices) == sizeof...(Rest))
  constexpr T& operator()(size_t first, Indices... rest) const noexcept {
    if constexpr (axes == 1) {
      return (*this)[first];
    } else {
      return (*this)[first](static_cast<size_t>(rest)...);
    }
  }

  /// The view of one rank less at `index` of the first axis; at rank 1, the element.
  constexpr decltype(auto) operator[](size_t index) const noexcept {
    INGOT_DEBUG_ASSERT(index < extent(0), "index out of range");
    if constexpr (axes == 1) {
      return data_[index];
    } else {
      return [&]<size_t... Axis>(std::index_sequence<Axis...>) {
        return View<T, Rest...>(data_ + index * stride(0), {extent(Axis + 1)...}, {stride(Axis + 1)...});
      }(std::make_index_sequence<axes - 1>());
    }
  }

  /// A part of the first axis.
  [[nodiscard]] constexpr auto rows(Range range) const noexcept { return slice<0>(range); }

  /// A part of the last axis.
  [[nodiscard]] constexpr auto channels(Range range) const noexcept { return slice<axes - 1>(range); }

  /// `Count` indices of the last axis from `Begin`, checked at compile time.
  template <size_t Begin, size_t Count>
    requires(Begin + Count <= channel_count)
  [[nodiscard]] constexpr auto channels() const noexcept {
    return slice<axes - 1, Count>({Begin, Begin + Count});
  }

  /// A part of any axis. Its extent is static if `Count` is given.
  template <size_t Axis, size_t Count = dynamic_extent>
    requires(Axis < axes)
  [[nodiscard]] constexpr auto slice(Range range) const noexcept {
    INGOT_ASSERT(range.begin <= range.end && range.end <= extent(Axis), "slice out of range");
    return [&]<size_t... Each>(std::index_sequence<Each...>) {
      return View<T, (Each == Axis ? Count : static_extent(Each))...>(
          data_ + range.begin * stride(Axis), {(Each == Axis ? range.size() : extent(Each))...}, strides());
    }(std::make_index_sequence<axes>());
  }

  /// The same contiguous elements in another shape, of which one extent may be dynamic and is then inferred.
  template <size_t... To>
    requires(Extents<To...>::rank_dynamic() <= 1) &&
            extents_match<(extents_type::rank_dynamic() > 0 ? dynamic_extent : (First * ... * Rest)),
                          (Extents<To...>::rank_dynamic() > 0 ? dynamic_extent : (To * ...))>
  [[nodiscard]] constexpr View<T, To...> reshape() const noexcept {
    constexpr size_t known = ((To == dynamic_extent ? 1 : To) * ...);
    const Extents<To...> to(std::array{(To == dynamic_extent ? size() / known : To)...});
    INGOT_ASSERT(is_contiguous() && to.size() == size(), "reshape needs contiguous elements, equal in number");
    return {data_, to};
  }

  /// All elements of a contiguous view.
  [[nodiscard]] constexpr std::span<T> flat() const noexcept { return {reshape<dynamic_extent>().data(), size()}; }

  [[nodiscard]] constexpr T* begin() const noexcept
    requires(axes == 1)
  {
    return data_;
  }
  [[nodiscard]] constexpr T* end() const noexcept
    requires(axes == 1)
  {
    return data_ + size();
  }

 private:
  T* data_ = nullptr;
  INGOT_NO_UNIQUE_ADDRESS extents_type extents_;
  INGOT_NO_UNIQUE_ADDRESS detail::Sizes<axes - 1, 1> strides_{};
};

/// A sequence: `[time, Channels]`.
template <size_t Channels, class T = float>
using Frames = View<T, dynamic_extent, Channels>;

/// Views whose extents are all dynamic. Kernels take these, so that they are compiled once for all shapes.
template <class T>
using VectorView = View<T, dynamic_extent>;
template <class T>
using MatrixView = View<T, dynamic_extent, dynamic_extent>;
template <class T>
using GridView = View<T, dynamic_extent, dynamic_extent, dynamic_extent>;

/// Copies elements between views of one shape. They may overlap if `to` starts first.
template <class From, size_t... Got, class To, size_t... Want>
  requires std::is_same_v<const From, const To> && (extents_match<Got, Want> && ...)
void copy(View<From, Got...> from, View<To, Want...> to) noexcept {
  INGOT_ASSERT(from.extents().all() == to.extents().all(), "copy needs views of one shape");
  if (from.empty()) return;
  if (from.is_contiguous() && to.is_contiguous()) {
    std::memmove(to.data(), from.data(), from.size() * sizeof(To));
  } else if constexpr (sizeof...(Got) > 1) {
    for (size_t row = 0; row < from.extent(0); ++row) copy(from[row], to[row]);
  }
}

template <class T, size_t... Shape>
void fill(View<T, Shape...> view, std::type_identity_t<T> value) noexcept {
  if constexpr (sizeof...(Shape) == 1) {
    for (T& element : view) element = value;
  } else {
    for (size_t row = 0; row < view.extent(0); ++row) fill(view[row], value);
  }
}

}  // namespace ingot::inline INGOT_ABI
