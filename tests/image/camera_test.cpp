#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/image/frame_preprocessor.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Triple = std::array<double, 3>;

constexpr size_t kept_height = 21;
constexpr size_t kept_width = 35;

Preprocessing in_levels(Filter filter = Filter::bilinear) {
  return {.resize = 38, .filter = filter, .mean = {0, 0, 0}, .deviation = {1 / 255.0F, 1 / 255.0F, 1 / 255.0F}};
}

std::vector<float> prepared(FramePreprocessor& preprocessor, const CameraFrame& frame) {
  const Guarded<float, kept_height, kept_width, 3> input;
  bool worked = false;
  CHECK(allocations_in([&] { worked = preprocessor(frame, input).has_value(); }) == 0);
  REQUIRE(worked);
  return {input.flat().begin(), input.flat().end()};
}

// Waves in each colour, steep enough for half a pixel to show.
Triple scene(double x, double y) {
  return {128 + 60 * std::sin(x / 8 + y / 23), 128 + 60 * std::sin(y / 9 - x / 31), 128 + 60 * std::cos((x + y) / 11)};
}

Triple as_bt601_video(Triple rgb) {
  const auto [r, g, b] = rgb;
  return {16 + 0.2568 * r + 0.5041 * g + 0.0979 * b, 128 - 0.1482 * r - 0.2910 * g + 0.4392 * b,
          128 + 0.4392 * r - 0.3678 * g - 0.0714 * b};
}

/// The scene in planes with padded rows, and nothing readable after the last pixel.
struct Shot {
  std::vector<GuardedVector<std::uint8_t>> memory;
  CameraFrame frame;

  /// `order` names the bytes of each plane's samples: 0 to 2 are the components, and 3 is alpha.
  Shot(PixelFormat format, size_t width, size_t height, const std::vector<std::vector<size_t>>& order)
      : frame{format, width, height} {
    for (size_t plane = 0; plane < order.size(); ++plane) {
      const size_t pixels = plane == 0 ? 1 : 2;
      const size_t row = divide_up(width, pixels) * order[plane].size();
      const size_t stride = row + 5 + plane;
      const auto& bytes = memory.emplace_back((divide_up(height, pixels) - 1) * stride + row);
      const auto middle = [&](size_t sample) { return static_cast<double>((2 * sample + 1) * pixels - 1) / 2; };
      for (size_t at = 0; at < bytes.size(); ++at) {
        const size_t y = at / stride;
        const Triple rgb = scene(middle(at % stride / order[plane].size()), middle(y));
        const size_t component = order[plane][at % stride % order[plane].size()];
        if (component == 3 || at % stride >= row) continue;
        bytes[at] = static_cast<std::uint8_t>(std::lround((order.size() == 1 ? rgb : as_bt601_video(rgb))[component]));
      }
      frame.planes[plane] = {bytes.flat(), stride};
    }
  }
};

// The cropped and upright scene as a photo, which is resized to Pillow's bytes.
std::vector<float> as_photo(Crop crop, Rotation rotation, Filter filter) {
  size_t width = crop.width;
  size_t height = crop.height;
  std::vector<Triple> pixels;
  for (size_t y = crop.top; y < crop.top + height; ++y) {
    for (size_t x = crop.left; x < crop.left + width; ++x)
      pixels.push_back(scene(static_cast<double>(x), static_cast<double>(y)));
  }
  for (int turn = 0; turn < static_cast<int>(rotation); ++turn) {
    const std::vector<Triple> before = pixels;
    for (size_t at = 0; at < before.size(); ++at) pixels[at % width * height + (height - 1 - at / width)] = before[at];
    std::swap(width, height);
  }
  std::vector<std::uint8_t> bytes;
  for (const Triple& pixel : pixels) {
    for (const double level : pixel) bytes.push_back(static_cast<std::uint8_t>(std::lround(level)));
  }
  std::vector<float> input(kept_height * kept_width * 3);
  REQUIRE(Preprocessor<kept_height, kept_width>(in_levels(filter))(
      {bytes.data(), width, height}, View<float, kept_height, kept_width, 3>(input.data())));
  return input;
}

TEST_CASE("a frame of any format, stride, crop and rotation gives what its upright photo does") {
  const Filter filter = GENERATE(Filter::bilinear, Filter::bicubic);
  const std::array shots{
      Shot(PixelFormat::rgb, 151, 97, {{0, 1, 2}}),     Shot(PixelFormat::bgr, 151, 97, {{2, 1, 0}}),
      Shot(PixelFormat::rgba, 151, 97, {{0, 1, 2, 3}}), Shot(PixelFormat::bgra, 151, 97, {{2, 1, 0, 3}}),
      Shot(PixelFormat::nv12, 151, 97, {{0}, {1, 2}}),  Shot(PixelFormat::nv21, 151, 97, {{0}, {2, 1}}),
      Shot(PixelFormat::i420, 151, 97, {{0}, {1}, {2}})};
  FramePreprocessor preprocessor(kept_height, kept_width, in_levels(filter));
  for (const Crop crop : {Crop{}, Crop{67, 13, 84, 84}, Crop{10, 3, 81, 94}}) {
    for (const Rotation rotation : {Rotation::none, Rotation::by_90, Rotation::by_180, Rotation::by_270}) {
      const std::vector<float> want = as_photo(crop == Crop{} ? Crop{0, 0, 151, 97} : crop, rotation, filter);
      for (const Shot& shot : shots) {
        CameraFrame frame = shot.frame;
        frame.crop = crop;
        frame.rotation = rotation;
        CAPTURE(filter, crop.left, rotation, frame.format);
        for_each_target([&] {
          // Both sides round to bytes between their passes, and a step of U is two levels of blue.
          const Difference difference(prepared(preprocessor, frame), want);
          CHECK(difference.largest < (shot.memory.size() == 1 ? 1.6 : 4));
          CHECK(difference.rms < (shot.memory.size() == 1 ? 0.5 : 0.9));
        });
      }
    }
  }
}

TEST_CASE("without antialiasing, a pixel is the scene at its centre") {
  const Shot shot(PixelFormat::bgra, 190, 114, {{2, 1, 0, 3}});
  CameraFrame frame = shot.frame;
  FramePreprocessor preprocessor(kept_height, kept_width, in_levels(Filter::bicubic));
  prepared(preprocessor, frame);  // Leaves weights that must not be used again.
  frame.antialias = false;
  std::vector<double> want;
  for (size_t y = 8; y < 8 + kept_height; ++y) {  // The centre of 63x38.
    for (size_t x = 14; x < 14 + kept_width; ++x) {
      const Triple rgb = scene((static_cast<double>(x) + 0.5) * 190 / 63 - 0.5, static_cast<double>(3 * y + 1));
      want.insert(want.end(), rgb.begin(), rgb.end());
    }
  }
  CHECK(Difference(prepared(preprocessor, frame), want).largest < 0.7);
}

TEST_CASE("each standard's colour bars come out in their colours, from one pixel or at the limits") {
  using Yuv = std::array<std::uint8_t, 3>;
  const auto [colours, yuv, rgb] = GENERATE(table<YuvColours, Yuv, Triple>({
      {YuvColours::bt601_video, {81, 90, 240}, {255, 0, 0}},
      {YuvColours::bt601_video, {131, 156, 44}, {0, 191, 191}},
      {YuvColours::bt601_full, {134, 160, 32}, {0, 191, 191}},
      {YuvColours::bt709_video, {145, 147, 44}, {0, 191, 191}},
      {YuvColours::bt709_full, {150, 150, 32}, {0, 191, 191}},
      {YuvColours::bt709_video, {255, 128, 128}, {255, 255, 255}},
  }));
  std::vector<double> want;
  for (size_t pixel = 0; pixel < kept_height * kept_width; ++pixel) want.insert(want.end(), rgb.begin(), rgb.end());
  FramePreprocessor preprocessor(kept_height, kept_width, in_levels(Filter::bicubic));
  for (const auto& [width, height] : {std::pair<size_t, size_t>{1, 1}, {16384, 3}, {4400, 4320}}) {
    const FrameLayout layout{PixelFormat::i420, width, height};
    std::vector<std::uint8_t> bytes;
    for (size_t plane = 0; plane < 3; ++plane) bytes.insert(bytes.end(), layout.bytes_of(plane), yuv[plane]);
    CameraFrame frame = *layout.frame(bytes);
    frame.colours = colours;
    CHECK(Difference(prepared(preprocessor, frame), want).largest < 1);
  }
}

TEST_CASE("a frame that cannot be read is refused with the cause") {
  const std::vector<std::uint8_t> bytes(size_t{64} * 48 * 3 / 2);
  const auto message = [&](void (*spoil)(CameraFrame&)) {
    CameraFrame frame = *FrameLayout{PixelFormat::nv12, 60, 48, 64}.frame(bytes);
    spoil(frame);
    std::array<float, 3> input{};
    return FramePreprocessor(1, 1)(frame, View<float, 1, 1, 3>(input.data())).error().message;
  };
  CHECK(message([](CameraFrame&) {}).empty());
  CHECK_THAT(message([](CameraFrame& frame) { frame.planes[1].stride = 32; }),
             ContainsSubstring("stride of 32 bytes is too short for plane 1 of 60 nv12 pixels"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.planes[0].stride = 65; }),
             ContainsSubstring("too few for 48 rows at a stride of 65"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.planes[0].stride = -size_t{64}; }), ContainsSubstring("too few"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.format = PixelFormat::i420; }), ContainsSubstring("lacks plane 2"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.crop = {1, 0, 60, 48}; }), ContainsSubstring("60x48 at 1,0"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.crop = {5, 5, 0, 0}; }), ContainsSubstring("is empty"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.height = 0; }), ContainsSubstring("no pixels"));
  CHECK_THAT(message([](CameraFrame& frame) { frame.width = 20000; }), ContainsSubstring("the limit is 16384"));
  const FrameLayout unpadded{PixelFormat::nv12, 60, 48};
  CHECK(unpadded.frame(bytes).error().message ==
        "the buffer has 4608 bytes, but 60x48 nv12 at a stride of 60 has 4320");
}

}  // namespace
}  // namespace ingot::test
