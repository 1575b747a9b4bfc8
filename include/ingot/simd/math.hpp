#pragma once

#include <ingot/simd/dispatch.hpp>

#define INGOT_KERNEL <ingot/simd/math-inl.hpp>
#include <ingot/simd/for_each_target.inc>
