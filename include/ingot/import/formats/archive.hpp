#pragma once

#include <map>
#include <optional>

#include <archive.h>
#include <archive_entry.h>

#include <ingot/import/scratch_file.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The files of a zip or tar archive. Stored ones are views of the archive; compressed ones are unpacked into a
/// temporary file and mapped, so that neither takes heap.
class ArchiveReader {
 public:
  static constexpr size_t max_members = 200'000;

  static Result<NamedBlobs> read(const Blob& archive) { return ArchiveReader(archive).read_all(); }

 private:
  explicit ArchiveReader(Blob archive) : archive_(std::move(archive)) {
    archive_read_support_format_zip_seekable(reader_.get());
    archive_read_support_format_tar(reader_.get());
    archive_read_support_filter_gzip(reader_.get());
    // As in PyTorch, which may leave the sums out.
    archive_read_set_options(reader_.get(), "zip:ignorecrc32");
  }

  Result<NamedBlobs> read_all() {
    if (archive_read_open_memory(reader_.get(), archive_.bytes().data(), archive_.size()) != ARCHIVE_OK) {
      return failure();
    }
    for (size_t count = 0; count <= max_members; ++count) {
      archive_entry* entry = nullptr;
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return finish();
      if (status < ARCHIVE_WARN) return failure();
      INGOT_CHECK(read_member(entry));
    }
    return fail("the archive has more than ", max_members, " members");
  }

  Result<> read_member(archive_entry* entry) {
    const char* path = archive_entry_pathname(entry);
    // A name outside the locale's character set is lost; those that matter are ASCII.
    std::string name = path != nullptr ? path : "";
    if (name.starts_with("./")) name.erase(0, 2);
    const auto size = static_cast<size_t>(archive_entry_size(entry));
    INGOT_TRY(std::string_view block, next_block());
    if (block.size() == size) {
      if (const auto stored = archive_.slice(size == 0 ? 0 : archive_.offset_of(block), size)) {
        members_[name] = *stored;
        return {};
      }
    }
    const size_t begin = unpacked_size_;
    while (!block.empty()) {
      INGOT_CHECK(spill(block));
      INGOT_TRY(block, next_block());
    }
    unpacked_[name] = {begin, unpacked_size_};
    return {};
  }

  /// Empty at the end of a member.
  Result<std::string_view> next_block() {
    const void* data = nullptr;
    size_t size = 0;
    la_int64_t offset = 0;
    int status = ARCHIVE_OK;
    while (status == ARCHIVE_OK && size == 0) status = archive_read_data_block(reader_.get(), &data, &size, &offset);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF) return failure();
    return std::string_view(static_cast<const char*>(data), size);
  }

  Result<> spill(std::string_view block) {
    unpacked_size_ += block.size();
    if (unpacked_size_ > most_made_from(archive_.size())) {
      return fail("the archive unpacks to more than ", max_expansion, " times its size, which weights never do");
    }
    if (!spill_) spill_.emplace();
    return spill_->write(block);
  }

  Result<NamedBlobs> finish() {
    if (!spill_) return members_;
    INGOT_TRY(const Blob mapped, spill_->map(unpacked_size_));
    for (const auto& [name, range] : unpacked_) {
      INGOT_TRY(members_[name], mapped.slice(range.begin, range.size()));
    }
    return members_;
  }

  Error failure() {
    const char* cause = archive_error_string(reader_.get());
    return fail("the archive is cut short or damaged: ", cause != nullptr ? cause : "no cause is known");
  }

  Blob archive_;
  std::unique_ptr<struct archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
  NamedBlobs members_;
  std::map<std::string, Range> unpacked_;
  size_t unpacked_size_ = 0;
  std::optional<ScratchFile> spill_;
};

}  // namespace ingot::inline INGOT_ABI::import
