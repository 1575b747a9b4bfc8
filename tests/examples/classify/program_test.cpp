#include "support/program.hpp"

#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <ingot/import/formats/npy.hpp>

#include "read_image.hpp"
#include "support/errors.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view one_pixel = "P6 1 1 255 abc";

Outcome run_classify(const std::vector<Path>& arguments) { return run_program("ingot-classify", arguments); }

TEST_CASE("the demo's picture is a tennis ball") {
  const TemporaryFolder folder;
  REQUIRE(run_program("draw_ball", {folder / "ball.png"}).status == 0);
  const Outcome outcome = run_classify({"-m", fixture("classify_demo.ingot"), folder / "ball.png", "--json"});
  const auto best = nlohmann::json::parse(outcome.output)["top"][0];
  CHECK(best["label"] == "tennis ball");
  CHECK(best["probability"] > 0.9);
}

TEST_CASE("results go to standard output, and the closing line to standard error") {
  const Path photo = shared("data/images/Banana_001.jpg");
  const Outcome outcome = run_classify({"-m", fixture("classify_zoo.ingot"), photo, "--threads", "1"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, Catch::Matchers::Matches(".*Banana_001.jpg\n *[0-9.]+%  banana\n(.*%.*\n){4}"));
  CHECK_THAT(outcome.errors, Catch::Matchers::Matches("1 image, [0-9.]+ ms an image \\(\\w+, 1 thread\\)\n"));
}

// As a phone gives it: lying on its left side, in full-range NV21, with padded rows.
std::string as_phone_frame(const Picture& photo, size_t width, size_t height, size_t stride) {
  std::string bytes(stride * height * 3 / 2, '\0');
  const auto byte = [](double level) { return static_cast<char>(std::clamp(std::lround(level), 0L, 255L)); };
  for (size_t y = 0; y < height; ++y) {
    for (size_t x = 0; x < width; ++x) {
      const std::uint8_t* const rgb = photo.row(x) + 3 * (height - 1 - y);
      const double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
      bytes[y * stride + x] = byte(luma);
      bytes[(height + y / 2) * stride + x] =
          byte(128 + (x % 2 == 0 ? (rgb[0] - luma) / 1.402 : (rgb[2] - luma) / 1.772));
    }
  }
  return bytes;
}

TEST_CASE("raw frames of a photo are classified as the photo is, and a wrong stride is refused") {
  const Path file = shared("data/images/Banana_001.jpg");
  const Picture photo = *read_image(file);
  const size_t width = photo.height / 2 * 2;
  const size_t height = photo.width / 2 * 2;
  const std::string frame = as_phone_frame(photo, width, height, width + 10);
  const TemporaryFolder folder;
  const Path model = fixture("classify_zoo.ingot");
  const auto run_frames = [&](size_t stride) {
    return run_classify({"-m", model, "--format", "NV21", "--size", join(width, "x", height), "--stride", join(stride),
                         "--rotate", "90", "--colours", "bt601-full", "--crop", join("0,0,", width, ",", height),
                         folder.write("two.yuv", frame + frame), "--logits", folder / "frames.npy"});
  };
  CHECK_THAT(run_frames(width + 10).output,
             Catch::Matchers::Matches("(.*two.yuv#[01]\n *[0-9.]+%  banana\n(.*%.*\n){4}){2}"));
  REQUIRE(run_classify({"-m", model, file, file, "--logits", folder / "photos.npy"}).status == 0);
  const Difference difference(import::read_npy(folder / "frames.npy")->values,
                              import::read_npy(folder / "photos.npy")->values);
  CHECK(difference.relative < 0.05);
  CHECK_THAT(run_frames(width).errors, ContainsSubstring("two.yuv: has") && ContainsSubstring("--stride"));
  CHECK_THAT(run_frames(width - 1).errors, ContainsSubstring("is too short for plane 0"));
}

TEST_CASE("a bad image is named, keeps its row of logits, and stops no other") {
  const TemporaryFolder folder;
  const Path good = folder.write("it's \xe9.ppm", one_pixel);
  const Outcome outcome =
      run_classify({"-m", fixture("classify_zoo.ingot"), folder.write("notes.jpg", "text"), folder / "absent.png",
                    folder.path(), good, "--json", "--logits", folder / "logits.npy"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("notes.jpg: not a JPEG") && ContainsSubstring("absent.png: cannot be"));
  const auto line = nlohmann::json::parse(outcome.output);
  CHECK(line["seconds"] > 0);
  CHECK(line["top"].size() == 5);

  const auto logits = import::read_npy(folder / "logits.npy");
  REQUIRE(logits);
  REQUIRE(logits->shape == Shape{4, 1000});
  CHECK(std::isnan(logits->values[0]));
  const auto last_row = std::span(logits->values).last(1000);
  CHECK(std::ranges::max_element(last_row) - last_row.begin() == line["top"][0]["id"].get<int>());
}

TEST_CASE("logits that cannot be saved are an error") {
  const TemporaryFolder folder;
  const Outcome outcome = run_classify(
      {"-m", fixture("classify_zoo.ingot"), folder.write("a.ppm", one_pixel), "--logits", folder / "absent/out.npy"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("out.npy: cannot be written"));
}

void check_refused_weights(std::string_view bytes, const std::string& cause) {
  const TemporaryFolder folder;
  const Outcome outcome = run_classify({"-m", folder.write("bad.ingot", bytes), folder.write("a.ppm", one_pixel)});
  CHECK(outcome.status == 1);
  CHECK(outcome.output.empty());
  CHECK_THAT(outcome.errors, ContainsSubstring("bad.ingot: ") && ContainsSubstring(cause));
}

TEST_CASE("what is no weight file is refused with the cause") {
  check_refused_weights("", "empty");
  check_refused_weights("version https://git-lfs.github.com/spec/v1\n", "Git LFS");
  check_refused_weights(one_pixel, "not a .ingot file");
}

TEST_CASE("weights that are cut short are refused") {
  const std::string whole = read_bytes(fixture("classify_zoo.ingot"));
  check_refused_weights(whole.substr(0, whole.size() / GENERATE(2, 100000)), "cut short");
}

TEST_CASE("help, version and wrong flags need no model") {
  CHECK_THAT(run_classify({"--help"}).output, ContainsSubstring("Example: ingot-classify -m"));
  CHECK(run_classify({"--version"}).output == "ingot-classify " INGOT_VERSION "\n");
  const Outcome outcome = run_classify({"-m", "a.ingot", "a.jpg", "--threads", GENERATE("0", "-1", "many")});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("--threads"));
}

}  // namespace
}  // namespace ingot::test
