#pragma once

#include <algorithm>

#include <ingot/kernels/layer_norm.hpp>
#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/rotate.hpp>
#include <ingot/layers/context.hpp>

namespace ingot::inline INGOT_ABI {

/// Brings rows into the form that weights of this format multiply, in scratch. Each row has its own scale, so its
/// result does not depend on the others. A `norm` is applied on the way.
template <Precision P>
MatmulInput<P> narrow(MatrixView<const float> x, const MatrixFormat& format, Context context,
                      const Normalization& norm = {}) noexcept {
  if constexpr (P == Precision::f32) {
    if (!norm) return {x};
    const auto normalized = context.scratch<float, dynamic_extent, dynamic_extent>(x.extent(0), x.extent(1));
    context.parallel_for(x.extent(0), x.extent(1) * elementwise_cost, [&](Range rows) {
      for (size_t row = rows.begin; row < rows.end; ++row) layer_norm(x[row], norm, normalized[row]);
    });
    return {normalized};
  } else {
    const size_t count = x.extent(0);
    const auto rows = context.scratch<ActivationOf<P>, dynamic_extent, dynamic_extent>(
        count, format.steps() * format.inputs_per_step());
    const auto scales = context.scratch<float, dynamic_extent>(count);
    const auto scope = context.scope();
    const size_t parts = context.parts(x.size() * elementwise_cost);
    const auto staged = context.rooms<float, dynamic_extent>(parts, x.extent(1));
    context.parallel(parts, [&](size_t part) {
      const Range mine = Range{0, count}.part(part, parts);
      for (size_t row = mine.begin; row < mine.end; ++row) {
        if (norm) layer_norm(x[row], norm, staged(part));
        if (format.rotation > 1) rotate(norm ? staged(part) : x[row], format.rotation, staged(part));
        const VectorView<const float> values = norm || format.rotation > 1 ? staged(part) : x[row];
        scales[row] = quantize(values, peak(values), rows[row]);
      }
    });
    return {.rows = rows, .row_scales = scales.data()};
  }
}

/// `matmul`, shared among the context's threads.
template <Precision P>
void multiply(const MatmulInput<P>& x, const PackedMatrix& weights, const Epilogue& epilogue, MatrixView<float> y,
              Context context) noexcept {
  const size_t parts = context.parts(product_cost(y.extent(0), y.extent(1) * weights.format.inputs));
  // Every thread reads all of the side that is not split, so that should be the smaller one.
  const bool split_rows = y.extent(0) >= y.extent(1);
  context.parallel(parts, [&](size_t part) {
    const Range rows = Range{0, y.extent(0)}.part(split_rows ? part : 0, split_rows ? parts : 1);
    const Range outputs = Range{0, y.extent(1)}.part(split_rows ? 0 : part, split_rows ? 1 : parts, panel_width);
    if (outputs.empty()) return;
    matmul(x.part(rows), weights.outputs(outputs), epilogue.part(rows, outputs), y.rows(rows).channels(outputs));
  });
}

/// `y = epilogue(norm(x) · weightsᵀ + bias)` from floats to floats.
template <Precision P>
void linear(MatrixView<const float> x, const PackedMatrix& weights, const Epilogue& epilogue, MatrixView<float> y,
            Context context, const Normalization& norm = {}) noexcept {
  const auto scope = context.scope();
  multiply(narrow<P>(x, weights.format, context, norm), weights, epilogue, y, context);
}

}  // namespace ingot::inline INGOT_ABI
