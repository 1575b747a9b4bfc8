#pragma once

#include <array>
#include <cstdio>
#include <string_view>
#include <utility>

#include <ingot/core/mapped_file.hpp>
#include <ingot/weights/directory.hpp>

namespace ingot::inline INGOT_ABI {

/// Refuses what often stands where weights were expected: nothing, or the pointer to a download.
inline Result<> check_downloaded(Bytes file) {
  if (file.empty()) return fail("the file is empty");
  if (as_text(file).starts_with("version https://git-lfs")) {
    return fail("this is a Git LFS pointer, not the weights: run `git lfs pull`");
  }
  return {};
}

/// The first thing in which a file's table differs from the one that a program was compiled for.
inline Result<> compare_tables(const WeightTable& file, const WeightTable& compiled) {
  if (file.model != compiled.model) {
    return fail("the file holds the model '", file.model, "', but the program was built for '", compiled.model, "'");
  }
  const auto differs = [](std::string_view subject, const auto& in_file, const auto& in_program) {
    return fail(subject, " is ", in_file, " in the file, but the program was built for ", in_program);
  };
  for (const Descriptor& want : compiled.tensors) {
    const Descriptor got = file[want.name];
    if (got.name != want.name) return fail("the file lacks the tensor ", want.name);
    if (got.shape != want.shape) return differs(want.name, to_string(got.shape), to_string(want.shape));
    if (got.precision != want.precision) {
      return differs(join("the precision of ", want.name), name_of(got.precision), name_of(want.precision));
    }
  }
  for (const Descriptor& got : file.tensors) {
    if (!compiled.contains(got.name)) return fail("the file has the tensor ", got.name, ", which the program lacks");
  }
  const auto print = [](double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.9g", value);
    return std::string(text.data());
  };
  for (const WeightTable* table : {&file, &compiled}) {
    for (const Setting& setting : table->settings) {
      // Looking each of a file's own settings up in it would take quadratic time.
      const double got = table == &file ? setting.value : file.setting(setting.name, 0);
      const double want = compiled.setting(setting.name, 0);
      if (setting.fixed && got != want) return differs(setting.name, print(got), print(want));
    }
  }
  return {};
}

/// Bytes that were checked against a table: a `.ingot` file, or the original file that the table points into.
struct WeightFile {
  Directory directory;
  Bytes data;  ///< What the directory's offsets count from.

  static Result<WeightFile> open(Bytes file, const WeightTable& table) {
    INGOT_CHECK(check_downloaded(file));
    const Bytes data = ingot_data(file);
    if (data.empty()) return open_original(file, table);
    INGOT_TRY(Directory directory, parse_directory(data));
    INGOT_CHECK(compare_tables(directory.table(), table));
    return WeightFile{std::move(directory), data};
  }

  [[nodiscard]] Bytes bytes_of(const Descriptor& tensor) const noexcept {
    return data.subspan(tensor.offset, stored_size(tensor));
  }
  [[nodiscard]] Bytes bytes_of(const Asset& asset) const noexcept { return data.subspan(asset.offset, asset.size); }

 private:
  static Result<WeightFile> open_original(Bytes file, const WeightTable& table) {
    const Source& source = table.source;
    if (source.size == 0) return fail("not a .ingot file, or cut short in its header; `ingot import` makes one");
    if (file.size() != source.size) {
      return fail("neither a .ingot file nor the program's original weights, which have ", source.size, " bytes, not ",
                  file.size());
    }
    if (source.header_size > file.size() || hash_of(as_text(file.first(source.header_size))) != source.header_hash) {
      return fail("neither a .ingot file nor the program's original weights: its header differs");
    }
    for (const Descriptor& tensor : table.tensors) {
      if (tensor.offset > file.size() || stored_size(tensor) > file.size() - tensor.offset) {
        return fail(tensor.name, " lies past the end of the file");
      }
    }
    return WeightFile{
        {table.model, {table.settings.begin(), table.settings.end()}, {table.tensors.begin(), table.tensors.end()}},
        file};
  }
};

}  // namespace ingot::inline INGOT_ABI
