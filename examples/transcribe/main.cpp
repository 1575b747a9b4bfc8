#include <algorithm>
#include <chrono>
#include <csignal>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <ingot/import/formats/npy.hpp>
#include <ingot/models/fastconformer.hpp>

#include "audio_file.hpp"
#include "captions.hpp"
#include "listener.hpp"
#include "live_text.hpp"
#include "microphone.hpp"
#include "phrase_file.hpp"
#include "pipe.hpp"
#include "program.hpp"

#ifdef CHECKPOINT_FILE
#include "checkpoint.hpp"
#endif

namespace {

using ingot::Result;
using std::size_t;

constexpr size_t sample_rate = 16000;

volatile std::sig_atomic_t interrupted = 0;

/// The frames of all inputs, if they are to be saved.
struct SavedFrames {
  ingot::Path path;
  std::vector<float> values;
  size_t width = 0;

  void add(ingot::MatrixView<const float> frames) {
    if (path.empty() || frames.empty()) return;
    width = frames.extent(1);
    values.insert(values.end(), frames.flat().begin(), frames.flat().end());
  }

  [[nodiscard]] Result<> write() const {
    if (path.empty()) return {};
    return ingot::import::write_npy(path, {values.size() / std::max<size_t>(width, 1), width}, values);
  }
};

struct Request {
  std::vector<ingot::Path> inputs;
  unsigned latency = 0;
  std::string language;
  unsigned trailing_silence = 0;
  bool microphone = false;
  std::optional<unsigned> pause;
  std::optional<unsigned> drafts;
  ingot::Path phrases;
  float boost = ingot::Phrases::usual_boost;
  Format format = Format::text;
  size_t live_streams = 0;
  SavedFrames encoded;
  SavedFrames hidden;
};

class Transcriber {
 public:
  Transcriber(example::Program& program, Request& request, Listener& listener)
      : program_(&program), request_(&request), listener_(&listener), live_text_(program) {}

  Result<> run() {
    if (request_->microphone) request_->inputs = {"microphone"};
    size_t done = 0;
    program_->for_each(request_->inputs, [&](const ingot::Path& path) -> Result<> {
      const size_t encoded_size = request_->encoded.values.size();
      const size_t hidden_size = request_->hidden.values.size();
      Result<> result = transcribe(path);
      if (result) return ++done, result;
      request_->encoded.values.resize(encoded_size);
      request_->hidden.values.resize(hidden_size);
      return result;
    });
    if (done == 0) return {};
    program_->close(fmt::format("{:.1f} s of audio in {:.2f} s, {:.0f} times real time", audio_seconds_,
                                program_->seconds(), audio_seconds_ / std::max(program_->seconds(), 1e-9)));
    INGOT_CHECK(request_->encoded.write());
    return request_->hidden.write();
  }

 private:
  Result<> transcribe(const ingot::Path& path) {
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
    request_->encoded.add(recognition.encoded);
    request_->hidden.add(recognition.hidden);
  }

  /// Returns the audio's duration in seconds.
  Result<double> hear(const ingot::Path& path, const Receiver& receive) {
    if (request_->microphone) return hear_microphone(receive);
    return path == "-" ? hear_pipe(receive) : hear_file(path, receive);
  }

  Result<double> hear_file(const ingot::Path& path, const Receiver& receive) {
    INGOT_TRY(example::AudioReader file, example::AudioReader::open(path));
    INGOT_CHECK(file.feed(*listener_, sample_rate, receive, [&](const auto& work) {
      seconds_ += example::seconds_of(work);
      program_->show_progress(file.share_read());
    }));
    return file.seconds_read();
  }

  Result<double> hear_pipe(const Receiver& receive) {
    INGOT_TRY(auto input, ingot::pcm_input({.sample_rate = sample_rate}, *listener_, sample_rate));
    SamplePipe pipe;
    size_t count = 0;
    auto samples = pipe.next();
    for (; samples && !samples->empty(); samples = pipe.next()) {
      seconds_ += example::seconds_of([&] { input.push(*samples, receive); });
      live_text_.show_draft(listener_->draft());
      count += samples->size();
    }
    seconds_ += example::seconds_of([&] { input.finish(receive); });
    INGOT_CHECK(samples);
    return static_cast<double>(count) / sample_rate;
  }

  Result<double> hear_microphone(const Receiver& receive) {
    Microphone microphone;
    INGOT_TRY(const size_t rate, microphone.start());
    INGOT_TRY(auto input, ingot::pcm_input({.sample_rate = rate}, *listener_, sample_rate));
    std::signal(SIGINT, [](int /*signal*/) { interrupted = 1; });
    std::cerr << "Listening. Ctrl-C stops.\n";
    size_t count = 0;
    auto samples = microphone.next();
    for (; samples; samples = microphone.next()) {
      seconds_ += example::seconds_of([&] { input.push(*samples, receive); });
      live_text_.show_draft(listener_->draft());
      count += samples->size();
      if (interrupted != 0) break;
    }
    std::signal(SIGINT, SIG_DFL);
    if (const size_t lost = microphone.dropped(); lost != 0) {
      std::cerr << fmt::format("\n{} ms of audio were lost: recognition fell behind\n", lost * 1000 / rate);
    }
    seconds_ += example::seconds_of([&] { input.finish(receive); });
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
  Request* request_;
  Listener* listener_;
  double audio_seconds_ = 0;

  // Of the current input.
  LiveText live_text_;
  ingot::Transcript transcript_;
  double seconds_ = 0;
  bool prints_at_once_ = false;
};

template <class Model>
Result<std::unique_ptr<Listener>> listen_with(const Model& model, const Request& request, const ingot::Phrases* phrases,
                                              ingot::Executor executor) {
  const ingot::SpeechOptions options{
      .latency = std::chrono::milliseconds(request.latency),
      .language = request.language,
      .trailing_silence = std::chrono::milliseconds(request.trailing_silence),
      .pause = std::chrono::milliseconds(request.pause.value_or(request.microphone ? 800 : 0)),
      .phrases = phrases,
      .executor = executor};
  INGOT_CHECK(model.check(options));
  if (Model::config.tokens == 0 && request.encoded.path.empty() && request.hidden.path.empty()) {
    return ingot::fail("this model has no decoder, so it gives no text; --encoded saves its frames");
  }
  const std::chrono::milliseconds drafts(request.drafts.value_or(request.microphone ? 500 : 0));
  if (request.live_streams == 0) return std::unique_ptr<Listener>(new Single<Model>(model, options, drafts));
  if constexpr (Model::config.streaming()) {
    return std::unique_ptr<Listener>(new Rehearsal<Model>(model, request.live_streams, options));
  }
  return ingot::fail("--live needs a streaming model, and this one is offline");
}

template <class Model>
Result<std::optional<ingot::Phrases>> phrases_for(const Model& model, const Request& request) {
  if (request.phrases.empty()) return std::optional<ingot::Phrases>();
  INGOT_TRY(const std::vector<std::string> list, read_phrases(request.phrases));
  INGOT_TRY(ingot::Phrases phrases,
            ingot::about(ingot::to_string(request.phrases), model.phrases(list, request.boost)));
  return std::optional(std::move(phrases));
}

void add_flags(CLI::App& flags, Request& request) {
  const std::map<std::string, Format> formats{
      {"text", Format::text}, {"words", Format::words}, {"srt", Format::srt}, {"vtt", Format::vtt}};
  CLI::Option* audio = flags
                           .add_option("AUDIO", request.inputs,
                                       "WAV, FLAC, MP3 or Ogg files; - reads raw 16 kHz 16-bit samples from a pipe")
                           ->type_name("FILE");
  flags.add_flag("--mic", request.microphone, "Listen to the default microphone until Ctrl-C")->excludes(audio);
  flags.callback([&request] {
    if (request.inputs.empty() && !request.microphone) throw CLI::RequiredError("AUDIO or --mic");
  });
  flags.add_option("--pause", request.pause, "So long without a word ends an utterance; 800 with --mic")
      ->type_name("MS");
  flags.add_option("--drafts", request.drafts, "How often an offline model revises live text; 500 with --mic")
      ->type_name("MS");
  CLI::Option* phrases =
      flags.add_option("--phrases", request.phrases, "Names and jargon to favour, one a line")->type_name("FILE");
  flags.add_option("--boost", request.boost, "How strongly")->capture_default_str()->needs(phrases);
  flags.add_option("--latency", request.latency, "A streaming model's chunk, such as 80, 560 or 1120")->type_name("MS");
  flags.add_option("--language", request.language, "Such as de-DE; the default is to detect it")->type_name("L");
  flags.add_option("--trailing-silence", request.trailing_silence, "Appended for a streaming model")->type_name("MS");
  const auto choose_format = [&request, formats](const std::string& name) { request.format = formats.at(name); };
  flags
      .add_option_function<std::string>("--format", choose_format,
                                        "'words' gives each with its start, end and confidence")
      ->check(CLI::IsMember(formats));
  flags.add_option("--encoded", request.encoded.path, "Save the encoder's frames as the decoder reads them")
      ->type_name("OUT.npy");
  flags.add_option("--hidden", request.hidden.path, "The same before a transducer's projection")->type_name("OUT.npy");
  flags.add_option("--live", request.live_streams, "Time this many live streams, which all get the input by chunks")
      ->check(CLI::Range(1, 256));
}

namespace known = ingot::fastconformer;

template <known::Config Of>
using Known = ingot::FastConformer<known::table<Of>>;

/// Nemotron 3.5 from its burn-onnx table, which has no decoder.
constexpr known::Config exported_encoder{.left_context = 56, .largest_chunk = 14, .prompts = 128};

/// The small trained model of ingot's tests.
constexpr known::Config stand_in{.subsampling_channels = 96,
                                 .layers = 4,
                                 .width = 256,
                                 .heads = 2,
                                 .left_context = 56,
                                 .largest_chunk = 14,
                                 .prompts = 128,
                                 .tokens = 513,
                                 .lstm_layers = 2,
                                 .lstm_width = 192};

}  // namespace

int main(int argc, char** argv) {
  example::Program program("transcribe", "Prints what is said in each recording, by FastConformer.",
                           "-m parakeet.ingot talk.mp3 --format srt");
  Request request;
  add_flags(program.flags(), request);
  const auto work = [&](const auto& model, ingot::Executor executor) -> Result<> {
    INGOT_TRY(const auto phrases, phrases_for(model, request));
    INGOT_TRY(const auto listener, listen_with(model, request, phrases ? &*phrases : nullptr, executor));
    return Transcriber(program, request, *listener).run();
  };
#ifdef CHECKPOINT_FILE
  return program.run<ingot::FastConformer<checkpoint>>(argc, argv, work);
#else
  return program.run<Known<known::parakeet_tdt_0_6b_v3>, Known<known::nemotron_3_5_asr_streaming_0_6b>,
                     Known<known::nemotron_speech_streaming_en_0_6b>, Known<known::parakeet_tdt_0_6b_v2>,
                     Known<known::parakeet_ctc_0_6b>, Known<known::parakeet_ctc_1_1b>,
                     Known<known::parakeet_tdt_ctc_110m>, Known<exported_encoder>, Known<stand_in>>(argc, argv, work);
#endif
}
