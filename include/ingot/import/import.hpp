#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <ingot/import/make_plan.hpp>
#include <ingot/import/open_checkpoint.hpp>
#include <ingot/import/write_header.hpp>
#include <ingot/import/write_ingot.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Where an import writes, and what it calls the table.
struct Outputs {
  Path weights;
  Path header;
  std::string name;

  /// `STEM.ingot` and `STEM.hpp`. Without a `name`, the table is called after the stem.
  static Result<Outputs> at(Path stem, std::string_view name = {}) {
    if (stem.extension() == ".ingot" || stem.extension() == ".hpp") stem.replace_extension();
    if (!stem.has_filename()) return fail(to_string(stem), ": the output needs a file name, such as model");
    if (!name.empty() && !is_free_identifier(name)) return fail("the name ", quote(name), " is no free C++ identifier");
    Outputs outputs{Path(stem) += ".ingot", Path(stem) += ".hpp",
                    name.empty() ? identifier_like(to_string(stem.filename())) : std::string(name)};
    std::error_code ignored;
    for (const Path& path : {outputs.weights, outputs.header}) {
      if (std::filesystem::is_directory(path, ignored)) return fail(to_string(path), ": cannot be written: a folder");
    }
    return outputs;
  }
};

namespace detail {

/// Removes the `OUTPUT.NUMBER.partial` files of imports that were killed. A recent one may still be growing.
inline void remove_abandoned_parts(const Path& output) {
  const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::minutes(1);
  std::error_code error;
  for (std::filesystem::directory_iterator at(output.parent_path() / ".", error), end; at != end; at.increment(error)) {
    const Path stem = at->path().stem();
    if (at->path().extension() != ".partial" || stem.stem() != output.filename()) continue;
    const bool is_numbered = stem.has_extension() && parse_count(to_string(stem.extension()).substr(1));
    if (is_numbered && at->last_write_time(error) < long_ago) std::filesystem::remove(at->path(), error);
  }
}

}  // namespace detail

/// Writes the header and, if the plan has its data, the weights. Neither appears before both are whole.
inline Result<> write_outputs(const Plan& plan, const Outputs& outputs) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(outputs.header.parent_path(), reported_by_the_write);
  for (const Path& output : {outputs.header, outputs.weights}) detail::remove_abandoned_parts(output);
  AtomicFile header(outputs.header);
  header.write(header_text(plan, outputs.name));
  INGOT_CHECK(header.close());
  if (plan.has_data()) {
    AtomicFile weights(outputs.weights);
    INGOT_CHECK(write_ingot(plan, weights));
    INGOT_CHECK(weights.commit());
  }
  return header.commit();
}

}  // namespace ingot::inline INGOT_ABI::import
