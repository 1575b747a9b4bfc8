#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <ingot/core/mapped_file.hpp>
#include <ingot/weights/weight_file.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Bytes that keep their mapping or buffer alive.
class Blob {
 public:
  Blob() = default;
  explicit Blob(const MappedFile& file) : Blob(std::make_shared<const MappedFile>(file), file.bytes()) {}

  template <class Container>
  static Blob holding(Container values) {
    const auto owner = std::make_shared<const Container>(std::move(values));
    return {owner, std::as_bytes(std::span(*owner))};
  }

  /// Maps a file that is neither empty nor a Git LFS pointer. An error names it.
  static Result<Blob> open(const Path& path) {
    INGOT_TRY(const MappedFile file, MappedFile::open(path));
    INGOT_CHECK(about(to_string(path), check_downloaded(file.bytes())));
    return Blob(file);
  }

  [[nodiscard]] Bytes bytes() const noexcept { return bytes_; }
  [[nodiscard]] std::string_view text() const noexcept { return as_text(bytes_); }
  [[nodiscard]] size_t size() const noexcept { return bytes_.size(); }

  [[nodiscard]] Result<Blob> slice(std::uint64_t offset, std::uint64_t length) const {
    if (offset > size() || length > size() - offset) {
      return fail(length, " bytes at offset ", offset, " pass the end of the data at ", size(),
                  "; the file is cut short or damaged");
    }
    return Blob(owner_, bytes_.subspan(offset, length));
  }

  /// Where `part`, a view of these bytes, begins.
  [[nodiscard]] size_t offset_of(std::string_view part) const noexcept {
    return reinterpret_cast<std::uintptr_t>(part.data()) - reinterpret_cast<std::uintptr_t>(bytes_.data());
  }

 private:
  Blob(std::shared_ptr<const void> owner, Bytes bytes) : owner_(std::move(owner)), bytes_(bytes) {}

  std::shared_ptr<const void> owner_;
  Bytes bytes_;
};

using NamedBlobs = std::map<std::string, Blob, std::less<>>;

/// Reads fields one after another. Past the end it gives zeros and empty text, and `overran` turns true.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) noexcept : rest_(bytes) {}

  std::string_view take(std::uint64_t count) noexcept {
    if (count > rest_.size()) {
      overran_ = true;
      return rest_ = rest_.substr(rest_.size());
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <class T>
  T read() noexcept {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  /// Bytes that follow their own count.
  template <class Count>
  std::string_view counted() noexcept {
    return take(read<Count>());
  }

  std::string_view line() noexcept {
    const std::string_view text = take(rest_.find('\n'));
    take(1);
    return text;
  }

  [[nodiscard]] std::string_view rest() const noexcept { return rest_; }
  [[nodiscard]] bool overran() const noexcept { return overran_; }

 private:
  std::string_view rest_;
  bool overran_ = false;
};

}  // namespace ingot::inline INGOT_ABI::import
