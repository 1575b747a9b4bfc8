#pragma once

#include <array>
#include <concepts>
#include <utility>

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/assert.hpp>

namespace ingot::inline INGOT_ABI {

/// Marks an extent that is known only at run time.
inline constexpr size_t dynamic_extent = static_cast<size_t>(-1);

/// Shape checks are concepts over plain numbers, so that a compiler prints both at the caller's line.
template <size_t Got, size_t Want>
concept channels_match = Got == Want;

/// As `channels_match`, but a dynamic extent passes, and is checked at run time.
template <size_t Got, size_t Want>
concept extents_match = Got == Want || Got == dynamic_extent || Want == dynamic_extent;

namespace detail {

/// `Count` run-time sizes. Unlike `std::array` it is empty for none; `Tag` lets two empty ones share an address.
template <size_t Count, int Tag>
struct Sizes : std::array<size_t, Count> {};

template <int Tag>
struct Sizes<0, Tag> {
  constexpr size_t operator[](size_t /*index*/) const noexcept { return 0; }
};

}  // namespace detail

/// The size of each axis. Only dynamic extents take storage.
template <size_t... Static>
class Extents {
 public:
  static constexpr size_t rank() noexcept { return sizeof...(Static); }
  static constexpr size_t rank_dynamic() noexcept { return dynamic_before(rank()); }
  static constexpr size_t static_extent(size_t axis) noexcept { return statics[axis]; }

  constexpr Extents() = default;

  /// From the dynamic extents alone.
  template <std::integral... Dynamic>
    requires(sizeof...(Dynamic) > 0 && sizeof...(Dynamic) == ((Static == dynamic_extent ? 1 : 0) + ...))
  constexpr explicit Extents(Dynamic... sizes) noexcept : dynamic_{{static_cast<size_t>(sizes)...}} {}

  /// From all extents; the static ones must agree.
  constexpr explicit Extents(const std::array<size_t, sizeof...(Static)>& all) noexcept {
    for (size_t axis = 0; axis < rank(); ++axis) {
      if (statics[axis] != dynamic_extent) {
        INGOT_ASSERT(all[axis] == statics[axis], "a run-time extent differs from the static one");
      } else if constexpr (rank_dynamic() > 0) {
        dynamic_[dynamic_before(axis)] = all[axis];
      }
    }
  }

  [[nodiscard]] constexpr size_t extent(size_t axis) const noexcept {
    return statics[axis] == dynamic_extent ? dynamic_[dynamic_before(axis)] : statics[axis];
  }

  [[nodiscard]] constexpr std::array<size_t, sizeof...(Static)> all() const noexcept {
    size_t axis = 0;
    return {(static_cast<void>(Static), extent(axis++))...};
  }

  /// The number of elements.
  [[nodiscard]] constexpr size_t size() const noexcept {
    size_t product = 1;
    for (const size_t extent : all()) product *= extent;
    return product;
  }

 private:
  static constexpr std::array<size_t, sizeof...(Static)> statics{Static...};

  static constexpr size_t dynamic_before(size_t axis) noexcept {
    return [axis]<size_t... Each>(std::index_sequence<Each...>) {
      return (size_t{Each < axis && Static == dynamic_extent} + ...);
    }(std::make_index_sequence<rank()>());
  }

  INGOT_NO_UNIQUE_ADDRESS detail::Sizes<((Static == dynamic_extent ? 1 : 0) + ...), 0> dynamic_{};
};

}  // namespace ingot::inline INGOT_ABI
