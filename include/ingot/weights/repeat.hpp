#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

/// Whether the same tensors, in the same order, lie below two places.
constexpr bool are_alike(const WeightTable& table, std::string_view one, std::string_view other) noexcept {
  const Descriptor* const end = table.tensors.data() + table.tensors.size();
  const auto next_below = [&](std::string_view place, const Descriptor* tensor) {
    // Testing single characters first spares the compiler most comparisons.
    for (const size_t dot = place.size(); tensor != end; ++tensor) {
      const std::string_view name = tensor->name;
      if (name.size() > dot && name[dot] == '.' && name[dot - 1] == place[dot - 1] && name.starts_with(place)) break;
    }
    return tensor;
  };
  const Descriptor* first = next_below(one, table.tensors.data());
  const Descriptor* second = next_below(other, table.tensors.data());
  for (; first != end && second != end; first = next_below(one, first + 1), second = next_below(other, second + 1)) {
    if (first->name.substr(one.size()) != second->name.substr(other.size()) || first->shape != second->shape ||
        first->precision != second->precision) {
      return false;
    }
  }
  return first == second;
}

/// A layer that is like the first shares its constructor, which makes a deep model several times quicker to compile.
template <class Layer, class First, class At>
Layer bind_like(First first, const Weights& weights, At place) {
  if constexpr (are_alike(At::table, First::name, At::name)) {
    return Layer(weights.redirected(First::name, At::name), first);
  } else {
    return Layer(weights, place);
  }
}

}  // namespace detail

/// `Count` layers of one type, bound to `place.0`, `place.1` and so on.
template <class Layer, size_t Count, class At>
std::array<Layer, Count> repeat(const Weights& weights, At place) {
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return std::array<Layer, Count>{detail::bind_like<Layer>(inside<0>(place), weights, inside<Index>(place))...};
  }(std::make_index_sequence<Count>());
}

}  // namespace ingot::inline INGOT_ABI
