#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The file that a reader is given.
struct Input {
  Path path;  ///< As the user wrote it: in the hub's cache, resolving links would lose the files beside it.
  Blob bytes;
  Path weights{};  ///< Where a description's weights are, if the user said so.
};

inline Path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

/// The path of a file that `model` names, which must lie in the model's folder or below.
inline Result<Path> side_file(const Path& model, std::string_view name) {
  const std::vector<std::string_view> steps = split(name, "/\\");
  const auto escapes = [](std::string_view step) {
    return step.empty() || step == ".." || step.find_first_of(std::string_view(":\0", 2)) != std::string_view::npos;
  };
  if (steps.empty() || std::ranges::any_of(steps, escapes) || !is_utf8(name)) {
    return fail("it names the file ", quote(name), ", which is not inside its folder");
  }
  return model.parent_path() / path_of(name);
}

/// `path` with its extension in lower case.
inline Path with_lower_case_extension(Path path) {
  return path.replace_extension(path_of(lower_case(to_string(path.extension()))));
}

/// Where a description's weights are: where the user said, or else at `expected`. Empty, with a note, if not there.
inline Path find_weights(const Input& description, const Path& expected, Checkpoint& checkpoint) {
  checkpoint.is_description = true;
  if (!description.weights.empty()) return description.weights;
  if (is_file(expected)) return expected;
  std::error_code error;
  const std::filesystem::directory_iterator end;
  for (std::filesystem::directory_iterator at(expected.parent_path() / ".", error); at != end; at.increment(error)) {
    if (with_lower_case_extension(at->path().filename()) == expected.filename()) return at->path();
  }
  checkpoint.notes.push_back(join("found no weights at ", to_string(expected), "; --weights names another place"));
  return {};
}

/// Maps a description's weights, if they can be found, as the checkpoint's original.
inline Result<> open_weights(const Input& description, const Path& expected, Checkpoint& checkpoint) {
  const Path path = find_weights(description, expected, checkpoint);
  if (path.empty()) return {};
  INGOT_TRY(checkpoint.original.bytes, Blob::open(path));
  return {};
}

/// `check_repetition` for a description and the weights that `open_weights` found.
inline Result<> check_repetition(const Checkpoint& checkpoint, const Input& description) {
  return check_repetition(elements_in(checkpoint),
                          description.bytes.size() + checkpoint.original.bytes.value_or(Blob()).size());
}

/// Records how a loader will recognise the original file, which begins with `header`, and whose tensors stop at `end`.
inline void describe_original(Original& original, std::string_view header, std::uint64_t end) {
  original.source = {original.bytes ? original.bytes->size() : end, header.size(), hash_of(header)};
}

}  // namespace ingot::inline INGOT_ABI::import
