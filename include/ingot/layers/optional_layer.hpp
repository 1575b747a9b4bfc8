#pragma once

#include <type_traits>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

struct AbsentLayer {
  AbsentLayer(const auto&... /*unused*/) noexcept {}

  auto operator()(auto x, const auto&... /*unused*/) const noexcept { return x; }
  /// As a `LayerNorm`'s.
  static auto of(auto x) noexcept { return x; }
};

}  // namespace detail

/// A layer that some configurations of a model lack. In those it binds no weights, and returns its input.
template <bool Present, class Layer>
using OptionalLayer = std::conditional_t<Present, Layer, detail::AbsentLayer>;

}  // namespace ingot::inline INGOT_ABI
