#pragma once

// Random numbers that are a function of a seed and a position, so that neither chunks nor threads can change them.

#include <cmath>
#include <cstdint>
#include <numbers>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

/// The output function of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) noexcept {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

}  // namespace detail

/// Uniform, above 0 and up to 1.
constexpr float uniform_at(std::uint64_t seed, std::uint64_t position) noexcept {
  const std::uint64_t bits = detail::scramble(detail::scramble(seed) + (position + 1) * 0x9e3779b97f4a7c15);
  return static_cast<float>(static_cast<std::int32_t>(bits >> 40U) + 1) * 0x1p-24F;
}

/// Normal, of deviation 1, by Box and Muller's method.
inline float normal_at(std::uint64_t seed, std::uint64_t position) noexcept {
  const float radius = std::sqrt(-2 * std::log(uniform_at(seed, 2 * position)));
  return radius * std::cos(2 * std::numbers::pi_v<float> * uniform_at(seed, 2 * position + 1));
}

}  // namespace ingot::inline INGOT_ABI
