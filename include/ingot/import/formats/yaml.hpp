#pragma once

#include <algorithm>
#include <string>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <ingot/import/json.hpp>

namespace ingot::inline INGOT_ABI::import::detail {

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

}  // namespace ingot::inline INGOT_ABI::import::detail
