#pragma once

#include <array>

#include <ingot/import/models/decoder.hpp>
#include <ingot/import/models/fastconformer.hpp>
#include <ingot/import/models/generic.hpp>
#include <ingot/import/models/hift.hpp>
#include <ingot/import/models/mobilenet_v2.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The first that recognises a checkpoint imports it.
inline constexpr std::array families{
    mobilenet_v2_family, hift_family, fastconformer_family, decoder_family,
    generic_family,  // Takes anything, so it stays last.
};

}  // namespace ingot::inline INGOT_ABI::import
