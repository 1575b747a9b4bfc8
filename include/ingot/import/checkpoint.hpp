#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <utf8proc.h>

#include <ingot/import/graph.hpp>
#include <ingot/import/json.hpp>
#include <ingot/import/lazy_tensor.hpp>

namespace ingot::inline INGOT_ABI::import {

struct NamedTensor {
  std::string name;
  LazyTensor tensor;
  std::vector<std::string> aliases{};  ///< Further names, as when an exporter merged equal tensors.
};

/// The file in which tensors have their `stored` places.
struct Original {
  Source source{};
  std::optional<Blob> bytes{};  ///< Absent if only its description came.
};

inline bool is_utf8(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  return utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

inline bool is_file(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored)) &&
         !std::filesystem::is_directory(path, ignored);
}

/// What a file or folder holds, whatever its format.
class Checkpoint {
 public:
  static constexpr size_t max_tensors = 100'000;
  static constexpr size_t max_name_size = 1024;

  explicit Checkpoint(std::string_view format_name) : format(format_name) {}

  std::string_view format;
  Graph graph;  ///< Empty unless the format has one.
  Original original;
  bool is_description = false;         ///< Whether its format keeps the weights in another file, which may be absent.
  Path folder;                         ///< Where `file` looks; empty unless the checkpoint is laid out as on the hub.
  NamedBlobs files;                    ///< Those that came inside the checkpoint; the assets of a `.ingot` file.
  std::optional<Directory> directory;  ///< Of a `.ingot` file.
  std::vector<std::string> notes;      ///< What a user should know about how it was read.

  /// Adds a tensor, or gives its error the name.
  Result<> add(std::string_view name, Result<LazyTensor> tensor) {
    if (!tensor) return fail("tensor ", quote(name), ": ", tensor.error().message);
    INGOT_CHECK(add_name(name, tensors_.size()));
    tensors_.push_back({std::string(name), *std::move(tensor)});
    return {};
  }

  /// Lets `key` find the last tensor too, unless that name is taken.
  Result<> index_last(std::string_view key) { return contains(key) ? Result<>() : add_name(key, tensors_.size() - 1); }

  /// The same for a name that is a weight in its own right.
  Result<> alias_last(std::string_view alias) {
    if (!contains(alias)) tensors_.back().aliases.emplace_back(alias);
    return index_last(alias);
  }

  [[nodiscard]] const std::vector<NamedTensor>& tensors() const noexcept { return tensors_; }
  [[nodiscard]] bool contains(std::string_view name) const { return index_.contains(name); }

  Result<LazyTensor> tensor(std::string_view name) const {
    const auto found = index_.find(name);
    if (found == index_.end()) return fail("the checkpoint lacks the tensor ", name);
    return tensors_[found->second].tensor;
  }

  /// The tensor must have this shape, apart from axes of 1.
  Result<LazyTensor> tensor(std::string_view name, const Shape& shape) const {
    INGOT_TRY(const LazyTensor found, tensor(name));
    if (squeezed(found.shape) != squeezed(shape)) {
      return fail(name, " is ", to_string(found.shape), ", but should be ", to_string(shape));
    }
    return reshaped(found, shape);
  }

  /// What stands before `name` in the first tensor so called: nothing, or a wrapper's prefix such as "module.".
  [[nodiscard]] std::optional<std::string> prefix_of(std::string_view name) const {
    if (contains(name)) return "";
    const std::string ending = join(".", name);
    for (const auto& [full, index] : index_) {
      if (full.ends_with(ending)) return full.substr(0, full.size() - name.size());
    }
    return std::nullopt;
  }

  /// A file that came with the weights, such as "tokenizer.json". It has no bytes if there is none.
  Result<Blob> file(std::string_view name) const {
    if (const auto found = files.find(name); found != files.end()) return found->second;
    if (folder.empty() || !is_file(folder / name)) return Blob();
    return Blob::open(folder / name);
  }

  /// Such a file, parsed; null if there is none.
  Result<Json> json(std::string_view name) const {
    INGOT_TRY(const Blob blob, file(name));
    if (blob.size() == 0) return Json();
    return about(name, parse_json(blob.text()));
  }

 private:
  static Shape squeezed(const Shape& shape) {
    Shape rest;
    for (const size_t extent : shape) {
      if (extent != 1) rest.push_back(extent);
    }
    return rest;
  }

  Result<> add_name(std::string_view name, size_t index) {
    const bool has_control = std::ranges::any_of(name, [](unsigned char character) { return character < ' '; });
    if (name.empty() || name.size() > max_name_size || has_control || !is_utf8(name)) {
      return fail("the tensor name ", quote(name), " is not 1 to ", max_name_size, " bytes of printable UTF-8");
    }
    if (index_.size() == max_tensors) return fail("there are over ", max_tensors, " tensors");
    if (!index_.emplace(name, index).second) return fail("two tensors are named ", quote(name));
    return {};
  }

  std::vector<NamedTensor> tensors_;
  std::map<std::string, size_t, std::less<>> index_;
};

/// How many elements there are to read.
inline std::uint64_t elements_in(const Checkpoint& checkpoint) {
  std::uint64_t elements = 0;
  for (const NamedTensor& each : checkpoint.tensors()) {
    if (each.tensor.has_data()) elements += each.tensor.shape.size();
  }
  return elements;
}

/// For tensors that may share their data. `sources` counts the bytes or elements that the `elements` come from.
inline Result<> check_repetition(std::uint64_t elements, std::uint64_t sources) {
  if (elements <= most_made_from(sources)) return {};
  return fail("its tensors repeat their data to many times the size of its files");
}

}  // namespace ingot::inline INGOT_ABI::import
