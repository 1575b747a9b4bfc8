#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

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

/// Decodes a JPEG, PNG or binary PPM image, and turns it upright. Transparency is dropped.
ingot::Result<Picture> decode_image(std::string_view bytes);

/// The same for a file, whatever its name. An error names it.
ingot::Result<Picture> read_image(const ingot::Path& path);
