#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/result.hpp>

namespace ingot::inline INGOT_ABI {

/// The first four name a pixel's bytes in the order of memory; alpha is ignored. The others have a plane of Y, then
/// one U and V for every 2x2 pixels: as pairs UV, as pairs VU, or as a plane of U and a plane of V.
enum class PixelFormat : std::uint8_t { rgb, bgr, rgba, bgra, nv12, nv21, i420 };

/// What Y, U and V mean. Video has black at 16 and white at 235; full range has them at 0 and 255.
enum class YuvColours : std::uint8_t { bt601_video, bt601_full, bt709_video, bt709_full };

/// The clockwise turn that makes a frame upright.
enum class Rotation : std::uint8_t { none, by_90, by_180, by_270 };

/// Where a format keeps its three components: red, green and blue, or else Y, U and V.
struct FormatTraits {
  struct Component {
    size_t plane;
    size_t byte;  ///< Within a sample of that plane.
  };

  std::string_view name;
  size_t planes;
  std::array<size_t, 3> sample_bytes;  ///< For each plane.
  std::array<Component, 3> components;

  /// How many pixels, each way, share a sample.
  static constexpr size_t subsampling(size_t plane) noexcept { return plane == 0 ? 1 : 2; }
  static constexpr size_t samples(size_t plane, size_t pixels) noexcept {
    return divide_up(pixels, subsampling(plane));
  }
  [[nodiscard]] constexpr size_t row_bytes(size_t plane, size_t width) const noexcept {
    return samples(plane, width) * sample_bytes[plane];
  }
};

/// In the order of `PixelFormat`.
inline constexpr std::array<FormatTraits, 7> pixel_formats{{
    {"rgb", 1, {3}, {{{0, 0}, {0, 1}, {0, 2}}}},
    {"bgr", 1, {3}, {{{0, 2}, {0, 1}, {0, 0}}}},
    {"rgba", 1, {4}, {{{0, 0}, {0, 1}, {0, 2}}}},
    {"bgra", 1, {4}, {{{0, 2}, {0, 1}, {0, 0}}}},
    {"nv12", 2, {1, 2}, {{{0, 0}, {1, 0}, {1, 1}}}},
    {"nv21", 2, {1, 2}, {{{0, 0}, {1, 1}, {1, 0}}}},
    {"i420", 3, {1, 1, 1}, {{{0, 0}, {1, 0}, {2, 0}}}},
}};

constexpr const FormatTraits& traits_of(PixelFormat format) noexcept {
  return pixel_formats[static_cast<size_t>(format)];
}

/// Borrowed rows of a frame, the top one first. The last row needs no padding.
struct Plane {
  std::span<const std::uint8_t> bytes{};
  size_t stride = 0;  ///< Bytes from one row to the next.
};

/// Pixels of a frame before its rotation. One of all zeros stands for the whole frame.
struct Crop {
  size_t left = 0;
  size_t top = 0;
  size_t width = 0;
  size_t height = 0;

  friend constexpr bool operator==(const Crop&, const Crop&) = default;
};

/// A picture as a camera or a video decoder lends it.
struct CameraFrame {
  static constexpr size_t max_side = 16384;

  PixelFormat format = PixelFormat::rgb;
  size_t width = 0;
  size_t height = 0;
  std::array<Plane, 3> planes{};
  Crop crop{};
  Rotation rotation = Rotation::none;
  YuvColours colours = YuvColours::bt601_video;
  bool antialias = true;  ///< Without it, resizing reads only 2x2 pixels for each, as OpenCV's INTER_LINEAR does.

  [[nodiscard]] constexpr Crop region() const noexcept { return crop == Crop{} ? Crop{0, 0, width, height} : crop; }

  [[nodiscard]] Result<> check_size() const {
    if (width == 0 || height == 0) return fail("the frame has no pixels");
    if (std::max(width, height) <= max_side) return {};
    return fail("the frame is ", width, "x", height, "; the limit is ", max_side, " on each side");
  }

  [[nodiscard]] Result<> check_stride(size_t plane, size_t stride) const {
    const size_t row = traits_of(format).row_bytes(plane, width);
    if (stride >= row) return {};
    return fail("a stride of ", stride, " bytes is too short for plane ", plane, " of ", width, " ",
                traits_of(format).name, " pixels, whose rows have ", row, " bytes");
  }

  /// Says why the frame cannot be read, if so.
  [[nodiscard]] Result<> check() const {
    INGOT_CHECK(check_size());
    for (size_t plane = 0; plane < traits_of(format).planes; ++plane) {
      const auto& [bytes, stride] = planes[plane];
      if (bytes.empty()) return fail("the ", traits_of(format).name, " frame lacks plane ", plane);
      INGOT_CHECK(check_stride(plane, stride));
      const size_t row = traits_of(format).row_bytes(plane, width);
      const size_t rows = FormatTraits::samples(plane, height);
      if (bytes.size() < row || (bytes.size() - row) / stride < rows - 1) {
        return fail("plane ", plane, " has ", bytes.size(), " bytes, too few for ", rows, " rows at a stride of ",
                    stride);
      }
    }
    const Crop kept = region();
    const auto fits = [](size_t start, size_t size, size_t side) {
      return size > 0 && size <= side && start <= side - size;
    };
    if (fits(kept.left, kept.width, width) && fits(kept.top, kept.height, height)) return {};
    return fail("a crop of ", kept.width, "x", kept.height, " at ", kept.left, ",", kept.top,
                " is empty or leaves the frame of ", width, "x", height);
  }
};

/// A frame whose planes follow one another in one buffer, as in V4L2 and raw video files.
struct FrameLayout {
  static constexpr size_t max_stride = 1 << 17;

  PixelFormat format = PixelFormat::rgb;
  size_t width = 0;
  size_t height = 0;
  size_t stride = 0;  ///< Of the first plane, from which the others' follow; 0 means no padding.

  /// The size of the buffer.
  [[nodiscard]] Result<size_t> bytes() const {
    const CameraFrame frame{format, width, height};
    INGOT_CHECK(frame.check_size());
    INGOT_CHECK(frame.check_stride(0, stride_of(0)));
    if (stride > max_stride) return fail("a stride of ", stride, " bytes is past the limit of ", max_stride);
    return bytes_of(0) + bytes_of(1) + bytes_of(2);
  }

  /// Refuses a buffer of any other size, since that is how a wrong stride shows.
  [[nodiscard]] Result<CameraFrame> frame(std::span<const std::uint8_t> buffer) const {
    INGOT_TRY(const size_t wanted, bytes());
    if (buffer.size() != wanted) {
      return fail("the buffer has ", buffer.size(), " bytes, but ", width, "x", height, " ", traits_of(format).name,
                  " at a stride of ", stride_of(0), " has ", wanted);
    }
    CameraFrame frame{format, width, height};
    for (size_t plane = 0; plane < traits_of(format).planes; ++plane) {
      frame.planes[plane] = {buffer.first(bytes_of(plane)), stride_of(plane)};
      buffer = buffer.subspan(bytes_of(plane));
    }
    return frame;
  }

  [[nodiscard]] constexpr size_t stride_of(size_t plane) const noexcept {
    const FormatTraits& traits = traits_of(format);
    if (stride == 0) return traits.row_bytes(plane, width);
    return plane == 0 ? stride : traits.row_bytes(plane, stride);
  }
  [[nodiscard]] constexpr size_t bytes_of(size_t plane) const noexcept {
    return stride_of(plane) * FormatTraits::samples(plane, height);
  }
};

}  // namespace ingot::inline INGOT_ABI
