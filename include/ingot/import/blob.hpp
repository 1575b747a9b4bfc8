#pragma once

#include <cstdint>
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

/// Weights hardly compress, and few are shared. So from this many bytes or elements, a file may make 16 times as many,
/// and an allowance; past that, a small file could fill the disk.
inline constexpr std::uint64_t max_expansion = 16;
constexpr std::uint64_t most_made_from(std::uint64_t size) noexcept { return max_expansion * size + (1U << 26U); }

}  // namespace ingot::inline INGOT_ABI::import
