#pragma once

// The flags of ingot-transcribe.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <ingot/core/path.hpp>
#include <ingot/text/phrases.hpp>

#include "captions.hpp"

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
  std::size_t live_streams = 0;
  ingot::Path encoded;
  ingot::Path hidden;
};

inline void add_flags(CLI::App& flags, Request& request) {
  const std::map<std::string, Format> formats{
      {"text", Format::text}, {"words", Format::words}, {"srt", Format::srt}, {"vtt", Format::vtt}};
  CLI::Option* audio = flags
                           .add_option("AUDIO", request.inputs,
                                       "WAV, FLAC, MP3 or Ogg files; - reads raw 16 kHz 16-bit samples from a pipe")
                           ->type_name("FILE");
  flags.add_flag("--mic", request.microphone, "Listen to the default microphone until Ctrl-C")->excludes(audio);
  flags.callback([&request] {
    if (request.inputs.empty() && !request.microphone) throw CLI::RequiredError("AUDIO or --mic");
    if (request.microphone) request.inputs = {"microphone"};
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
  flags.add_option("--encoded", request.encoded, "Save the encoder's frames as the decoder reads them")
      ->type_name("OUT.npy");
  flags.add_option("--hidden", request.hidden, "The same before a transducer's projection")->type_name("OUT.npy");
  flags.add_option("--live", request.live_streams, "Time this many live streams, which all get the input by chunks")
      ->check(CLI::Range(1, 256));
}
