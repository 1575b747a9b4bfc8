#pragma once

// The system calls behind `AtomicFile`. Each fails with a negative result and `errno`.

#include <cerrno>
#include <string_view>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <ingot/core/path.hpp>

namespace ingot::inline INGOT_ABI::detail::partial_file {

#ifdef _WIN32

/// An open file can be neither renamed nor removed, which also keeps other writers off it.
inline constexpr bool moves_while_open = false;

inline int create(const Path& path) noexcept {
  _wunlink(path.c_str());
  return _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

inline int write(int file, std::string_view bytes) noexcept {
  return _write(file, bytes.data(), static_cast<unsigned>(bytes.size()));
}
inline int sync(int file) noexcept { return _commit(file); }
inline int close(int file) noexcept { return _close(file); }

#else

inline constexpr bool moves_while_open = true;

/// Only the process for which this is true may rename or remove `path`. The lock ends with that process.
inline bool lock(int file, const Path& path) noexcept {
  if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;  // Some file systems have no locks.
  struct stat opened{};
  struct stat named{};
  return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

/// Replaces what a killed writer left at `path`, and fails with `EEXIST` while a live one is there.
inline int create(const Path& path) noexcept {
  if (const int old = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC); old >= 0) {
    if (lock(old, path)) unlink(path.c_str());
    ::close(old);
  }
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0 || lock(file, path)) return file;
  ::close(file);
  errno = EEXIST;
  return -1;
}

inline ssize_t write(int file, std::string_view bytes) noexcept { return ::write(file, bytes.data(), bytes.size()); }
inline int sync(int file) noexcept { return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1; }
inline int close(int file) noexcept { return ::close(file); }

#endif

}  // namespace ingot::inline INGOT_ABI::detail::partial_file
