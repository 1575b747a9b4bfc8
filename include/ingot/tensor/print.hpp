#pragma once

#include <ostream>

#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

/// Prints nested lists, with the middle of a long axis left out.
template <class T, size_t... Shape>
std::ostream& operator<<(std::ostream& stream, View<T, Shape...> view) {
  constexpr size_t shown_at_each_end = 3;
  const size_t count = view.extent(0);
  stream << '[';
  for (size_t index = 0; index < count; ++index) {
    if (index != 0) stream << ", ";
    if (index == shown_at_each_end && count > 2 * shown_at_each_end) {
      stream << "..., ";
      index = count - shown_at_each_end;
    }
    if constexpr (sizeof...(Shape) == 1) {
      stream << +view[index];  // The plus prints 8-bit integers as numbers.
    } else {
      stream << view[index];
    }
  }
  return stream << ']';
}

template <class T, size_t... Shape>
std::ostream& operator<<(std::ostream& stream, const Tensor<T, Shape...>& tensor) {
  return stream << tensor.view();
}

}  // namespace ingot::inline INGOT_ABI
