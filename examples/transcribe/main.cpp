// Chooses the model of ingot-transcribe, and sets it up as the flags ask.

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <ingot/models/fastconformer.hpp>

#include "listener.hpp"
#include "phrase_file.hpp"
#include "program.hpp"
#include "request.hpp"
#include "transcriber.hpp"

#ifdef CHECKPOINT_FILE
#include "checkpoint.hpp"
#endif

namespace {

using ingot::Result;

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
  if (Model::config.tokens == 0 && request.encoded.empty() && request.hidden.empty()) {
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
