#pragma once

#include <string>
#include <vector>

#include <ingot/import/plan.hpp>

namespace ingot::inline INGOT_ABI::import {

using Labels = std::vector<std::string>;

/// The class names in a hub configuration: transformers' `id2label` or timm's `label_names`. There may be none.
inline Result<Labels> labels_in(const Json& config) {
  const Json& by_id = member(config, "id2label");
  Labels labels;
  for (size_t id = 0; id < by_id.size(); ++id) {
    if (!member(by_id, join(id)).is_string()) return fail("id2label has no name for class ", id);
    labels.emplace_back(text_of(member(by_id, join(id))));
  }
  if (!labels.empty()) return labels;
  for (const Json& name : member(config, "label_names")) {
    if (!name.is_string()) return fail("the name of class ", labels.size(), " is ", quote(dump(name)), ", not text");
    labels.emplace_back(text_of(name));
  }
  return labels;
}

namespace detail {

/// True of `[` and `["cat",`, but not of a name such as `[noise]`.
inline bool opens_json(std::string_view line) {
  if (!line.starts_with('[') && !line.starts_with('{')) return false;
  const std::string_view rest = trimmed(line.substr(1));
  return rest.empty() || rest.starts_with('"') || rest.starts_with('\'');
}

}  // namespace detail

/// One name a line, or JSON: a list of names, or a hub configuration.
inline Result<Labels> parse_labels(std::string_view text) {
  INGOT_CHECK(refuse_utf16(text));
  text = without_byte_order_mark(text);
  if (text.size() > max_json_size || !is_utf8(text) || text.find('\0') != std::string_view::npos) {
    return fail("this is not UTF-8 text of at most ", max_json_size, " bytes");
  }
  const Result<Json> json = parse_json(text);
  if (json && json->is_object()) return labels_in(*json);
  if (json && json->is_array()) return labels_in({{"label_names", *json}});
  const auto lines = split(text, text.find('\n') == std::string_view::npos ? "\r" : "\n");
  // Faulty JSON must not pass for names. Further down, a bracket may be one, as in a list of characters.
  constexpr size_t opening_lines = 3;
  const auto opening = std::span(lines).first(std::min(lines.size(), opening_lines));
  if (!json && (trimmed(text).starts_with('{') || std::ranges::any_of(opening, detail::opens_json)))
    return json.error();
  Labels labels(lines.begin(), lines.end());
  while (!labels.empty() && labels.back().empty()) labels.pop_back();
  return labels;
}

/// The labels of `--labels`, or else the checkpoint's own. There may be none.
inline Result<Labels> find_labels(const Checkpoint& checkpoint, const Options& options) {
  if (!options.labels.empty()) {
    INGOT_TRY(const Blob file, Blob::open(options.labels));
    INGOT_TRY(Labels labels, about(to_string(options.labels), parse_labels(file.text())));
    if (labels.empty()) return fail(to_string(options.labels), ": it holds no labels");
    return labels;
  }
  if (!checkpoint.directory) {
    INGOT_TRY(const Json config, checkpoint.json("config.json"));
    return about("config.json", labels_in(config));
  }
  const auto asset = checkpoint.files.find("labels");
  INGOT_TRY(const auto list, StringList::parse(asset == checkpoint.files.end() ? Bytes() : asset->second.bytes()));
  Labels labels;
  for (size_t index = 0; index < list.size(); ++index) labels.emplace_back(list[index]);
  return labels;
}

}  // namespace ingot::inline INGOT_ABI::import
