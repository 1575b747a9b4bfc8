#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>

#include <sys/stat.h>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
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

  /// `size` bytes from any `offset` of an open file, such as an asset in an Android package. The descriptor stays the
  /// caller's, who may close it at once.
  static Result<MappedFile> open(int descriptor, std::uint64_t offset, size_t size) {
    const auto refuse = [&](const auto&... cause) { return fail("file descriptor ", descriptor, ": ", cause...); };
#ifdef _WIN32
    struct _stat64 status{};
    const bool is_open = _fstat64(descriptor, &status) == 0;
#else
    struct stat status{};
    const bool is_open = fstat(descriptor, &status) == 0;
#endif
    if (!is_open) return refuse("cannot be read: ", std::generic_category().message(errno));
    if ((status.st_mode & S_IFMT) != S_IFREG) return refuse("not a regular file, so it cannot be mapped");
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

  [[nodiscard]] Bytes bytes() const noexcept { return {static_cast<const std::byte*>(address_.get()), size_}; }

 private:
#ifdef _WIN32
  using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

  static std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

  std::error_code map(const Path& path) {
    HANDLE opened = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return last_error();
    const Handle file(opened, CloseHandle);
    return map(opened, 0);
  }

  std::error_code map(int descriptor, std::uint64_t offset) {
    return map(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), offset);
  }

  std::error_code map(HANDLE file, std::uint64_t offset) {
    SYSTEM_INFO system{};
    GetSystemInfo(&system);
    const size_t before = offset % system.dwAllocationGranularity;  // A view starts at a multiple of that.
    const std::uint64_t start = offset - before;
    const Handle mapping(CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle);
    if (!mapping) return last_error();
    void* view = MapViewOfFile(mapping.get(), FILE_MAP_READ, static_cast<DWORD>(start >> 32U),
                               static_cast<DWORD>(start), before + size_);
    if (view == nullptr) return last_error();
    address_.reset(static_cast<void*>(static_cast<std::byte*>(view) + before),
                   [view](void* /*address*/) { UnmapViewOfFile(view); });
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
