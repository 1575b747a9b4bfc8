#pragma once

#include <ingot/import/formats/burn_table.hpp>
#include <ingot/import/formats/hub_folder.hpp>
#include <ingot/import/formats/ingot_file.hpp>
#include <ingot/import/formats/manifest.hpp>
#include <ingot/import/formats/mil.hpp>
#include <ingot/import/formats/nemo.hpp>
#include <ingot/import/formats/npy.hpp>
#include <ingot/import/formats/onnx.hpp>
#include <ingot/import/formats/openvino.hpp>
#include <ingot/import/formats/pytorch.hpp>
#include <ingot/import/formats/safetensors.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

inline Result<Checkpoint> read_shard(const Path& path) {
  INGOT_TRY(const Blob bytes, Blob::open(path));
  const Input input{path, bytes};
  return about(to_string(path), is_safetensors(bytes.text()) ? read_safetensors(input) : read_pytorch(input));
}

inline Result<Checkpoint> read_json_description(const Input& input) {
  INGOT_TRY(const Json json, parse_json(input.bytes.text()));
  if (text_of(member(json, "format")) == "wg-weights-manifest") return read_manifest(input, json);
  if (member(json, "weight_map").is_object()) return read_shards(input.path, json, read_shard);
  return fail("this JSON is neither a wg-weights manifest nor an index of shards");
}

inline Result<Checkpoint> read_single_array(const Input& input) {
  Checkpoint checkpoint("npy");
  INGOT_CHECK(checkpoint.add(to_string(input.path.stem()), parse_npy(input.bytes)));
  return checkpoint;
}

/// Extensions say little: `.bin` is both PyTorch's and OpenVINO's.
inline Result<Checkpoint> read_by_content(const Input& input) {
  const std::string_view bytes = input.bytes.text();
  if (is_safetensors(bytes))
    return ingot_data(input.bytes.bytes()).empty() ? read_safetensors(input) : read_ingot(input);
  if (is_zip(bytes) || is_old_pytorch(bytes)) return read_pytorch(input);
  if (bytes.starts_with(npy_magic)) return read_single_array(input);
  if (is_nemo(bytes)) return read_nemo(input);
  if (is_onnx(bytes)) return read_onnx(input);
  if (bytes.starts_with(wg_weights_header)) return fail("these are bare weights; name their .manifest.json instead");

  constexpr size_t opening_size = 4096;
  const std::string_view opening = trimmed(without_byte_order_mark(bytes.substr(0, opening_size)));
  INGOT_CHECK(refuse_utf16(opening));
  if (opening.starts_with('{')) return read_json_description(input);
  if (opening.starts_with('<')) return read_openvino(input);
  if (opening.starts_with("program(")) return read_mil(input);
  if (is_burn_table(opening)) return read_burn_table(input);
  return fail(
      "not a checkpoint, or cut short; ingot reads safetensors, PyTorch, .nemo, ONNX, OpenVINO .xml, "
      "Core ML .mil, wg-weights manifests, burn-onnx tables, .npy and .ingot");
}

}  // namespace detail

/// Reads a file or a folder in any known format. `weights` is for a description whose weights are not beside it.
/// An error names the file.
inline Result<Checkpoint> open_checkpoint(const Path& source, const Path& weights = {}) {
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(source, ignored);
  INGOT_TRY(const Path path, is_folder ? about(to_string(source), find_checkpoint_in(source)) : Result<Path>(source));
  INGOT_TRY(const Blob bytes, Blob::open(path));
  INGOT_TRY(Checkpoint checkpoint, about(to_string(path), detail::read_by_content({path, bytes, weights})));
  if (checkpoint.tensors().empty()) return fail(to_string(path), ": it holds no tensors");
  if (!weights.empty() && !checkpoint.is_description) {
    return fail(to_string(path), ": --weights does not apply to the ", checkpoint.format, " format");
  }
  if (is_folder || std::ranges::count(hub_weight_names, to_string(path.filename())) != 0) {
    checkpoint.folder = path.has_parent_path() ? path.parent_path() : ".";
  }
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
