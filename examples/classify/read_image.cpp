#include "read_image.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

// clang-format off: jerror.h depends on jpeglib.h
#include <jpeglib.h>
#include <jerror.h>
// clang-format on
#include <libexif/exif-data.h>
#include <png.h>

#include <ingot/core/mapped_file.hpp>

namespace {

using ingot::fail;
using ingot::Result;
using std::size_t;
using namespace std::string_view_literals;

constexpr std::uint64_t max_pixels = 1 << 28;
constexpr int max_jpeg_scans = 500;
constexpr auto exif_prefix = "Exif\0\0"sv;
constexpr const char* cut_short = "the file is cut short";

// The memory is left untouched, so a header that promises more than its file holds costs nothing.
Result<Picture> make_picture(size_t width, size_t height) {
  if (width == 0 || height == 0) return fail("the image has no pixels");
  if (width > max_pixels / height) {
    return fail("the image is ", width, "x", height, "; the limit is ", max_pixels, " pixels");
  }
  return Picture{width, height, std::make_unique_for_overwrite<std::uint8_t[]>(width * height * 3)};
}

const unsigned char* as_unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

int orientation_in(std::string_view exif) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(as_unsigned(exif), static_cast<unsigned>(exif.size())), exif_data_unref);
  const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

Result<Picture> turn_upright(Picture stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  INGOT_TRY(Picture upright,
            transposed ? make_picture(stored.height, stored.width) : make_picture(stored.width, stored.height));
  for (size_t y = 0; y < stored.height; ++y) {
    const size_t down = from_bottom ? stored.height - 1 - y : y;
    for (size_t x = 0; x < stored.width; ++x) {
      const size_t across = from_right ? stored.width - 1 - x : x;
      std::uint8_t* target = transposed ? upright.row(across) + 3 * down : upright.row(down) + 3 * across;
      std::memcpy(target, stored.row(y) + 3 * x, 3);
    }
  }
  return upright;
}

// Both C libraries report an error by a jump, which must not pass over anything that has a destructor.
class Trap {
 public:
  explicit Trap(const char* format) : format_(format) {}

  template <class Calls>
  Result<> run(const Calls& calls) {
    if (setjmp(jump_) != 0) return fail("bad ", format_, ": ", cause_);
    calls();
    return {};
  }

  [[noreturn]] void spring(const char* cause) {
    cause_ = cause;
    std::longjmp(jump_, 1);
  }

 private:
  const char* format_;
  std::string cause_;
  std::jmp_buf jump_{};
};

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = stop;
    // Cameras write files that draw harmless warnings. These two mean that pixels are missing.
    errors_.emit_message = [](j_common_ptr jpeg, int) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF) self(jpeg).trap_.spring(cut_short);
      if (jpeg->err->msg_code == JWRN_HIT_MARKER) stop(jpeg);
    };
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      if (self(jpeg).jpeg_.input_scan_number > max_jpeg_scans) self(jpeg).trap_.spring("too many progressive scans");
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Result<Picture> read(std::string_view bytes) {
    INGOT_CHECK(trap_.run([&] { read_header(bytes); }));
    INGOT_TRY(Picture picture, make_picture(jpeg_.image_width, jpeg_.image_height));
    std::vector<std::uint8_t> inks(jpeg_.num_components == 4 ? picture.width * 4 : 0);
    INGOT_CHECK(trap_.run([&] { read_rows(picture, inks); }));
    return turn_upright(std::move(picture), orientation());
  }

 private:
  static JpegReader& self(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

  [[noreturn]] static void stop(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    self(jpeg).trap_.spring(message.data());
  }

  void read_header(std::string_view bytes) {
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, as_unsigned(bytes), bytes.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
  }

  void read_rows(const Picture& picture, std::vector<std::uint8_t>& inks) {
    jpeg_.out_color_space = inks.empty() ? JCS_RGB : JCS_CMYK;
    jpeg_start_decompress(&jpeg_);
    for (size_t y = 0; y < picture.height; ++y) {
      JSAMPROW row = inks.empty() ? picture.row(y) : inks.data();
      jpeg_read_scanlines(&jpeg_, &row, 1);
      // CMYK is stored inverted, as Adobe's programs do.
      for (size_t i = 0; i < inks.size() / 4 * 3; ++i) {
        const std::uint8_t* ink = &inks[i / 3 * 4];
        picture.row(y)[i] = static_cast<std::uint8_t>((ink[i % 3] * ink[3] + 127) / 255);
      }
    }
  }

  [[nodiscard]] int orientation() const {
    for (const auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(exif_prefix)) return orientation_in(data);
    }
    return 1;
  }

  Trap trap_{"JPEG"};
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
};

class PngReader {
 public:
  PngReader() = default;
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Picture> read(std::string_view bytes) {
    unread_ = bytes;
    if (info_ == nullptr) return fail("libpng cannot start");
    INGOT_CHECK(trap_.run([&] { read_header(); }));
    INGOT_TRY(Picture picture, make_picture(png_get_image_width(png_, info_), png_get_image_height(png_, info_)));
    INGOT_CHECK(trap_.run([&] { read_rows(picture); }));
    return turn_upright(std::move(picture), orientation());
  }

 private:
  static PngReader& self(png_structp png) { return *static_cast<PngReader*>(png_get_error_ptr(png)); }

  void read_header() {
    png_set_read_fn(png_, nullptr, [](png_structp png, png_bytep target, size_t count) {
      std::string_view& unread = self(png).unread_;
      if (count > unread.size()) png_error(png, cut_short);
      std::memcpy(target, unread.data(), count);
      unread.remove_prefix(count);
    });
    png_read_info(png_, info_);
  }

  // No gamma is applied: models are trained on the stored values.
  void read_rows(const Picture& picture) {
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_strip_alpha(png_);
    png_set_gray_to_rgb(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (size_t y = 0; y < picture.height; ++y) png_read_row(png_, picture.row(y), nullptr);
    }
    png_read_end(png_, info_);
  }

  [[nodiscard]] int orientation() const {
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(png_, info_, &size, &exif) == 0) return 1;
    return orientation_in(std::string(exif_prefix).append(exif, exif + size));
  }

  Trap trap_{"PNG"};
  std::string_view unread_;
  png_structp png_ = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, this, [](png_structp png, const char* cause) { self(png).trap_.spring(cause); },
      [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

Result<Picture> read_ppm(std::string_view bytes) {
  std::istringstream header(std::string(bytes.substr(0, 4096)));
  header.ignore(2);
  std::array<size_t, 3> fields{};
  for (size_t& field : fields) {
    while ((header >> std::ws).peek() == '#') header.ignore(4096, '\n');
    header >> field;
  }
  const auto [width, height, brightest] = fields;
  if (!header.ignore(1).good() || brightest != 255) return fail("bad PPM: expected a width, a height and 255");
  INGOT_TRY(Picture picture, make_picture(width, height));
  bytes.remove_prefix(static_cast<size_t>(header.tellg()));
  if (bytes.size() < width * height * 3) return fail("bad PPM: ", cut_short);
  std::memcpy(picture.pixels.get(), bytes.data(), width * height * 3);
  return picture;
}

}  // namespace

Result<Picture> decode_image(std::string_view bytes) {
  if (bytes.empty()) return fail("the file is empty");
  if (bytes.starts_with("\xff\xd8")) return JpegReader().read(bytes);
  if (bytes.starts_with("\x89PNG")) return PngReader().read(bytes);
  if (bytes.starts_with("P6")) return read_ppm(bytes);
  return fail("not a JPEG, PNG or binary PPM image");
}

Result<Picture> read_image(const ingot::Path& path) {
  INGOT_TRY(const auto file, ingot::MappedFile::open(path));
  return ingot::about(ingot::to_string(path), decode_image(ingot::as_text(file.bytes())));
}
