#include "support/program.hpp"

#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>
#include <sndfile.hh>
#include <soxr.h>

#include <ingot/import/formats/npy.hpp>

#include "captions.hpp"
#include "microphone.hpp"
#include "support/errors.hpp"
#include "support/speech.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Paths = std::vector<std::filesystem::path>;

constexpr const char* quilter = "libri-1272-128104-0000.wav";
constexpr const char* stand_in = "transcribe_stand_in.ingot";
constexpr const char* parakeet = "transcribe_parakeet.ingot";

Path recording(const std::string& name) { return shared("data/speech") / name; }

Outcome transcribe(const char* model, Paths arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), {"-m", fixture(model)});
  return run_program("ingot-transcribe", arguments, input);
}

std::vector<nlohmann::json> results(const char* model, Paths arguments, std::string_view input = {}) {
  arguments.emplace_back("--json");
  const Outcome outcome = transcribe(model, arguments, input);
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  std::vector<nlohmann::json> objects;
  std::istringstream lines(outcome.output);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

/// Saves 16 kHz samples at any rate, in every channel.
Path save(const Path& path, const std::vector<float>& samples, int format = SF_FORMAT_WAV | SF_FORMAT_FLOAT,
          int rate = 16000, int channels = 1) {
  std::vector<float> resampled(samples.size() * rate / 16000);
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  if (!samples.empty()) {
    REQUIRE(soxr_oneshot(16000, rate, 1, samples.data(), samples.size(), nullptr, resampled.data(), resampled.size(),
                         nullptr, nullptr, &quality, nullptr) == nullptr);
  }
  std::vector<float> interleaved;
  for (const float sample : resampled) interleaved.insert(interleaved.end(), channels, sample);
  SndfileHandle file(path.c_str(), SFM_WRITE, format, channels, rate);
  REQUIRE(file.write(interleaved.data(), std::ssize(interleaved)) == std::ssize(interleaved));
  return path;
}

}  // namespace

TEST_CASE("ingot-transcribe gives the stand-in's every transcript and language in int8") {
  const auto rows = read_rows(recording("transcripts.tsv"));
  Paths files;
  for (const auto& row : rows) files.push_back(recording(row[0]));
  const auto heard = results(stand_in, files);
  REQUIRE(heard.size() == 30);
  for (size_t index = 0; index < rows.size(); ++index) {
    CHECK(heard[index]["text"] == rows[index][3]);
    CHECK(heard[index]["language"] == rows[index][1]);
  }
}

TEST_CASE("the flag --encoded saves the frames of all inputs, which a pipe, live streams and threads do not change") {
  const TemporaryFolder folder;
  const auto frames = [&](Paths arguments) {
    arguments.insert(arguments.end(), {"--latency", "560", "--language", "en-US", "--encoded", folder / "frames.npy"});
    results(stand_in, arguments, clip_bytes(quilter));
    return *import::read_npy(folder / "frames.npy");
  };
  const import::NpyArray once = frames({recording(quilter), "--threads", "1"});
  REQUIRE(once.shape == Shape{74, 192});
  const import::Values reference = import::read_npy(shared("data/nemotron-standin/encoded.npy"))->values;
  CHECK(Difference(once.values, std::span(reference).subspan(2 * once.values.size(), once.values.size())).relative <
        0.02);
  CHECK(frames({"-"}).values == once.values);
  CHECK(frames({recording(quilter), "--live", "3"}).values == once.values);
  CHECK(frames({recording(quilter), recording(quilter)}).shape == Shape{148, 192});
}

TEST_CASE("every usual kind of audio file gives the clean one's words") {
  const char* model = GENERATE(stand_in, parakeet);
  const TemporaryFolder folder;
  const std::vector<float> samples = clip(quilter);
  const auto heard =
      results(model, {recording(quilter), save(folder / "phone.WAV", samples, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000),
                      save(folder / "cd.wav", samples, SF_FORMAT_WAV | SF_FORMAT_PCM_24, 44100, 2),
                      save(folder / "float.wav", samples, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000),
                      save(folder / "a.flac", samples, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 48000, 2),
                      save(folder / "a.mp3", samples, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44100, 2),
                      save(folder / "a.ogg", samples, SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100),
                      save(folder / "a.opus", samples, SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000)});
  REQUIRE(plain_words(heard[0]["text"]).size() == 17);
  for (const auto& each : heard) {
    INFO(model << " on " << each["input"]);
    CHECK(plain_words(each["text"]) == plain_words(heard[0]["text"]));
  }
}

TEST_CASE("no samples, a hundred samples and digital silence give empty text, and a NaN changes no word") {
  const char* model = GENERATE(stand_in, parakeet);
  const TemporaryFolder folder;
  std::vector<float> spoiled = clip(quilter);
  spoiled[1000] = std::numeric_limits<float>::quiet_NaN();
  SndfileHandle((folder / "nan.wav").c_str(), SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1, 16000)
      .write(spoiled.data(), std::ssize(spoiled));
  const auto heard = results(
      model, {save(folder / "none.wav", {}), save(folder / "few.wav", std::vector(100, 0.5F)),
              save(folder / "silence.wav", std::vector(320000, 0.F)), "-", folder / "nan.wav", recording(quilter)});
  for (size_t index = 0; index < 4; ++index) CHECK(heard[index]["text"].get<std::string>().empty());
  CHECK(plain_words(heard[4]["text"]) == plain_words(heard[5]["text"]));
}

TEST_CASE("Parakeet in int8 hears the English clips, and loses no sentence of them joined") {
  const TemporaryFolder folder;
  Paths files;
  std::vector<float> joined;
  std::string said;
  for (const auto& row : read_rows(recording("transcripts.tsv"))) {
    if (row[1] != "en-US") continue;
    files.push_back(recording(row[0]));
    const std::vector<float> samples = clip(row[0]);
    joined.insert(joined.end(), samples.begin(), samples.end());
    said += row[3] + " ";
  }
  REQUIRE(files.size() == 12);
  files.push_back(save(folder / "joined.wav", joined));
  const auto heard = results(parakeet, files);
  std::string one_by_one;
  for (size_t index = 0; index < 12; ++index) one_by_one += heard[index]["text"].get<std::string>() + " ";
  CHECK(word_edits(one_by_one, said) <= plain_words(said).size() / 20);
  CHECK(word_edits(heard.back()["text"], one_by_one) <= 3);
  CHECK(heard.back()["words"].back()["end"].get<double>() > heard.back()["duration"].get<double>() - 1);
}

TEST_CASE("a bad input gets one line and the others still run; bad options list the good ones") {
  const TemporaryFolder folder;
  const Outcome mixed = transcribe(stand_in, {folder.write("notes.wav", "no sound"), recording(quilter), "-"},
                                   read_bytes(recording(quilter)));
  CHECK(mixed.status == 1);
  CHECK_THAT(mixed.errors, ContainsSubstring("notes.wav: cannot be read") && ContainsSubstring("must be raw"));
  CHECK_THAT(mixed.output,
             StartsWith(recording(quilter).string() + ": ") && ContainsSubstring("GOSPEL", Catch::CaseSensitive::No));

  const Outcome latency = transcribe(stand_in, {recording(quilter), "--latency", "100"});
  CHECK(latency.status == 1);
  CHECK_THAT(latency.errors, ContainsSubstring("80, 160, 320, 560, 1120"));
  CHECK_THAT(transcribe(stand_in, {recording(quilter), "--language", "xx"}).errors, ContainsSubstring("fr-CA"));
  CHECK_THAT(transcribe(stand_in, {recording(quilter), "--format", "vtt"}).output,
             StartsWith("WEBVTT\n\n1\n00:00:00."));
}

TEST_CASE("cues end with a sentence or at a pause, and WebVTT's text is escaped") {
  using std::chrono::milliseconds;
  Transcript transcript;
  transcript.words = {{"R&D", milliseconds(80), milliseconds(400)},
                      {"ends.", milliseconds(400), milliseconds(800)},
                      {"And", milliseconds(880), milliseconds(880)},
                      {"later", milliseconds(3'725'040), milliseconds(3'726'000)}};
  CHECK(formatted(transcript, Format::srt) ==
        "1\n00:00:00,080 --> 00:00:00,800\nR&D ends.\n\n2\n00:00:00,880 --> 00:00:00,960\nAnd\n\n"
        "3\n01:02:05,040 --> 01:02:06,000\nlater\n\n");
  CHECK_THAT(formatted(transcript, Format::vtt), ContainsSubstring("00:00:00.800\nR&#38;D ends."));
  CHECK_THAT(formatted(transcript, Format::words), StartsWith("0.08\t0.40\tR&D\t1.00\n"));
}

TEST_CASE("the flag --phrases mends names that Parakeet misspells, from a file as people save it") {
  const TemporaryFolder folder;
  const Paths clips{recording("fleurs-fr-004.wav"), recording("fleurs-pt-003.wav"), recording(quilter)};
  const auto with = [&](std::string_view list) {
    Paths arguments = clips;
    arguments.insert(arguments.end(), {"--phrases", folder.write("names.txt", list)});
    return results(parakeet, arguments);
  };
  const auto plain = results(parakeet, clips);
  const auto boosted = with("\xEF\xBB\xBFMashhad\r\n\r\n  Schlegel \t\r\nAme\xCC\x81lie  Poulain");
  for (const auto& [index, name] : {std::pair(0, "Mashhad"), std::pair(1, "Schlegel")}) {
    CHECK_THAT(plain[index]["text"].get<std::string>(), !ContainsSubstring(name));
    CHECK_THAT(boosted[index]["text"].get<std::string>(), ContainsSubstring(name));
  }
  CHECK(boosted[2]["words"] == plain[2]["words"]);

  const auto errors_of = [&](std::string_view list) {
    return transcribe(parakeet, {recording(quilter), "--phrases", folder.write("bad.txt", list)}).errors;
  };
  CHECK_THAT(errors_of("Am\xE9lie"), ContainsSubstring("bad.txt: this is not UTF-8"));
  CHECK_THAT(errors_of("Goethe\n\xE6\x9D\xB1"), ContainsSubstring("bad.txt: phrase 2: the model's vocabulary cannot"));
}

TEST_CASE("Parakeet gives drafts of live audio, and a final line at each pause") {
  const std::string pause(64000, '\0');
  const std::string audio = clip_bytes("libri-1089-134691-0001.wav") + pause + clip_bytes("fleurs-en-004.wav") + pause;
  const Outcome live = transcribe(parakeet, {"-", "--pause", "800", "--drafts", "500"}, audio);
  CHECK_THAT(live.errors, StartsWith("~ For a full hour") && ContainsSubstring("\n~ Many people"));
  const size_t first_end = live.output.find('\n');
  CHECK(word_edits(live.output.substr(0, first_end),
                   "for a full hour he had paced up and down waiting but he could wait no longer") == 0);
  CHECK(word_edits(live.output.substr(first_end),
                   "many people don't think about them as dinosaurs because they have feathers and can fly") == 0);
  CHECK(std::ranges::count(live.output, '\n') == 2);
}

TEST_CASE("the microphone's callback hands a recording over unchanged") {
  const std::vector<float> samples = clip(quilter);
  SampleQueue queue(1000);
  std::vector<float> buffer(queue.capacity());
  std::vector<float> received;
  for (size_t at = 0; at < samples.size(); at += 441) {
    REQUIRE(record(&samples[at], nullptr, std::min<size_t>(441, samples.size() - at), nullptr, 0, &queue) ==
            paContinue);
    for (const float sample : queue.read(buffer)) received.push_back(sample);
  }
  CHECK(received == samples);
}

#ifdef __linux__
TEST_CASE("the flag --progress counts up, and Ctrl-C cancels the files that are left and saves no frames") {
  const Outcome whole = transcribe(stand_in, {recording(quilter), recording(quilter), "--progress"});
  CHECK_THAT(whole.errors, StartsWith("0%\n50%\n100%\n"));
  const TemporaryFolder folder;
  Paths arguments(500, recording(quilter));
  arguments.insert(arguments.end(), {"-m", fixture(stand_in), "--progress", "--encoded", folder / "frames.npy"});
  const Outcome outcome = interrupt_program("ingot-transcribe", arguments, "\n1%\n");
  CHECK(outcome.status == 130);
  CHECK_THAT(outcome.errors, Catch::Matchers::EndsWith("%\ningot-transcribe: cancelled\n"));
  CHECK_THAT(outcome.output, Catch::Matchers::EndsWith("GOSPEL\n"));
  CHECK(std::filesystem::is_empty((folder / "frames.npy").parent_path()));
}

TEST_CASE("a missing microphone gets a clear error") {
  if (std::filesystem::exists("/dev/snd")) SKIP("this machine has sound devices");
  const TemporaryFolder folder;
  setenv("ALSA_CONFIG_PATH", folder.write("no-devices.conf", "").c_str(), 1);
  const Outcome outcome = transcribe(stand_in, {"--mic"});
  unsetenv("ALSA_CONFIG_PATH");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("there is no microphone"));
  CHECK_THAT(transcribe(stand_in, {}).errors, ContainsSubstring("AUDIO or --mic is required"));
}
#endif

}  // namespace ingot::test
