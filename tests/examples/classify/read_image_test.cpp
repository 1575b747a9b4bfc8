// tests/reference compares many more kinds of image with Pillow.

#include "read_image.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <jpeglib.h>
#include <png.h>

#include "support/data.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using namespace std::string_literals;

std::string png_of(png_uint_32 format, png_uint_32 side, const void* pixels, const void* palette = nullptr) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = side;
  image.format = format;
  image.colormap_entries = palette == nullptr ? 0 : 2;
  std::string file(4096, '\0');
  png_alloc_size_t size = file.size();
  REQUIRE(png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, palette) != 0);
  return file.substr(0, size);
}

// 32 by 16 grey pixels: white in the top left 8 by 8, else black.
std::string corner_jpeg(bool progressive, char orientation = 1) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = 32;
  jpeg.image_height = 16;
  jpeg.input_components = 1;
  jpeg.in_color_space = JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  const std::string exif =
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + std::string(6, '\0');
  jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()), exif.size());
  for (size_t y = 0; y < 16; ++y) {
    std::array<JSAMPLE, 32> pixels{};
    std::fill_n(pixels.begin(), y < 8 ? 8 : 0, 255);
    JSAMPROW row = pixels.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

Result<Picture> decoded(std::string_view bytes) { return read_image(TemporaryFolder().write("image", bytes)); }

std::array<int, 3> first_pixel(std::string_view bytes) {
  const auto picture = decoded(bytes);
  INFO(picture.error().message);
  REQUIRE(picture);
  return {picture->pixels[0], picture->pixels[1], picture->pixels[2]};
}

TEST_CASE("every kind of PNG, and PPM, becomes RGB") {
  constexpr std::array colour{10, 20, 30};
  const std::uint16_t wide_grey = 0x7f7f;
  CHECK(first_pixel(png_of(PNG_FORMAT_RGB, 1, "\x0a\x14\x1e")) == colour);
  CHECK(first_pixel(png_of(PNG_FORMAT_RGBA, 1, "\x0a\x14\x1e\x40")) == colour);
  CHECK(first_pixel(png_of(PNG_FORMAT_RGBA_COLORMAP, 1, "\x01", "zzzz\x0a\x14\x1e\x40")) == colour);
  CHECK(first_pixel(png_of(PNG_FORMAT_GA, 1, "\x7f\x40")) == std::array{127, 127, 127});
  CHECK(first_pixel(png_of(PNG_FORMAT_LINEAR_Y, 1, &wide_grey)) == std::array{127, 127, 127});
  CHECK(first_pixel("P6\n# a comment\n1 1\n255\n\x0a\x14\x1e") == colour);
}

TEST_CASE("a JPEG is turned upright") {
  const auto [orientation, width, x, y] =
      GENERATE(table<char, size_t, size_t, size_t>({{1, 32, 0, 0}, {3, 32, 31, 15}, {6, 16, 15, 0}, {8, 16, 0, 31}}));
  const auto picture = decoded(corner_jpeg(GENERATE(false, true), orientation));
  REQUIRE(picture);
  REQUIRE(picture->width == width);
  CHECK(picture->row(y)[3 * x] > 250);
  CHECK(picture->row(picture->height - 1 - y)[3 * x] < 5);
}

TEST_CASE("an image that is cut short anywhere is refused") {
  const std::string whole =
      GENERATE(corner_jpeg(false), corner_jpeg(true), png_of(PNG_FORMAT_GRAY, 2, "abcd"), "P6 2 1 255 abcdef"s);
  REQUIRE(decoded(whole));
  // A baseline JPEG is complete without its closing marker.
  const size_t needed = whole.size() - (whole[0] == '\xff' ? 2 : 0);
  for (size_t size = 0; size < needed; ++size) {
    CAPTURE(size);
    CHECK_FALSE(decoded(whole.substr(0, size)));
  }
  CHECK_THAT(decoded(whole.substr(0, needed - 3)).error().message, ContainsSubstring("cut short"));
}

TEST_CASE("what is no usable image is refused with the cause") {
  const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
      {"", "image: the file is empty"},
      {"GIF89a", "image: not a JPEG, PNG or binary PPM image"},
      {"P6 0 5 255 ", "no pixels"},
      {"P6 1 1 65535 abcdef", "expected a width, a height and 255"},
      {"P6 4294967296 4294967296 255 ", "the limit is 268435456 pixels"},
  }));
  CHECK_THAT(decoded(bytes).error().message, ContainsSubstring(cause));
}

}  // namespace
}  // namespace ingot::test
