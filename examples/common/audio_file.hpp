#pragma once

// Audio files, through libsndfile: `ingot_require(sndfile)`, and link `ingot::sndfile`.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include <sndfile.hh>

#include <ingot/audio/pcm_input.hpp>
#include <ingot/core/atomic_file.hpp>

#include "compressed_audio.hpp"

namespace example {

using std::size_t;

/// Reads WAV of any depth, FLAC, MP3, Vorbis, Opus and more, told apart by their contents. Errors name the file.
class AudioReader {
 public:
  static ingot::Result<AudioReader> open(const ingot::Path& path) {
    AudioReader reader;
    reader.name_ = ingot::to_string(path);
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return reader.refuse("it is a folder");
    reader.file_ = SndfileHandle(path.c_str());
    if (std::error_code ignored;
        (reader.type() == SF_FORMAT_MPEG || reader.type() == SF_FORMAT_OGG) && is_regular_file(path, ignored)) {
      reader.compressed_ = std::make_unique<CompressedAudio>(path);
      reader.file_ = reader.compressed_->open();
    }
    if (reader.file_.error() != SF_ERR_NO_ERROR) return reader.refuse(reader.file_.strError());
    return reader;
  }

  [[nodiscard]] ingot::PcmFormat format() const {
    return {static_cast<size_t>(file_.samplerate()), static_cast<size_t>(file_.channels())};
  }

  /// How much has been read: in seconds, and as a share of the file.
  [[nodiscard]] double seconds_read() const { return static_cast<double>(frames_read_) / file_.samplerate(); }
  [[nodiscard]] double share_read() const {
    return static_cast<double>(frames_read_) / static_cast<double>(std::max<sf_count_t>(file_.frames(), 1));
  }

  /// The next interleaved samples, a few seconds' worth, valid until the next call; none at the end.
  ingot::Result<std::span<const float>> read() {
    constexpr size_t block_samples = size_t{1} << 20U;
    const size_t channels = format().channels;
    block_.resize(std::min(block_samples / channels, 8 * format().sample_rate) * channels);
    size_t size = 0;
    while (!ended_ && size < block_.size()) {
      // Little at a time, since a read that fails returns nothing, and an MP3 that is cut short fails at its end.
      constexpr size_t piece_frames = 1024;
      const auto wanted = static_cast<sf_count_t>(std::min(piece_frames, (block_.size() - size) / channels));
      const sf_count_t frames = file_.readf(&block_[size], wanted);
      frames_read_ += frames;
      size += static_cast<size_t>(frames) * channels;
      ended_ = frames == 0 || file_.error() != SF_ERR_NO_ERROR;
    }
    if (ended_) {
      INGOT_CHECK(check_end());
    }
    return std::span<const float>(block_.data(), size);
  }

  /// Pushes the rest of the file into a stream of one channel at `stream_rate`, and finishes the stream; after an
  /// error it is reset instead. `around(work)` must call `work()`, which is all but the decoding of one block,
  /// and returns a `Result<>`, whose error ends the feeding.
  ingot::Result<> feed(auto& stream, size_t stream_rate, auto&& receive, const auto& around) {
    INGOT_TRY(auto input, ingot::about(name_, ingot::pcm_input(format(), stream, stream_rate)));
    const auto push_all = [&]() -> ingot::Result<> {
      for (;;) {
        INGOT_TRY(const std::span<const float> samples, read());
        if (samples.empty()) return around([&] { input.finish(receive); });
        INGOT_CHECK(around([&] { input.push(samples, receive); }));
      }
    };
    ingot::Result<> pushed = push_all();
    if (!pushed) input.reset();
    return pushed;
  }
  ingot::Result<> feed(auto& stream, size_t stream_rate, auto&& receive) {
    return feed(stream, stream_rate, receive, [](const auto& work) {
      work();
      return ingot::Result<>();
    });
  }

 private:
  [[nodiscard]] ingot::Error refuse(const char* cause) const {
    return ingot::fail(name_, ": cannot be read as audio: ", cause);
  }

  [[nodiscard]] int type() const { return file_.format() & SF_FORMAT_TYPEMASK; }

  /// Whether decoding stopped where the audio does.
  [[nodiscard]] ingot::Result<> check_end() const {
    const bool cut_in_a_frame = type() == SF_FORMAT_MPEG && compressed_ && compressed_->unread_bytes() == 0;
    if (file_.error() != SF_ERR_NO_ERROR && !cut_in_a_frame) return refuse(file_.strError());
    // Only FLAC states a length to rely on: a recorder may leave that of a WAV open.
    if (type() == SF_FORMAT_FLAC && file_.frames() != SF_COUNT_MAX && frames_read_ < file_.frames()) {
      return refuse("it ends before the length that its header gives");
    }
    constexpr sf_count_t largest_tag = 8192;
    if (compressed_ && compressed_->unread_bytes() > largest_tag) {
      return refuse("more follows the end of its first recording; convert joined files to one");
    }
    return {};
  }

  std::string name_;
  std::unique_ptr<CompressedAudio> compressed_;
  SndfileHandle file_;
  std::vector<float> block_;
  sf_count_t frames_read_ = 0;
  bool ended_ = false;
};

/// Writes one channel as a float WAV, which appears whole, on `commit`, or not at all. Errors name the file.
class WavWriter {
 public:
  WavWriter(const ingot::Path& path, size_t sample_rate)
      : name_(ingot::to_string(path)), atomic_(path), status_(atomic_.status()) {
    if (!status_) return;
    file_ = SndfileHandle(atomic_.partial_path().c_str(), SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1,
                          static_cast<int>(sample_rate));
    if (file_.error() != SF_ERR_NO_ERROR) refuse(file_.strError());
    // That chunk holds the time of day, and equal audio should give equal files.
    if (status_) file_.command(SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
  }

  /// A failure is kept for `status` and `commit` to report.
  void write(std::span<const float> samples) {
    constexpr std::uint64_t most_bytes = UINT32_MAX - 1024;
    bytes_ += samples.size_bytes();
    if (bytes_ > most_bytes) refuse("a WAV file holds at most 4 GB");
    if (status_ && file_.write(samples.data(), std::ssize(samples)) != std::ssize(samples)) refuse(file_.strError());
  }

  [[nodiscard]] const ingot::Result<>& status() const { return status_; }

  ingot::Result<> commit() {
    INGOT_CHECK(status_);
    if (const int error = sf_close(file_.takeOwnership()); error != SF_ERR_NO_ERROR) refuse(sf_error_number(error));
    INGOT_CHECK(status_);
    return atomic_.commit();
  }

 private:
  void refuse(const char* cause) {
    if (status_) status_ = ingot::fail(name_, ": cannot be written: ", cause);
  }

  std::string name_;
  ingot::AtomicFile atomic_;
  ingot::Result<> status_;
  SndfileHandle file_;
  std::uint64_t bytes_ = 0;
};

}  // namespace example
