#include <cmath>
#include <string>

#include <catch2/catch_test_macros.hpp>

#include "porting/soft_clip.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

/// Indentation and line breaks do not count.
std::string without_spaces(std::string text) {
  std::erase_if(text, [](char character) { return character == ' ' || character == '\n' || character == '\r'; });
  return text;
}

}  // namespace

TEST_CASE("the manual's own kernel equals a plain loop") {
  const std::vector<float> x = Random().values(37);
  std::vector<double> want(x.size());
  std::ranges::transform(x, want.begin(), [](double value) { return 3 * value / (1 + std::abs(3 * value)); });
  for_each_target([&] {
    const GuardedMatrix<> y(1, x.size());
    std::ranges::copy(x, y.data());
    soft_clip(y[0], 3);
    CHECK(Difference(y[0], want).largest < 2e-7);
  });
}

TEST_CASE("all C++ on the pages about porting is quoted from files that are compiled and tested") {
  std::string sources;
  for (const char* folder : {"examples/effect", "examples/resnet18", "tests/examples/effect", "tests/layers",
                             "tests/models/fastconformer", "tests/models/mobilenet_v2", "tests/porting"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension().string().ends_with("pp")) sources += without_spaces(read_bytes(entry.path()));
    }
  }
  for (const char* page :
       {"docs/camera.md", "docs/dictation.md", "docs/layers.md", "docs/plug-ins.md", "docs/porting.md",
        "docs/progress.md", "docs/tutorial-effect.md", "docs/tutorial-resnet18.md"}) {
    const std::string text = read_bytes(page);
    const std::string opening = "```cpp";
    REQUIRE(text.find(opening) != std::string::npos);
    for (size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
      at += opening.size();
      const std::string code = text.substr(at, text.find("```", at) - at);
      CAPTURE(page, code);
      const bool is_quoted = sources.find(without_spaces(code)) != std::string::npos;
      CHECK(is_quoted);
    }
  }
}

}  // namespace ingot::test
