#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <ingot/core/mapped_file.hpp>
#include <ingot/core/partial_file.hpp>

namespace ingot::inline INGOT_ABI {

/// An output file that appears whole or not at all: it is written as `PATH.partial`, and renamed by `commit`.
/// The next writer replaces what a killed one left there, and a second writer at the same time is refused.
class AtomicFile {
 public:
  explicit AtomicFile(Path path) : path_(std::move(path)), partial_(Path(path_) += ".partial") {
    if (std::error_code ignored; exists(path_, ignored) && !is_regular_file(path_, ignored)) {
      refuse("it is a folder, a device or a pipe");
    } else if (descriptor_ = detail::partial_file::create(partial_); descriptor_ < 0) {
      refuse(errno == EEXIST ? join("another program is writing ", to_string(partial_)) : system_error());
    }
    has_partial_ = descriptor_ >= 0;
  }
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() {
    if (!detail::partial_file::moves_while_open) close();
    if (std::error_code ignored; has_partial_) std::filesystem::remove(partial_, ignored);
    close();
  }

  /// A failure is kept for `status`, `flush`, `sync` and `commit` to report.
  void write(std::string_view text) {
    while (!text.empty() && status_) {
      const std::string_view piece = text.substr(0, block_bytes - block_.size());
      block_ += piece;
      text.remove_prefix(piece.size());
      if (block_.size() == block_bytes) status_ = flush();
    }
  }
  void write(Bytes bytes) { write(as_text(bytes)); }

  [[nodiscard]] const Result<>& status() const noexcept { return status_; }

  /// Hands all that was written to the system.
  Result<> flush() {
    for (std::string_view rest = block_; !rest.empty() && status_;) {
      const auto written = detail::partial_file::write(descriptor_, rest);
      if (written >= 0) rest.remove_prefix(static_cast<size_t>(written));
      if (written < 0 && errno != EINTR) refuse(system_error());
    }
    block_.clear();
    return status_;
  }

  /// Waits until it is on the disk. Files that belong together are all synced before the first is committed.
  Result<> sync() {
    if (flush() && detail::partial_file::sync(descriptor_) != 0) refuse(system_error());
    return status_;
  }

  Result<> commit() {
    INGOT_CHECK(sync());
    if (!detail::partial_file::moves_while_open) close();
    std::error_code error;
    std::filesystem::rename(partial_, path_, error);
    if (error) refuse(error.message());
    has_partial_ = !status_;
    return status_;
  }

  /// Where the bytes wait, for a library that writes or reads them itself.
  [[nodiscard]] const Path& partial_path() const noexcept { return partial_; }
  [[nodiscard]] int descriptor() const noexcept { return descriptor_; }

 private:
  /// Linux caches a file in pages as large as its aligned writes, and weights are read faster from huge ones.
  static constexpr size_t block_bytes = size_t{2} << 20U;

  static std::string system_error() { return std::generic_category().message(errno); }

  void refuse(std::string_view cause) { status_ = fail(to_string(path_), ": cannot be written: ", cause); }

  void close() noexcept {
    if (descriptor_ >= 0) detail::partial_file::close(std::exchange(descriptor_, -1));
  }

  Path path_;
  Path partial_;
  int descriptor_ = -1;
  bool has_partial_ = false;
  std::string block_;
  Result<> status_;
};

}  // namespace ingot::inline INGOT_ABI
