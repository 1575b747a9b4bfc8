#pragma once

#include <csignal>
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
    return Outputs{Path(stem) += ".ingot", Path(stem) += ".hpp",
                   name.empty() ? identifier_like(to_string(stem.filename())) : std::string(name)};
  }
};

namespace detail {

/// While it lives, this thread's signals wait. SIGKILL does not.
class DeferredSignals {
#ifndef _WIN32
 public:
  DeferredSignals() noexcept {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
#endif
};

inline bool holds(const Path& path, std::string_view text) {
  const Result<MappedFile> file = MappedFile::open(path);
  return file && as_text(file->bytes()) == text;
}

/// Two names cannot change at once. So the old header steps aside first: whenever a header exists, it fits the weights.
inline Result<> commit_pair(AtomicFile& weights, AtomicFile& header, const Path& header_path) {
  INGOT_CHECK(weights.sync());
  INGOT_CHECK(header.sync());
  [[maybe_unused]] const DeferredSignals deferred;
  const Path aside = Path(header_path) += ".replaced";
  std::error_code absent;
  std::filesystem::rename(header_path, aside, absent);
  if (Result<> committed = weights.commit(); !committed) {
    std::filesystem::rename(aside, header_path, absent);
    return committed;
  }
  std::filesystem::remove(aside, absent);
  return header.commit();
}

}  // namespace detail

/// Writes the header and, if the plan has its data, the weights. Neither appears before both are whole. A header that
/// would not change is left alone, so retrained weights rebuild nothing.
inline Result<> write_outputs(const Plan& plan, const Outputs& outputs) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(outputs.header.parent_path(), reported_by_the_write);
  AtomicFile header(outputs.header);  // It keeps other imports out until the end.
  INGOT_CHECK(header.status());
  const std::string text = header_text(plan, outputs.name);
  const bool same_header = detail::holds(outputs.header, text);
  header.write(text);
  if (!plan.has_data()) return same_header ? Result<>() : header.commit();
  AtomicFile weights(outputs.weights);
  INGOT_CHECK(write_ingot(plan, weights));
  if (same_header) return weights.commit();
  return detail::commit_pair(weights, header, outputs.header);
}

}  // namespace ingot::inline INGOT_ABI::import
