#pragma once

#include <random>

#include <ingot/core/atomic_file.hpp>
#include <ingot/import/blob.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A file in the temporary folder that is written once and then mapped. Except on Windows it has no name, so that not
/// even a killed process leaves it behind.
class ScratchFile {
 public:
  ScratchFile()
      : path_(std::filesystem::temp_directory_path(no_folder_) / join("ingot-", std::random_device()())), file_(path_) {
    std::error_code ignored;
    std::filesystem::remove(file_.partial_path(), ignored);
  }

  Result<> write(std::string_view bytes) {
    if (no_folder_) return fail("there is no temporary folder to unpack into: ", no_folder_.message());
    file_.write(bytes);
    return file_.status();
  }

  /// The `size` bytes that were written. They outlive this object.
  Result<Blob> map([[maybe_unused]] size_t size) {
#ifdef _WIN32
    INGOT_CHECK(file_.commit());
    const Result<MappedFile> mapped = MappedFile::open(path_);
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
#else
    INGOT_CHECK(file_.flush());
    const Result<MappedFile> mapped = MappedFile::open(file_.descriptor(), 0, size);
#endif
    INGOT_CHECK(mapped);
    return Blob(*mapped);
  }

 private:
  std::error_code no_folder_;
  Path path_;
  AtomicFile file_;
};

}  // namespace ingot::inline INGOT_ABI::import
