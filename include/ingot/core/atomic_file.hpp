#pragma once

#include <cerrno>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <ingot/core/mapped_file.hpp>

namespace ingot::inline INGOT_ABI {

/// An output file that appears whole or not at all: it is written beside its path, and renamed by `commit`.
class AtomicFile {
 public:
  explicit AtomicFile(Path path) : path_(std::move(path)), partial_(path_) {
    partial_ += join(".", std::random_device()(), ".partial");
    stream_.open(partial_, std::ios::binary);
    note_failure();
  }
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() {
    stream_.close();
    std::filesystem::remove(partial_, error_);
  }

  /// A failure is kept for `status`, `close` and `commit` to report.
  void write(std::string_view text) {
    while (!text.empty()) {
      const std::string_view piece = text.substr(0, block_bytes - block_.size());
      block_ += piece;
      text.remove_prefix(piece.size());
      if (block_.size() == block_bytes) write_block();
    }
  }
  void write(Bytes bytes) { write(as_text(bytes)); }

  Result<> status() const {
    if (error_) return fail(to_string(path_), ": cannot be written: ", error_.message());
    return {};
  }

  /// Ends writing. Files that belong together are all closed before the first is committed.
  Result<> close() {
    if (!block_.empty()) write_block();
    if (stream_.is_open()) stream_.close();
    note_failure();
    return status();
  }

  /// Where the bytes wait. After `close`, a library that wants a path may write them there.
  [[nodiscard]] const Path& partial_path() const noexcept { return partial_; }

  Result<> commit() {
    INGOT_CHECK(close());
    std::filesystem::rename(partial_, path_, error_);
    return status();
  }

 private:
  /// Linux caches a file in pages as large as its aligned writes, and weights are read faster from huge ones.
  static constexpr size_t block_bytes = size_t{2} << 20U;

  void write_block() {
    stream_.write(block_.data(), static_cast<std::streamsize>(block_.size()));
    block_.clear();
    note_failure();
  }

  void note_failure() {
    if (!stream_ && !error_) error_.assign(errno != 0 ? errno : EIO, std::generic_category());
  }

  Path path_;
  Path partial_;
  std::ofstream stream_;
  std::string block_;
  std::error_code error_;
};

}  // namespace ingot::inline INGOT_ABI
