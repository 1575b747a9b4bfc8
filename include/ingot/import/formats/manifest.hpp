#pragma once

#include <vector>

#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/claims.hpp>
#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

/// What a wg-weights file begins with, unless its manifest puts a tensor at offset 0.
inline constexpr std::string_view wg_weights_header{"WGWT\1\0\0\0", 8};

namespace detail {

/// `X.manifest.json` goes with `X.weights`, and `manifest.json` with `model.weights`.
inline Path manifest_weights_path(const Path& manifest) {
  Path stem = with_lower_case_extension(manifest.stem());
  if (stem == "manifest") stem = "model";
  if (stem.extension() == ".manifest") stem = stem.stem();
  return manifest.parent_path() / (stem += ".weights");
}

inline Result<LazyTensor> manifest_entry(const Json& entry, const std::optional<Blob>& weights, Claim& claim) {
  INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::dtype, text_of(member(entry, "dataType"))));
  INGOT_TRY(const Shape shape, shape_at(entry, "shape"));
  INGOT_TRY(claim.begin, count_at(entry, "byteOffset"));
  INGOT_TRY(const std::uint64_t length, count_at(entry, "byteLength"));
  claim.end = claim.begin + length;
  const Json& layout = member(entry, "layout");
  if (!layout.is_null() && text_of(layout) != "row-major") return fail("its layout ", dump(layout), " is unknown");
  if (!member(entry, "file").is_null()) return fail("a file for each tensor is not supported");
  return stored_tensor(shape, encoding, weights, claim.begin, length);
}

}  // namespace detail

/// A wg-weights manifest, with the `.weights` file beside it if there is one.
inline Result<Checkpoint> read_manifest(const Input& input, const Json& manifest) {
  INGOT_TRY(const std::uint64_t version, count_at(manifest, "version"));
  if (version != 1) return fail("manifest version ", version, " is not supported; only 1 is");
  if (text_of(member(manifest, "endianness")) != "little") return fail("its endianness is not \"little\"");
  if (!member(manifest, "tensors").is_object()) return fail("the manifest lists no tensors");

  Checkpoint checkpoint("wg-weights");
  INGOT_CHECK(open_weights(input, detail::manifest_weights_path(input.path), checkpoint));
  const std::optional<Blob>& weights = checkpoint.original.bytes;
  std::vector<Claim> claims;
  for (const auto& [name, entry] : member(manifest, "tensors").items()) {
    Claim& claim = claims.emplace_back(Claim{.name = name});
    INGOT_CHECK(checkpoint.add(name, detail::manifest_entry(entry, weights, claim)));
  }
  const bool bare = std::ranges::any_of(claims, [](const Claim& claim) { return claim.begin == 0; });
  const std::string_view header = bare ? "" : wg_weights_header;
  if (weights && !weights->text().starts_with(header)) return fail("its weights do not begin with WGWT, version 1");
  claims.push_back({0, header.size(), "the WGWT header"});
  INGOT_TRY(const std::uint64_t end, end_of_claims(claims));
  describe_original(checkpoint.original, header, end);
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
