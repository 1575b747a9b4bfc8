#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The bytes of a file that a tensor claims.
struct Claim {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::string name;
};

/// Refuses claims that overlap, and returns where the last one ends.
inline Result<std::uint64_t> end_of_claims(const std::vector<Claim>& claims) {
  std::multimap<std::uint64_t, const Claim*> by_begin;
  for (const Claim& claim : claims) {
    if (claim.end != claim.begin) by_begin.emplace(claim.begin, &claim);
  }
  const Claim* last = nullptr;
  for (const auto& [begin, claim] : by_begin) {
    if (last != nullptr && begin < last->end) {
      return fail("the tensors ", quote(last->name), " and ", quote(claim->name), " overlap at byte ", begin);
    }
    last = claim;
  }
  return last != nullptr ? last->end : 0;
}

}  // namespace ingot::inline INGOT_ABI::import
