// A small streaming model that knows the shared clips by heart, against what transformers makes of them.

#include <cmath>
#include <limits>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/import/formats/npy.hpp>

#include "heard.hpp"
#include "support/errors.hpp"
#include "support/speech.hpp"
#include "support/targets.hpp"

#ifdef INGOT_HAVE_SPEECH_STAND_IN
#include "speech_seed.hpp"
#include "speech_stand_in.hpp"

namespace ingot::test {
namespace {

using namespace std::chrono_literals;
using StandIn = FastConformer<speech_stand_in>;

constexpr const char* quilter = "libri-1272-128104-0000.wav";

StandIn stand_in() { return *load<StandIn>(fixture("speech_stand_in.ingot")); }

}  // namespace

TEST_CASE("the stand-in gives transformers' text, tokens and frames for every clip and look-ahead") {
  const StandIn model = stand_in();
  const auto rows = read_rows(shared("data/nemotron-standin/expected.tsv"));
  REQUIRE(rows.size() == 120);
  for (const auto& row : rows) {
    INFO(row[0] << " at look-ahead " << row[2]);
    Stream stream{model, {.latency = 80ms * (std::stoi(row[2]) + 1), .language = row[1]}};
    const Heard heard = hear(stream, clip(row[0]));
    CHECK(heard.text == row[3]);
    CHECK(heard.ids == items_of<size_t>(row[4]));
    CHECK(heard.frames == items_of<size_t>(row[5]));
    CHECK(heard.language == row[1]);
  }
}

TEST_CASE("the stand-in gives transformers' encoder frames on every target, in pushes of any size") {
  const StandIn model = stand_in();
  const import::NpyArray reference = *import::read_npy(shared("data/nemotron-standin/encoded.npy"));
  for_each_target([&] {
    std::span<const float> rest = reference.values;
    for (const auto latency : {80ms, 320ms, 560ms, 1120ms}) {
      Stream stream{model, {.latency = latency, .language = "en_us"}};
      const Heard heard = hear(stream, clip(quilter), 5000);
      REQUIRE(Difference(heard.encoded, rest.first(reference.values.size() / 4)).largest < 5e-4);
      rest = rest.subspan(heard.encoded.size());
    }
  });
}

TEST_CASE("no word is lost when speech fills a clip from its first sample to its last") {
  const StandIn model = stand_in();
  const std::vector<float> samples = clip(quilter);
  const auto is_speech = [](float sample) { return std::abs(sample) > 0.02F; };
  const std::span<const float> cut(std::ranges::find_if(samples, is_speech),
                                   std::find_if(samples.rbegin(), samples.rend(), is_speech).base());
  REQUIRE(cut.size() + 8000 < samples.size());
  for (const auto latency : {80ms, 160ms, 1120ms}) {
    Stream stream{model, {.latency = latency}};
    CHECK(hear(stream, cut).text == hear(stream, samples).text);
  }
}

TEST_CASE("a pause leaves a stream running, and a NaN does not spoil it") {
  const StandIn model = stand_in();
  Stream stream{model};
  const std::vector<float> once = clip(quilter);
  const Heard alone = hear(stream, once);
  std::vector<float> twice = once;
  twice.resize(size_t{1280} * 100);
  twice.insert(twice.end(), once.begin(), once.end());
  twice[100] = std::numeric_limits<float>::quiet_NaN();
  twice[200] = std::numeric_limits<float>::infinity();
  const Heard heard = hear(stream, twice, 3000);
  CHECK(heard.text == alone.text + " " + alone.text);
  CHECK(heard.words.back().end > 8s + alone.words.back().start - 500ms);
  // Only a stream that was reset would repeat its first frames.
  const auto second = std::span(heard.encoded).last(alone.encoded.size());
  CHECK(Difference(second, alone.encoded).largest > 0.1);
}

TEST_CASE("no samples, a hundred samples and digital silence give no text") {
  const StandIn model = stand_in();
  Stream stream{model};
  CHECK(hear(stream, {}).encoded.empty());
  CHECK(hear(stream, Random().values(100)).encoded.empty());
  CHECK(hear(stream, std::vector<float>(80000)).ids.empty());
}

TEST_CASE("an unknown latency or language lists the known ones") {
  using Catch::Matchers::ContainsSubstring;
  const StandIn model = stand_in();
  CHECK_THAT(Stream<StandIn>::open(model, {.latency = 500ms}).error().message,
             ContainsSubstring("500 ms; it has 80, 160, 320, 560, 1120"));
  CHECK_THAT(Stream<StandIn>::open(model, {.language = "klingon"}).error().message,
             ContainsSubstring("'klingon'") && ContainsSubstring("de-DE") && ContainsSubstring("auto"));
  CHECK_FALSE(StreamGroup<StandIn>::open(model, 2, {.trailing_silence = 1h}));
}

TEST_CASE("the table of the burn-onnx seed instantiates the encoder and the prompt network") {
  using Seed = FastConformer<speech_seed>;
  static_assert(Seed::config.layers == 24 && Seed::config.width == 1024 && Seed::config.heads == 8 &&
                Seed::config.prompts == 128 && Seed::config.tokens == 0);
  CHECK(speech_seed.setting("padded_alignment", 0) == 1);
  CHECK_FALSE(load<Seed>(fixture("speech_stand_in.ingot")));
}

}  // namespace ingot::test
#else
TEST_CASE("the trained FastConformer") { SKIP("needs data/nemotron-standin of the shared test data"); }
#endif
