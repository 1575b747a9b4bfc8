#pragma once

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include <ingot/core/result.hpp>

/// Raw 16-bit samples from standard input. It uses `read`, since the C and C++ streams wait for a full buffer.
class SamplePipe {
 public:
  /// Waits for the next samples, which are valid until the next call; none at the end, or on Ctrl-C.
  ingot::Result<std::span<const std::int16_t>> next() {
    auto* const bytes = reinterpret_cast<char*>(samples_.data());
    // Half a sample may be left over.
    if (size_ % 2 != 0) bytes[0] = bytes[size_ - 1];
    size_ %= 2;
    while (size_ < 2) {
      const auto count = read(0, bytes + size_, static_cast<unsigned>(2 * samples_.size() - size_));
      if (count == 0 || (count < 0 && errno == EINTR)) return std::span<const std::int16_t>();
      if (count < 0) return ingot::fail("standard input cannot be read: ", std::strerror(errno));
      size_ += static_cast<std::size_t>(count);
    }
    if (!std::exchange(started_, true) && is_container({bytes, size_})) {
      return ingot::fail(
          "standard input is an audio file, and must be raw 16 kHz 16-bit samples: name the file instead");
    }
    return std::span<const std::int16_t>(samples_.data(), size_ / 2);
  }

 private:
  static bool is_container(std::string_view start) {
    return start.starts_with("RIFF") || start.starts_with("fLaC") || start.starts_with("OggS");
  }

#ifdef _WIN32
  int text_mode_ = _setmode(0, _O_BINARY);
#endif
  std::vector<std::int16_t> samples_ = std::vector<std::int16_t>(std::size_t{1} << 16U);
  std::size_t size_ = 0;  ///< In bytes.
  bool started_ = false;
};
