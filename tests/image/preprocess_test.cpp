#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/image/preprocess.hpp>
#include <ingot/tensor/tensor.hpp>

#include "support/allocations.hpp"
#include "support/targets.hpp"

namespace ingot {
namespace {

using Catch::Matchers::ContainsSubstring;
using Pixels = std::vector<std::uint8_t>;

Pixels noise_image(size_t width, size_t height) {
  Pixels pixels(width * height * 3);
  std::uint32_t position = 0;
  for (std::uint8_t& byte : pixels) {
    const std::uint32_t mixed = ++position * 2654435761U;
    byte = static_cast<std::uint8_t>(((mixed ^ (mixed >> 15)) * 2246822519U) >> 24);
  }
  return pixels;
}

// The resized crop, with the scaling to 0..1 undone.
template <size_t Height, size_t Width = Height>
Pixels cropped(ImageView image, Preprocessing settings) {
  settings.mean = {0, 0, 0};
  settings.deviation = {1, 1, 1};
  Tensor<float, Height, Width, 3> input;
  REQUIRE(Preprocessor<Height, Width>(settings)(image, input));
  Pixels pixels;
  for (const float value : input.view().flat()) pixels.push_back(static_cast<std::uint8_t>(std::lround(value * 255)));
  return pixels;
}

std::uint32_t crc32_of(const Pixels& pixels) {
  std::uint32_t crc = ~0U;
  for (const std::uint8_t byte : pixels) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320U);
  }
  return ~crc;
}

TEST_CASE("resize and crop give Pillow's bytes on every target") {
  struct Case {
    size_t width, height;
    Filter filter;
    std::uint32_t checksum;
  };
  const std::vector<Case> cases{
#include "pillow_cases.inc"
  };
  for (const auto& [width, height, filter, checksum] : cases) {
    CAPTURE(width, height, filter);
    const Pixels pixels = noise_image(width, height);
    test::for_each_target(
        [&] { CHECK(crc32_of(cropped<224>({pixels.data(), width, height}, {.filter = filter})) == checksum); });
  }
}

TEST_CASE("a preprocessor allocates nothing, and keeps nothing from one image to the next") {
  const Pixels pixels = noise_image(90, 90);
  Preprocessor<16> used({.resize = 20});
  Tensor<float, 16, 16, 3> input;
  Tensor<float, 16, 16, 3> fresh;
  bool worked = false;
  CHECK(test::allocations_in([&] { worked = used({pixels.data(), 90, 90}, input).has_value(); }) == 0);
  REQUIRE(worked);
  REQUIRE(used({pixels.data(), 50, 30}, input));
  REQUIRE(Preprocessor<16>({.resize = 20})({pixels.data(), 50, 30}, fresh));
  CHECK(std::ranges::equal(input.view().flat(), fresh.view().flat()));
}

TEST_CASE("rows may have padding") {
  const size_t height = GENERATE(50, 200);
  const Pixels wide = noise_image(61, height);
  Pixels tight;
  for (size_t y = 0; y < height; ++y) tight.insert(tight.end(), &wide[y * 183], &wide[y * 183 + 120]);
  CHECK(cropped<24, 17>({wide.data(), 40, height, 183}, {.resize = 24}) ==
        cropped<24, 17>({tight.data(), 40, height}, {.resize = 24}));
}

TEST_CASE("unequal margins of the crop round as each library rounds them") {
  const auto first_column = [](size_t width, CropRounding rounding) {
    Pixels ramp(width * 2 * 3);
    for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<std::uint8_t>(i / 3 % width);
    return cropped<2>({ramp.data(), width, 2}, {.resize = 2, .crop_rounding = rounding})[0];
  };
  CHECK(first_column(5, CropRounding::to_even) == 2);
  CHECK(first_column(5, CropRounding::down) == 1);
  CHECK(first_column(7, CropRounding::to_even) == 2);
  CHECK(first_column(7, CropRounding::down) == 2);
}

TEST_CASE("each channel has its own mean and deviation") {
  const Pixels orange{255, 102, 0};
  Tensor<float, 4, 4, 3> input;
  REQUIRE(Preprocessor<4>()({orange.data(), 1, 1}, input));
  CHECK_THAT(input(3, 3, 0), Catch::Matchers::WithinAbs((1 - 0.485) / 0.229, 1e-6));
  CHECK_THAT(input(3, 3, 1), Catch::Matchers::WithinAbs((0.4 - 0.456) / 0.224, 1e-6));
  CHECK_THAT(input(3, 3, 2), Catch::Matchers::WithinAbs(-0.406 / 0.225, 1e-6));
}

TEST_CASE("images at the limits keep a flat colour") {
  using Limits = Preprocessor<224>;
  const auto [width, height] = GENERATE(table<size_t, size_t>({{1, 5000}, {1, Limits::max_long_side}, {70000, 2}}));
  const Pixels grey(width * height * 3, 77);
  CHECK(cropped<224>({grey.data(), width, height}, {.filter = Filter::bicubic}) == Pixels(size_t{224} * 224 * 3, 77));
}

TEST_CASE("an image that cannot be used is refused with the cause") {
  const Pixels pixels(30);
  Tensor<float, 4, 4, 3> input;
  const auto message = [&](ImageView image) { return Preprocessor<4>()(image, input).error().message; };
  CHECK_THAT(message({}), ContainsSubstring("no pixels"));
  CHECK_THAT(message({pixels.data(), 5, 0}), ContainsSubstring("no pixels"));
  CHECK_THAT(message({pixels.data(), 5, 2, 5}), ContainsSubstring("stride of 5"));
  CHECK_THAT(message({pixels.data(), 20000, 16385}), ContainsSubstring("20000x16385; the limit is 16384"));
}

}  // namespace
}  // namespace ingot
