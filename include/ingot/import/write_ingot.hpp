#pragma once

#include <algorithm>
#include <string>

#include <ingot/import/plan.hpp>
#include <ingot/weights/weight_writer.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

inline Directory directory_of(const Plan& plan) {
  Directory directory{plan.model};
  for (const auto& [name, value, fixed] : plan.settings) directory.settings.push_back({name, value, fixed});
  for (const auto& [name, values, precision, layout, type] : plan.tensors) {
    directory.tensors.push_back(
        {.name = name, .shape = values.shape, .precision = precision, .type = type, .layout = layout});
  }
  for (const auto& [name, bytes] : plan.assets) directory.assets.push_back({name, bytes.size()});
  return directory;
}

inline Blob as_halves(const Values& values) {
  constexpr float largest = 65504;
  std::vector<hwy::float16_t> halves(values.size());
  std::ranges::transform(values, halves.begin(),
                         [&](float value) { return hwy::F16FromF32(std::clamp(value, -largest, largest)); });
  return Blob::holding(std::move(halves));
}

inline Result<Blob> stored_bytes(const PlannedTensor& tensor, const Original& original) {
  const Shape& shape = tensor.values.shape;
  const std::optional<Descriptor>& stored = tensor.values.stored;
  const bool packed = tensor.layout == Layout::panels;
  const size_t packed_size = packed ? format_of(shape, tensor.precision).bytes() : 0;
  // Packing a second time would round a second time.
  if (packed && stored && stored->layout == Layout::panels && stored->precision == tensor.precision) {
    return original.bytes->slice(stored->offset, packed_size);
  }
  Values values = tensor.values.read();
  if (!all_finite(values)) {
    const auto bad = std::ranges::find_if_not(values, is_finite);
    return fail("tensor ", quote(tensor.name), ": element ", bad - values.begin(), " is NaN or infinite");
  }
  if (tensor.type == DataType::f16) return as_halves(values);
  if (!packed) return Blob::holding(std::move(values));
  std::vector<std::byte> bytes(packed_size);
  pack(values, shape, tensor.precision, bytes);
  return Blob::holding(std::move(bytes));
}

}  // namespace detail

/// Writes a plan that has its data, holding one tensor at a time. The caller commits the file.
inline Result<> write_ingot(const Plan& plan, AtomicFile& file) {
  WeightWriter writer(file);
  INGOT_CHECK(writer.begin(detail::directory_of(plan)));
  for (const PlannedTensor& tensor : plan.tensors) {
    INGOT_CHECK(file.status());
    INGOT_TRY(const Blob bytes, detail::stored_bytes(tensor, plan.original));
    writer.add(bytes.bytes());
  }
  for (const auto& [name, bytes] : plan.assets) writer.add(bytes.bytes());
  writer.end();
  return file.status();
}

}  // namespace ingot::inline INGOT_ABI::import
