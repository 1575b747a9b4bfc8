#pragma once

#include <cstdint>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/pair_products-inl.hpp>
#include <ingot/simd/for_each_target.inc>

// Winograd's inner product (1968) trades a multiplication for two additions:
//
//     a·u + b·v = (a + v)·(b + u) - a·b - u·v
//
// a·b belongs to a row and u·v to an output, so each is needed only once. In integers it is exact. A 16-bit matmul
// treats two of every three steps so, which keeps multipliers and adders equally busy on a CPU that has both to spare.

namespace ingot::inline INGOT_ABI {

/// Whether a product of this many rows gains more by pairing than `pair_products` costs, on this CPU.
inline bool gains_by_pairing(size_t rows, const MatrixFormat& format) noexcept {
  constexpr size_t least_rows = 21;
  constexpr size_t least_saved_in_a_row = 32;
  return format.precision == Precision::int16 && rows >= least_rows &&
         format.steps() / 3 * format.panels() >= least_saved_in_a_row && has_spare_adders();
}

/// For each row, the sum modulo 2³² of a·b over its whole triples of 32-bit words (a, b, c). A `MatmulInput` takes
/// them.
///
///     pair_products(input.rows, products);
///     input.pair_products = products.data();
inline void pair_products(MatrixView<const std::int16_t> x, VectorView<std::int32_t> products) noexcept {
  INGOT_ASSERT(x.extent(0) <= products.size(), "pair_products needs room for every row");
  INGOT_DISPATCH_DOT(pair_products(x, products.data()));
}

}  // namespace ingot::inline INGOT_ABI
