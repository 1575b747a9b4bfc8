#pragma once

#include <vector>

#include <ingot/import/byte_reader.hpp>
#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/claims.hpp>
#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The format has no magic, but its first 8 bytes are a small number and a JSON object follows.
inline bool is_safetensors(std::string_view bytes) {
  ByteReader reader(bytes);
  return reader.read<std::uint64_t>() <= UINT32_MAX && trimmed(reader.rest().substr(0, 256)).starts_with('{');
}

namespace detail {

inline Result<LazyTensor> safetensors_entry(const Json& entry, const Blob& file, size_t data_begin) {
  INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::safetensors, text_of(member(entry, "dtype"))));
  INGOT_TRY(const Shape shape, shape_at(entry, "shape"));
  INGOT_TRY(const auto offsets, counts_at(entry, "data_offsets"));
  if (offsets.size() != 2 || offsets[0] > offsets[1] || offsets[0] > UINT64_MAX - data_begin) {
    return fail("data_offsets are not a begin and an end");
  }
  return stored_tensor(shape, encoding, file, data_begin + offsets[0], offsets[1] - offsets[0]);
}

}  // namespace detail

inline Result<Checkpoint> read_safetensors(const Input& input) {
  ByteReader reader(input.bytes.text());
  const std::string_view text = reader.counted<std::uint64_t>();
  if (reader.overran()) return fail("the file is cut short in its header");
  INGOT_TRY(const Json header, parse_json(text));
  const size_t data_begin = input.bytes.offset_of(reader.rest());

  Checkpoint checkpoint("safetensors");
  std::vector<Claim> claims;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const Result<LazyTensor> tensor = detail::safetensors_entry(entry, input.bytes, data_begin);
    INGOT_CHECK(checkpoint.add(name, tensor));
    const std::uint64_t begin = tensor->stored->offset;
    claims.push_back({begin, begin + Encoding{tensor->type}.size_for(tensor->shape), name});
  }
  INGOT_TRY(const std::uint64_t end, end_of_claims(claims));
  size_t claimed = 0;
  for (const Claim& claim : claims) claimed += claim.end - claim.begin;
  if (claimed != reader.rest().size()) {
    return fail("the file is damaged: ", reader.rest().size() - claimed, " bytes belong to no tensor");
  }
  checkpoint.original.bytes = input.bytes;
  describe_original(checkpoint.original, input.bytes.text().substr(0, data_begin), end);
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
