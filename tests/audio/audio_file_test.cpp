#include "audio_file.hpp"

#include <filesystem>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "audio/signals.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

/// Nine seconds of a tone in every channel: more than one block.
void save_tone(const Path& path, int format, int rate, int channels) {
  SndfileHandle file(path.c_str(), SFM_WRITE, format, channels, rate);
  REQUIRE(file.error() == SF_ERR_NO_ERROR);
  std::vector<float> interleaved;
  for (const float sample : tone(size_t{9} * rate, 440, rate)) interleaved.insert(interleaved.end(), channels, sample);
  REQUIRE(file.write(interleaved.data(), std::ssize(interleaved)) == std::ssize(interleaved));
}

Result<std::vector<float>> read_at_16_kilohertz(const Path& path) {
  INGOT_TRY(auto reader, example::AudioReader::open(path));
  const Echo echo;
  Stream stream(echo);
  std::vector<float> samples;
  INGOT_CHECK(reader.feed(stream, 16000, [&](Frames<1> echoed) {
    samples.insert(samples.end(), echoed.flat().begin(), echoed.flat().end());
  }));
  return samples;
}

}  // namespace

TEST_CASE("every usual audio format gives the same samples, whatever the file is called") {
  const auto [format, rate, channels, error] = GENERATE(table<int, int, int, double>({
      {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1, 2e-2},
      {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1, 2e-2},
      {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100, 2, 1e-3},
      {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 48000, 6, 1e-3},
      {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 16000, 1, 1e-9},
      {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 22050, 2, 1e-3},
      {SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44100, 2, 3e-2},
      {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 32000, 1, 3e-2},
      {SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000, 1, 3e-2},
  }));
  CAPTURE(format, rate, channels);
  const TemporaryFolder folder;
  save_tone(folder / u8"Ä clip.WAV", format, rate, channels);
  CHECK(Difference(*read_at_16_kilohertz(folder / u8"Ä clip.WAV"), tone(144000, 440, 16000)).relative < error);
}

TEST_CASE("an MP3 whose bit rate falls, and which does not state its length, is read to its end") {
  const TemporaryFolder folder;
  std::vector<float> samples = Random().values(16000);
  samples.resize(160000);
  SndfileHandle((folder / "stated.mp3").c_str(), SFM_WRITE, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 1, 16000)
      .write(samples.data(), std::ssize(samples));
  std::string bytes = read_bytes(folder / "stated.mp3");
  bytes.at(bytes.find("Xing")) = 0;
  const Path path = folder.write("unstated.mp3", bytes);
  REQUIRE(SndfileHandle(path.c_str()).frames() < std::ssize(samples) / 2);
  CHECK(read_at_16_kilohertz(path)->size() >= samples.size());
  // As a recorded radio stream does, it may also end within a frame.
  bytes.resize(bytes.size() - 10);
  CHECK(read_at_16_kilohertz(folder.write("cut.mp3", bytes))->size() >= samples.size() - 2000);
}

TEST_CASE("joined MP3 or Ogg files are refused, and not read in part") {
  const TemporaryFolder folder;
  save_tone(folder / "one", GENERATE(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_OGG | SF_FORMAT_OPUS), 48000,
            1);
  const Path joined = folder.write("joined", read_bytes(folder / "one") + read_bytes(folder / "one"));
  CHECK_THAT(read_at_16_kilohertz(joined).error().message, ContainsSubstring("more follows the end"));
}

TEST_CASE("a file that is not whole audio is refused by name") {
  const TemporaryFolder folder;
  save_tone(folder / "slow.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 50, 1);
  save_tone(folder / "cut.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 16000, 1);
  std::filesystem::resize_file(folder / "cut.flac", std::filesystem::file_size(folder / "cut.flac") / 2);
  for (const Path& path : {folder / "missing.wav", folder.write("empty.wav", ""), folder.write("text.wav", "not audio"),
                           folder.path(), folder / "cut.flac", folder / "slow.wav"}) {
    CHECK_THAT(read_at_16_kilohertz(path).error().message, StartsWith(to_string(path) + ": "));
  }
  CHECK_THAT(read_at_16_kilohertz(folder / "missing.wav").error().message, ContainsSubstring("No such file"));
}

TEST_CASE("a WAV file appears whole, on commit, or not at all") {
  const TemporaryFolder folder;
  const std::vector<float> samples = Random().values(1000, -2, 2);
  example::WavWriter(folder / "abandoned.wav", 16000).write(samples);
  example::WavWriter writer(folder / "out.wav", 16000);
  writer.write(std::span(samples).first(300));
  writer.write(std::span(samples).subspan(300));
  CHECK_FALSE(std::filesystem::exists(folder / "out.wav"));
  REQUIRE(writer.commit());
  CHECK(*read_at_16_kilohertz(folder / "out.wav") == samples);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

  example::WavWriter nowhere(folder / "missing/out.wav", 16000);
  nowhere.write(samples);
  CHECK_THAT(nowhere.commit().error().message, ContainsSubstring("out.wav: cannot be written: No such file"));
}

}  // namespace ingot::test
