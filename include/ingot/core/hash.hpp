#pragma once

#include <cstdint>
#include <string_view>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

/// 64-bit FNV-1a. Weight files and generated headers store its results, so it must not change.
struct Hash {
  std::uint64_t value = 0xcbf29ce484222325;

  constexpr void add(std::uint64_t unit) noexcept { value = (value ^ unit) * 0x100000001b3; }
};

constexpr std::uint64_t hash_of(std::string_view text) noexcept {
  Hash hash;
  for (const char character : text) hash.add(static_cast<unsigned char>(character));
  return hash.value;
}

}  // namespace ingot::inline INGOT_ABI
