#pragma once

#include <numeric>
#include <set>
#include <string>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/ranges.h>

#include <ingot/import/import.hpp>

#include "support/data.hpp"

namespace ingot::import {

using Catch::Matchers::ContainsSubstring;
using test::read_bytes;
using test::TemporaryFolder;

/// What make_files.py wrote.
inline Path sample(const Path& name) { return "tests/import/files" / name; }

template <class T>
T succeeded(const Result<T>& result) {
  if (!result) FAIL(result.error().message);
  if constexpr (!std::is_void_v<T>) return *result;
}

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "it was accepted" : result.error().message;
}

/// Sorted, and parted by spaces.
inline std::string names_in(const TemporaryFolder& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    names.insert(to_string(entry.path().filename()));
  return fmt::to_string(fmt::join(names, " "));
}

inline Checkpoint opened(const Path& path) { return succeeded(open_checkpoint(path)); }

/// The error for a file of these bytes, which must name it.
inline std::string refusal_of_bytes(std::string_view bytes) {
  const TemporaryFolder folder;
  const std::string message = refusal(open_checkpoint(folder.write("bad.file", bytes)));
  CHECK_THAT(message, ContainsSubstring("bad.file"));
  return message;
}

inline Values values_of(const Checkpoint& checkpoint, std::string_view name) {
  return succeeded(checkpoint.tensor(name)).read();
}
inline std::string shape_of(const Checkpoint& checkpoint, std::string_view name) {
  return to_string(succeeded(checkpoint.tensor(name)).shape);
}

inline Values counting(size_t count) {
  Values values(count);
  std::iota(values.begin(), values.end(), 0.0F);
  return values;
}

inline std::string bytes_of(const Values& values) { return std::string(as_text(std::as_bytes(std::span(values)))); }

inline LazyTensor filled(const Shape& shape, float value) {
  return derive(shape, [=] { return Values(shape.size(), value); });
}

inline LazyTensor counted(const Shape& shape) {
  return derive(shape, [=] { return counting(shape.size()); });
}

inline LazyTensor planned(const Plan& plan, std::string_view name) {
  const auto found = std::ranges::find(plan.tensors, name, &PlannedTensor::name);
  if (found == plan.tensors.end()) FAIL("the plan lacks " << std::string(name));
  return found->values;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view replacement) {
  const size_t at = text.find(old);
  REQUIRE(at != std::string::npos);
  return text.replace(at, old.size(), replacement);
}

inline std::string safetensors_bytes(std::string_view header, const Values& data) {
  return join(field_bytes<std::uint64_t>(header.size()), header, bytes_of(data));
}

/// A safetensors file of one f32 vector.
inline std::string safetensors_vector(std::string_view name, const Values& values) {
  return safetensors_bytes(join("{\"", name, R"(":{"dtype":"F32","shape":[)", values.size(), R"(],"data_offsets":[0,)",
                                4 * values.size(), "]}}"),
                           values);
}

/// An archive of one of libarchive's formats, such as "zip" or "pax".
inline std::string packed_archive(const char* format, bool gzip, const std::map<std::string, std::string>& members) {
  std::string bytes(size_t{1} << 20, '\0');
  size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (gzip) archive_write_add_filter_gzip(writer);
  REQUIRE(archive_write_open_memory(writer, bytes.data(), bytes.size(), &used) == ARCHIVE_OK);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  REQUIRE(archive_write_free(writer) == ARCHIVE_OK);
  return bytes.substr(0, used);
}

}  // namespace ingot::import
