#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <ingot/import/formats/npy.hpp>

#include "audio_file.hpp"
#include "captions.hpp"
#include "listener.hpp"
#include "live_text.hpp"
#include "microphone.hpp"
#include "pipe.hpp"
#include "program.hpp"
#include "request.hpp"

/// The frames of all inputs, if they are to be saved.
struct SavedFrames {
  ingot::Path path;
  std::vector<float> values{};
  std::size_t width = 0;

  void add(ingot::MatrixView<const float> frames) {
    if (path.empty() || frames.empty()) return;
    width = frames.extent(1);
    values.insert(values.end(), frames.flat().begin(), frames.flat().end());
  }

  [[nodiscard]] ingot::Result<> write() const {
    if (path.empty()) return {};
    return ingot::import::write_npy(path, {values.size() / std::max<std::size_t>(width, 1), width}, values);
  }
};

/// Takes each input through a listener, and prints what it hears.
class Transcriber {
 public:
  Transcriber(example::Program& program, const Request& request, Listener& listener)
      : program_(&program),
        request_(&request),
        listener_(&listener),
        encoded_{request.encoded},
        hidden_{request.hidden},
        live_text_(program) {}

  ingot::Result<> run() {
    std::size_t done = 0;
    const auto take = [&](const ingot::Path& path) -> ingot::Result<> {
      const std::size_t encoded_size = encoded_.values.size();
      const std::size_t hidden_size = hidden_.values.size();
      ingot::Result<> result = transcribe(path);
      if (result) return ++done, result;
      encoded_.values.resize(encoded_size);
      hidden_.values.resize(hidden_size);
      return result;
    };
    INGOT_CHECK(program_->for_each(request_->inputs, take));
    if (done == 0) return {};
    program_->close(fmt::format("{:.1f} s of audio in {:.2f} s, {:.0f} times real time", audio_seconds_,
                                program_->seconds(), audio_seconds_ / std::max(program_->seconds(), 1e-9)));
    INGOT_CHECK(encoded_.write());
    return hidden_.write();
  }

 private:
  static constexpr std::size_t sample_rate = 16000;

  ingot::Result<> transcribe(const ingot::Path& path) {
    transcript_ = {};
    seconds_ = 0;
    listener_->step_seconds.clear();
    const std::string name = ingot::to_string(path);
    prints_at_once_ = (name == "-" || request_->microphone) && request_->format == Format::text;
    live_text_ = LiveText(*program_);
    const Receiver receive = [this](const ingot::Recognition& recognition) { collect(recognition); };
    INGOT_TRY(const double duration, hear(path, receive));
    audio_seconds_ += duration;
    live_text_.show_draft({});
    if (prints_at_once_) {
      live_text_.end_line();
    } else {
      const bool names_inputs = request_->inputs.size() > 1 && request_->format == Format::text;
      program_->print((names_inputs ? name + ": " : "") + formatted(transcript_, request_->format));
    }
    print_step_times(listener_->step_seconds);
    program_->report(name, seconds_, fields(duration));
    return {};
  }

  void collect(const ingot::Recognition& recognition) {
    for (const ingot::Token& token : recognition.tokens) {
      if (prints_at_once_) live_text_.print(token);
      transcript_(token);
    }
    encoded_.add(recognition.encoded);
    hidden_.add(recognition.hidden);
  }

  /// Returns the audio's duration in seconds.
  ingot::Result<double> hear(const ingot::Path& path, const Receiver& receive) {
    if (request_->microphone) return hear_microphone(receive);
    if (path != "-") return hear_file(path, receive);
    SamplePipe pipe;
    return hear_live(pipe, sample_rate, receive);
  }

  ingot::Result<double> hear_file(const ingot::Path& path, const Receiver& receive) {
    INGOT_TRY(example::AudioReader file, example::AudioReader::open(path));
    INGOT_CHECK(file.feed(*listener_, sample_rate, receive, [&](const auto& work) {
      seconds_ += example::seconds_of(work);
      return program_->progress(file.share_read());
    }));
    return file.seconds_read();
  }

  ingot::Result<double> hear_microphone(const Receiver& receive) {
    Microphone microphone;
    INGOT_TRY(const std::size_t rate, microphone.start());
    std::cerr << "Listening. Ctrl-C stops.\n";
    ingot::Result<double> duration = hear_live(microphone, rate, receive);
    if (const std::size_t lost = microphone.dropped(); lost != 0) {
      std::cerr << fmt::format("\n{} ms of audio were lost: recognition fell behind\n", lost * 1000 / rate);
    }
    return duration;
  }

  /// Ctrl-C is the end of live audio, and cancels nothing.
  ingot::Result<double> hear_live(auto& source, std::size_t rate, const Receiver& receive) {
    INGOT_TRY(auto input, ingot::pcm_input({.sample_rate = rate}, *listener_, sample_rate));
    std::size_t count = 0;
    auto samples = source.next();
    for (; samples && !samples->empty(); samples = source.next()) {
      seconds_ += example::seconds_of([&] { input.push(*samples, receive); });
      live_text_.show_draft(listener_->draft());
      count += samples->size();
      if (example::interrupted) break;
    }
    example::interrupted = false;
    seconds_ += example::seconds_of([&] { input.finish(receive); });
    if (count == 0) INGOT_CHECK(samples);
    // What was said before a microphone was unplugged is still worth printing.
    if (!samples) program_->check(samples.error());
    return static_cast<double>(count) / static_cast<double>(rate);
  }

  example::Json fields(double duration) const {
    example::Json words = example::Json::array();
    for (const auto& [text, start, end, confidence] : transcript_.words) {
      words.push_back(
          {{"word", text}, {"start", in_seconds(start)}, {"end", in_seconds(end)}, {"confidence", confidence}});
    }
    example::Json all{{"text", transcript_.text},
                      {"tokens", transcript_.ids},
                      {"frames", transcript_.frames},
                      {"words", words},
                      {"duration", duration}};
    if (!transcript_.language.empty()) all["language"] = transcript_.language;
    for (const auto end : transcript_.utterance_ends) all["utterance_ends"].push_back(in_seconds(end));
    if (!listener_->step_seconds.empty()) all["chunk_seconds"] = listener_->step_seconds;
    return all;
  }

  void print_step_times(std::vector<double> steps) {
    if (steps.empty()) return;
    std::ranges::sort(steps);
    program_->print(fmt::format("a chunk of every stream took {:.1f} ms in the median, and {:.1f} ms at most\n",
                                steps[steps.size() / 2] * 1000, steps.back() * 1000));
  }

  example::Program* program_;
  const Request* request_;
  Listener* listener_;
  SavedFrames encoded_;
  SavedFrames hidden_;
  double audio_seconds_ = 0;

  // Of the current input.
  LiveText live_text_;
  ingot::Transcript transcript_;
  double seconds_ = 0;
  bool prints_at_once_ = false;
};
