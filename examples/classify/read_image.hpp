#pragma once

#include <cstdint>
#include <memory>

#include <ingot/core/path.hpp>
#include <ingot/core/result.hpp>
#include <ingot/image/image.hpp>

/// 8-bit RGB pixels that own their memory.
struct Picture {
  std::size_t width = 0;
  std::size_t height = 0;
  std::unique_ptr<std::uint8_t[]> pixels;

  [[nodiscard]] std::uint8_t* row(std::size_t y) const { return pixels.get() + y * width * 3; }
  [[nodiscard]] ingot::ImageView view() const { return {pixels.get(), width, height}; }
};

/// Reads a JPEG, PNG or binary PPM file, whatever its name, and turns it upright. Transparency is dropped.
/// An error names the file.
ingot::Result<Picture> read_image(const ingot::Path& path);
