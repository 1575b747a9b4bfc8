#pragma once

#include <string>

#include <ingot/import/formats/pytorch.hpp>
#include <ingot/import/formats/yaml.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A tar archive, plain or gzipped.
inline bool is_nemo(std::string_view bytes) {
  constexpr size_t magic_offset = 257;
  return bytes.starts_with("\x1F\x8B") || (bytes.size() > magic_offset && bytes.substr(magic_offset, 5) == "ustar");
}

namespace detail {

/// NeMo puts 32 hexadecimal digits and an underscore before the names of a model's own files.
inline std::string without_nemo_prefix(const std::string& name) {
  constexpr size_t digits = 32;
  return name.find_first_not_of("0123456789abcdef") == digits && name[digits] == '_' ? name.substr(digits + 1) : name;
}

}  // namespace detail

/// A `.nemo` archive. Its configuration is `json("model_config.json")`, and its tokenizer `file("tokenizer.model")`.
inline Result<Checkpoint> read_nemo(const Input& input) {
  constexpr const char* weights = "model_weights.ckpt";
  constexpr const char* configuration = "model_config.yaml";
  INGOT_TRY(NamedBlobs members, ArchiveReader::read(input.bytes));
  for (const char* name : {weights, configuration}) {
    if (!members.contains(name)) return fail("an archive without ", name, ": not a .nemo file, or cut short");
  }
  INGOT_TRY(Checkpoint checkpoint, about(weights, read_pytorch({input.path, members[weights]})));
  INGOT_TRY(const Json settings, about(configuration, detail::parse_yaml(members[configuration].text())));
  checkpoint.format = "nemo";
  for (const auto& [name, blob] : members) checkpoint.files[detail::without_nemo_prefix(name)] = blob;
  checkpoint.files["model_config.json"] = Blob::holding(dump(settings));
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
