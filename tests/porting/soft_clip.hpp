#pragma once

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL "porting/soft_clip-inl.hpp"
#include <ingot/simd/for_each_target.inc>

inline void soft_clip(ingot::VectorView<float> x, float drive) { INGOT_DISPATCH(soft_clip(x, drive)); }
