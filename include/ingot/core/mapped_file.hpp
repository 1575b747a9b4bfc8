#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/path.hpp>
#include <ingot/core/result.hpp>

namespace ingot::inline INGOT_ABI {

using Bytes = std::span<const std::byte>;

inline std::string_view as_text(Bytes bytes) noexcept {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A file, or a part of one, read-only, mapped into memory. Copies share the mapping.
class MappedFile {
 public:
  MappedFile() = default;

  /// An error names the file.
  static Result<MappedFile> open(const Path& path) {
    std::error_code error;
    MappedFile file;
    file.size_ = std::filesystem::file_size(path, error);
    if (!error && file.size_ != 0) error = file.map(path);
    if (error) return fail(to_string(path), ": cannot be read: ", error.message());
    return file;
  }

#ifndef _WIN32
  /// `size` bytes from any `offset` of an open file, such as an asset in an Android package. The descriptor stays the
  /// caller's, who may close it at once.
  static Result<MappedFile> open(int descriptor, std::uint64_t offset, size_t size) {
    const auto refuse = [&](const auto&... cause) { return fail("file descriptor ", descriptor, ": ", cause...); };
    struct stat status{};
    if (fstat(descriptor, &status) != 0) return refuse("cannot be read: ", std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode)) return refuse("not a regular file, so it cannot be mapped");
    const auto whole = static_cast<std::uint64_t>(status.st_size);
    if (offset > whole || size > whole - offset) {
      return refuse(size, " bytes from offset ", offset, " lie past the end of the file, which has ", whole);
    }
    MappedFile file;
    file.size_ = size;
    const std::error_code error = size == 0 ? std::error_code() : file.map(descriptor, offset);
    if (error) return refuse("cannot be read: ", error.message());
    return file;
  }
#endif

  [[nodiscard]] Bytes bytes() const noexcept { return {static_cast<const std::byte*>(address_.get()), size_}; }

 private:
#ifdef _WIN32
  std::error_code map(const Path& path) {
    const auto last_error = [] { return std::error_code(static_cast<int>(GetLastError()), std::system_category()); };
    using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
    HANDLE opened = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return last_error();
    const Handle file(opened, CloseHandle);
    const Handle mapping(CreateFileMappingW(opened, nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle);
    void* address = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size_) : nullptr;
    if (address == nullptr) return last_error();
    address_.reset(address, UnmapViewOfFile);
    return {};
  }
#else
  std::error_code map(const Path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return {errno, std::generic_category()};
    const std::error_code error = map(descriptor, 0);
    close(descriptor);
    return error;
  }

  std::error_code map(int descriptor, std::uint64_t offset) {
    const size_t before = offset % static_cast<size_t>(sysconf(_SC_PAGESIZE));  // A mapping starts at a page.
    const size_t size = before + size_;
    void* pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, static_cast<off_t>(offset - before));
    if (pages == MAP_FAILED) return {errno, std::generic_category()};
#ifdef MADV_HUGEPAGE
    // A model that streams its weights from memory is a tenth faster on huge pages. A refusal does no harm.
    madvise(pages, size, MADV_HUGEPAGE);
#endif
    address_.reset(static_cast<void*>(static_cast<std::byte*>(pages) + before),
                   [pages, size](void* /*address*/) { munmap(pages, size); });
    return {};
  }
#endif

  std::shared_ptr<void> address_;
  size_t size_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
