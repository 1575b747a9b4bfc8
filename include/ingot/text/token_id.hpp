#pragma once

#include <cstdint>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

/// The index of a token in its vocabulary.
using TokenId = std::uint32_t;

}  // namespace ingot::inline INGOT_ABI
