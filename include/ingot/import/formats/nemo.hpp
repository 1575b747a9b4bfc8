#pragma once

#include <string>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <ingot/import/formats/pytorch.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A tar archive, plain or gzipped.
inline bool is_nemo(std::string_view bytes) {
  constexpr size_t magic_offset = 257;
  return bytes.starts_with("\x1F\x8B") || (bytes.size() > magic_offset && bytes.substr(magic_offset, 5) == "ustar");
}

namespace detail {

inline constexpr size_t max_yaml_size = size_t{8} << 20;
/// yaml-cpp takes hundreds of bytes a node, so the marks that can begin one are counted first.
inline constexpr std::ptrdiff_t max_yaml_marks = 200'000;

/// Aliases repeat nodes, so `room` bounds the size of the result.
inline Result<Json> yaml_to_json(const YAML::Node& node, size_t depth, size_t& room) {
  const size_t cost = sizeof(Json) + node.Scalar().size();
  if (depth > max_nesting || cost > room) return fail("it is nested over ", max_nesting, " deep, or repeats too much");
  room -= cost;
  if (node.IsScalar()) {
    const bool unquoted = node.Tag() == "?";
    if (unquoted && (node.Scalar() == "True" || node.Scalar() == "False")) return Json(node.Scalar() == "True");
    Json value = Json::parse(std::string_view(node.Scalar()), nullptr, false);
    return unquoted && (value.is_number() || value.is_boolean()) ? std::move(value) : Json(node.Scalar());
  }
  if (node.IsNull()) return Json();
  Json items = node.IsMap() ? Json::object() : Json::array();
  for (const auto& item : node) {
    if (node.IsMap()) {
      room -= std::min(room, item.first.Scalar().size());
      INGOT_TRY(items[item.first.Scalar()], yaml_to_json(item.second, depth + 1, room));
    } else {
      INGOT_TRY(items.emplace_back(), yaml_to_json(item, depth + 1, room));
    }
  }
  return items;
}

inline Result<Json> parse_yaml(std::string_view text) {
  if (text.size() > max_yaml_size) return fail("it has over ", max_yaml_size, " bytes");
  const auto is_mark = [](char character) {
    return std::string_view("-,:?[{").find(character) != std::string_view::npos;
  };
  if (std::ranges::count_if(text, is_mark) > max_yaml_marks) return fail("it has over ", max_yaml_marks, " items");
  size_t room = max_yaml_size;
  try {
    return yaml_to_json(YAML::Load(std::string(text)), 0, room);
  } catch (const YAML::DeepRecursion&) {
    return fail("it is nested over ", max_nesting, " deep");
  } catch (const YAML::Exception& cause) {
    return fail(cause.what());
  }
}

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
