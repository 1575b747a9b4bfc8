#pragma once

#include <array>
#include <map>
#include <set>

#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

/// What the hub calls a repository's weights, best first. Configuration files beside one of these belong to it.
inline constexpr auto hub_weight_names = std::to_array<std::string_view>(
    {"model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json",
     "openvino_model.xml", "model.onnx", "model.mil", "s3gen.safetensors", "s3gen_meanflow.safetensors", "hift.pt"});

/// The file to read in a folder: one of the hub's names, or else the only file of the best kind.
inline Result<Path> find_checkpoint_in(const Path& folder) {
  for (const std::string_view name : hub_weight_names) {
    if (is_file(folder / name)) return folder / name;
  }
  std::set<Path> names;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (!to_string(at->path().filename()).starts_with('.')) names.insert(at->path().filename());
  }
  if (error) return fail("cannot be read: ", error.message());
  for (const std::string_view ending : {".index.json", ".safetensors", "manifest.json", ".nemo", ".pt", ".pth", ".ckpt",
                                        ".xml", ".mil", ".onnx", ".ingot"}) {
    std::vector<Path> found;
    for (const Path& name : names) {
      if (to_string(with_lower_case_extension(name)).ends_with(ending)) found.push_back(name);
    }
    if (found.size() == 1) return folder / found[0];
    if (found.size() > 1) {
      return fail("the folder holds several checkpoints, such as ", to_string(found[0]), " and ", to_string(found[1]),
                  "; name one file");
    }
  }
  return fail("the folder holds no checkpoint, such as ", hub_weight_names[0]);
}

/// Joins the shards that an index lists. `read_shard` turns a path into a `Result<Checkpoint>`.
template <class ReadShard>
Result<Checkpoint> read_shards(const Path& path, const Json& index, ReadShard read_shard) {
  Checkpoint joined("");
  std::map<std::string_view, Checkpoint> shards;
  for (const auto& [name, file] : member(index, "weight_map").items()) {
    if (!shards.contains(text_of(file))) {
      INGOT_TRY(const Path shard_path, side_file(path, text_of(file)));
      INGOT_TRY(Checkpoint shard, read_shard(shard_path));
      joined.format = shard.format;
      shards.emplace(text_of(file), std::move(shard));
    }
    Result<LazyTensor> tensor = about(text_of(file), shards.at(text_of(file)).tensor(name));
    if (tensor) tensor->stored.reset();  // No one file is the original.
    INGOT_CHECK(joined.add(name, std::move(tensor)));
  }
  return joined;
}

}  // namespace ingot::inline INGOT_ABI::import
