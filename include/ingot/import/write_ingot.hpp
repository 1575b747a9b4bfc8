#pragma once

#include <algorithm>
#include <set>
#include <string>

#include <ingot/core/atomic_file.hpp>
#include <ingot/import/plan.hpp>
#include <ingot/weights/directory.hpp>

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

/// What makes the file a safetensors file. Its entries are flat, since each includes its padding.
inline Result<std::string> safetensors_header(const Directory& directory, size_t directory_size) {
  std::string json = R"({"__metadata__":{"format":"ingot"})";
  std::set<std::string> names{"__metadata__"};
  std::optional<std::string> repeated;
  std::uint64_t offset = 0;
  const auto add = [&](const std::string& name, bool floats, std::uint64_t size) {
    if (!names.insert(name).second) repeated = name;
    json += join(",", dump(name), R"(:{"dtype":")", floats ? "F32" : "U8", R"(","shape":[)", floats ? size / 4 : size,
                 R"(],"data_offsets":[)", offset, ",", offset + size, "]}");
    offset += size;
  };
  add("ingot.directory", false, round_up(directory_size, alignment));
  for (const Descriptor& tensor : directory.tensors) {
    add(join(tensor.name), tensor.layout == Layout::row_major && tensor.type == DataType::f32,
        round_up(stored_size(tensor), alignment));
  }
  for (const Asset& asset : directory.assets) add(join("ingot.", asset.name), false, round_up(asset.size, alignment));
  add("ingot.checksum", false, Checksum::size);
  if (repeated) return fail("the tensor name ", quote(*repeated), " is already taken in a .ingot file");
  json += "}";
  json.resize(round_up(sizeof(std::uint64_t) + json.size(), alignment) - sizeof(std::uint64_t), ' ');
  return field_bytes<std::uint64_t>(json.size()) + json;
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
  if (const auto bad = std::ranges::find_if_not(values, is_finite); bad != values.end()) {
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
  Checksum checksum;
  const auto write_padded = [&](std::string_view bytes) {
    const std::string_view body = bytes.substr(0, bytes.size() / alignment * alignment);
    std::string tail(bytes.substr(body.size()));
    tail.resize(round_up(tail.size(), alignment));
    for (const std::string_view part : {body, std::string_view(tail)}) {
      checksum.add(std::as_bytes(std::span(part)));
      file.write(part);
    }
  };
  const Directory directory = detail::directory_of(plan);
  const std::string encoded = encode(directory);
  INGOT_TRY(const std::string header, detail::safetensors_header(directory, encoded.size()));
  write_padded(header);
  write_padded(encoded);
  for (const PlannedTensor& tensor : plan.tensors) {
    INGOT_CHECK(file.status());
    INGOT_TRY(const Blob bytes, detail::stored_bytes(tensor, plan.original));
    write_padded(bytes.text());
  }
  for (const auto& [name, bytes] : plan.assets) write_padded(bytes.text());
  file.write(field_bytes(checksum.value()));
  return file.close();
}

}  // namespace ingot::inline INGOT_ABI::import
