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
  for (const Json& name : member(config, "label_names")) labels.emplace_back(text_of(name));
  return labels;
}

/// One name a line, or JSON: a list of names, or a hub configuration.
inline Result<Labels> parse_labels(std::string_view text) {
  INGOT_CHECK(refuse_utf16(text));
  text = without_byte_order_mark(text);
  if (text.size() > max_json_size || !is_utf8(text) || text.find('\0') != std::string_view::npos) {
    return fail("this is not UTF-8 text of at most ", max_json_size, " bytes");
  }
  if (trimmed(text).starts_with('{')) {
    INGOT_TRY(const Json config, parse_json(text));
    return labels_in(config);
  }
  if (const Result<Json> list = parse_json(text); list && list->is_array()) return labels_in({{"label_names", *list}});
  const auto lines = split(text, text.find('\n') == std::string_view::npos ? "\r" : "\n");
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
