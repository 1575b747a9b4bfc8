#include "support/program.hpp"

#include <limits>
#include <string>
#include <vector>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <ingot/import/formats/npy.hpp>

#include "audio_file.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;

class Vocode {
 public:
  Path model = fixture("vocode_standin.ingot");
  TemporaryFolder folder;
  Path output = folder / "out.wav";

  [[nodiscard]] Outcome run(const Path& input, std::vector<Path> flags = {}) const {
    flags.insert(flags.end(), {"-m", model, input, output});
    return run_program("ingot-vocode", flags);
  }

  [[nodiscard]] std::vector<float> audio(const Path& input, const std::vector<Path>& flags = {}) const {
    const Outcome outcome = run(input, flags);
    REQUIRE((outcome.status == 0 ? "" : outcome.errors).empty());
    auto wav = *example::AudioReader::open(output);
    REQUIRE(wav.format().sample_rate == 24000);
    const std::span<const float> samples = *wav.read();
    return {samples.begin(), samples.end()};
  }

  /// The message for an input, which must fail and leave no output.
  [[nodiscard]] std::string refusal(const Path& input, const std::vector<Path>& flags = {}) const {
    const Outcome outcome = run(input, flags);
    CHECK(outcome.status == 1);
    CHECK(!std::filesystem::exists(output));
    return outcome.errors;
  }

  [[nodiscard]] Path array(const Path& name, const Shape& shape, const std::vector<float>& values) const {
    REQUIRE(import::write_npy(folder / name, shape, values));
    return folder / name;
  }
};

TEST_CASE("given the makers' source, the audio is theirs") {
  const Vocode vocode;
  const Path data = shared("data/hift-standin");
  const std::vector<float> audio = vocode.audio(data / "mel.npy", {"--source", data / "source.npy", "--no-fade-in"});
  CHECK(Difference(audio, import::read_npy(data / "audio.npy")->values).relative < 1e-4);
}

TEST_CASE("a mel may be f64, in Fortran order, or have a batch axis; chunks keep the audio, and a seed changes it") {
  const Vocode vocode;
  const std::vector<float> mel = Random().values(size_t{80} * 3, -8, -2);
  const Path plain = vocode.array("plain.npy", {80, 3}, mel);
  const std::vector<float> want = vocode.audio(plain);
  REQUIRE(want.size() == size_t{3} * 480);
  CHECK(vocode.audio(vocode.array("BATCH.NPY", {1, 80, 3}, mel)) == want);

  std::vector<double> columns(mel.size());
  for (size_t at = 0; at < mel.size(); ++at) columns[at] = mel[at % 80 * 3 + at / 80];
  const std::string header = "{'descr': '<f8', 'fortran_order': True, 'shape': (80, 3), }\n";
  const std::string file = join(import::npy_magic, '\1', '\0', static_cast<char>(header.size()), '\0', header,
                                as_text(std::as_bytes(std::span(columns))));
  CHECK(vocode.audio(vocode.folder.write("fortran.npy", file)) == want);

  CHECK(Difference(vocode.audio(plain, {"--chunk", "1"}), want).relative < 3e-5);
  CHECK(vocode.audio(plain, {"--seed", "1"}) != want);
}

TEST_CASE("a recording at another rate keeps its length, and --json tells it") {
  const Vocode vocode;
  example::WavWriter recording(vocode.folder / "in.wav", 44100);
  recording.write(Random().values(4410, -0.1F, 0.1F));
  REQUIRE(recording.commit());
  const Outcome outcome = vocode.run(vocode.folder / "in.wav", {"--json", "--threads", "1"});
  const auto line = nlohmann::json::parse(outcome.output);
  CHECK((line["samples"] == 2400 && line["seconds"] > 0));
  CHECK_THAT(outcome.errors,
             Catch::Matchers::Matches("0.10 s of audio, [0-9.]+ times real time \\(\\w+, 1 thread\\)\n"));
}

TEST_CASE("a bad input is refused by name and cause") {
  const Vocode vocode;
  std::vector<float> mel(size_t{80} * 128, -5);
  CHECK_THAT(vocode.refusal(vocode.array("wide.npy", {128, 80}, mel)),
             ContainsSubstring("wide.npy") && ContainsSubstring("128 bands, but the model takes 80; transpose it"));
  CHECK_THAT(vocode.refusal(vocode.array("two.npy", {2, 80, 64}, mel)), ContainsSubstring("[2, 80, 64]"));
  CHECK_THAT(vocode.refusal(vocode.array("none.npy", {80, 0}, {})), ContainsSubstring("none.npy: it is shorter"));
  CHECK_THAT(vocode.refusal(vocode.folder.write("notes.txt", "Hello")), ContainsSubstring("notes.txt: cannot be read"));
  mel.resize(80);
  CHECK_THAT(vocode.refusal(vocode.array("one.npy", {80, 1}, mel), {"--source", vocode.array("short.npy", {80}, mel)}),
             ContainsSubstring("short.npy: it has 80 samples, but the mel gives 480"));
  CHECK_THAT(vocode.refusal(vocode.array("huge.npy", {80, 1}, std::vector(80, 3e38F))),
             ContainsSubstring("huge.npy: the model overflows"));
  mel[7] = std::numeric_limits<float>::quiet_NaN();
  CHECK_THAT(vocode.refusal(vocode.array("hole.npy", {80, 1}, mel)), ContainsSubstring("hole.npy: it holds a NaN"));
}

}  // namespace
#ifndef _WIN32
TEST_CASE_METHOD(Vocode, "Ctrl-C stops a long mel, and leaves no file behind") {
  const Path mel = array("long.npy", {80, 30'000}, std::vector(size_t{80} * 30'000, -5.F));
  const Outcome outcome = interrupt_program("ingot-vocode", {"-m", model, mel, output, "--progress"}, "%\n");
  CHECK(outcome.status == 130);
  CHECK_THAT(outcome.errors, ContainsSubstring("ingot-vocode: cancelled") && !ContainsSubstring("100%"));
  CHECK(std::distance(std::filesystem::directory_iterator(output.parent_path()), {}) == 1);
}
#endif

}  // namespace ingot::test
