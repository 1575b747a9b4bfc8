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

/// The path of a file that `model` names, which must lie in the model's folder or below.
inline Result<Path> side_file(const Path& model, std::string_view name) {
  const std::vector<std::string_view> steps = split(name, "/\\");
  const auto escapes = [](std::string_view step) {
    return step.empty() || step == ".." || step.find_first_of(std::string_view(":\0", 2)) != std::string_view::npos;
  };
  if (steps.empty() || std::ranges::any_of(steps, escapes) || !is_utf8(name)) {
    return fail("it names the file ", quote(name), ", which is not inside its folder");
  }
  return model.parent_path() / std::u8string(name.begin(), name.end());
}

/// `path` with its extension in lower case.
inline Path with_lower_case_extension(Path path) {
  std::string extension = to_string(path.extension());
  for (char& letter : extension) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
  return path.replace_extension(std::u8string(extension.begin(), extension.end()));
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

/// The bytes of a file that a tensor claims.
struct Claim {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::string name;
};

/// Refuses claims that overlap, and returns where the last one ends.
inline Result<std::uint64_t> end_of_claims(const std::vector<Claim>& claims) {
  std::multimap<std::uint64_t, const Claim*> by_begin;
  for (const Claim& claim : claims) {
    if (claim.end != claim.begin) by_begin.emplace(claim.begin, &claim);
  }
  const Claim* last = nullptr;
  for (const auto& [begin, claim] : by_begin) {
    if (last != nullptr && begin < last->end) {
      return fail("the tensors ", quote(last->name), " and ", quote(claim->name), " overlap at byte ", begin);
    }
    last = claim;
  }
  return last != nullptr ? last->end : 0;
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
