#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ingot/layers/conformer_block.hpp>
#include <ingot/layers/optional_layer.hpp>
#include <ingot/layers/stream_group.hpp>
#include <ingot/models/fastconformer_decoders.hpp>
#include <ingot/models/fastconformer_front_end.hpp>
#include <ingot/models/fastconformer_options.hpp>
#include <ingot/models/fastconformer_prompt.hpp>
#include <ingot/text/pause_detector.hpp>
#include <ingot/text/speller.hpp>
#include <ingot/weights/load.hpp>
#include <ingot/weights/repeat.hpp>

namespace ingot::inline INGOT_ABI {

/// All that one pass gave for a stream. A receiver that takes this, and not a `Token`, gets it whole.
struct Recognition {
  std::span<const Token> tokens{};
  MatrixView<const float> hidden{};   ///< The encoder's frames, after any language prompt.
  MatrixView<const float> encoded{};  ///< As the decoder reads them: a transducer projects them first.

  [[nodiscard]] auto begin() const noexcept { return tokens.begin(); }
  [[nodiscard]] auto end() const noexcept { return tokens.end(); }
};

/// NVIDIA's FastConformer recognisers, from 16 kHz samples to text: streaming or offline, with a transducer, CTC or no
/// decoder, all read from the table. `Stream` and `StreamGroup` run it.
///
///     Stream stream{*model, {.latency = 560ms}};
///     stream.push(samples, [](const Token& token) { std::cout << token.text; });
template <const WeightTable& Table>
class FastConformer {
 public:
  static constexpr fastconformer::Config config = fastconformer::config_of(Table);
  static_assert(config.layers != 0 && config.heads != 0, "the weight table is not that of a FastConformer");

 private:
  using FrontEnd = fastconformer::FrontEnd<config.subsampling()>;
  using Block = ConformerBlock<config.block()>;
  using Decoder = fastconformer::Decoder<config>;
  using Hidden = Frames<config.width>;

 public:
  using Options = SpeechOptions;
  static constexpr size_t sample_rate = FrontEnd::sample_rate;
  static constexpr size_t most_frames = FrontEnd::most_samples;

  class State {
   public:
    /// The language's, from `prompt_of`. It may be changed between pushes, and outlasts a reset.
    size_t prompt;

    State(const FastConformer& model, const Options& options)
        : prompt(*model.prompt_of(options.language)),
          mask_(mask_of(*fastconformer::chunk_of(options.latency, model.habits_))),
          front_end_({.chunk = mask_.chunk,
                      .max_samples = detail::max_frames_of<FastConformer>(options),
                      .trailing_samples = silence_of(options),
                      .padded_alignment = model.habits_.padded_alignment}),
          blocks_(config.layers, typename Block::State(mask_)),
          search_(options.phrases, config.is_transducer() ? model.habits_.symbols_per_frame : 1, Decoder::most_paths),
          pauses_(*fastconformer::frames_of_pause(options.pause)) {
      *model.check_phrases(options.phrases);
    }

    void reset() noexcept {
      front_end_.reset();
      for (auto& block : blocks_) block.reset();
      search_.reset();
      speller_ = {};
      pauses_.reset();
    }

    /// Makes an offline model deliver, with the next push, all up to the middle of the pause that a draft ended with.
    void cut_in_pause(const Token& end) noexcept { front_end_.cut_at(end.frame - pauses_.frames() / 2); }

    /// The audio in one chunk; 0 for an offline model.
    [[nodiscard]] std::chrono::milliseconds latency() const noexcept {
      return fastconformer::frame_duration * (config.streaming() ? mask_.chunk : 0);
    }

   private:
    friend FastConformer;

    AttentionMask mask_;
    typename FrontEnd::State front_end_;
    std::vector<typename Block::State> blocks_;
    Search<typename Decoder::Memory> search_;
    Speller::State speller_;
    PauseDetector pauses_;
  };

  explicit FastConformer(Weights weights) : weights_(std::move(weights)) {
    if (languages_.size() > config.prompts) weights_.refuse(fail("the file names more languages than it has prompts"));
  }

  /// Reads the mapped weights in now, so that no call waits for a page of them.
  void prefault() const noexcept { weights_.prefault(); }

  /// An error lists the latencies or languages that the model knows.
  [[nodiscard]] Result<> check(const Options& options) const {
    INGOT_CHECK(fastconformer::chunk_of(options.latency, habits_));
    INGOT_CHECK(prompt_of(options.language));
    INGOT_CHECK(fastconformer::frames_of_pause(options.pause));
    INGOT_CHECK(check_phrases(options.phrases));
    return fastconformer::check_silence(options.trailing_silence, config);
  }

  /// Prepares names and jargon for the option `phrases`. A higher `boost` finds more, and more that were not said.
  [[nodiscard]] Result<Phrases> phrases(std::span<const std::string> list, float boost = Phrases::usual_boost) const {
    INGOT_TRY(Phrases made, Phrases::of(list, speller_.pieces(), boost));
    INGOT_CHECK(check_phrases(&made));
    return made;
  }

  [[nodiscard]] Result<size_t> prompt_of(std::string_view language) const {
    return fastconformer::prompt_of(language, languages_, habits_);
  }

  Recognition operator()(Frames<1> samples, State& state, Context context) const noexcept {
    const Lane<State> lane{samples.flat(), &state};
    return together({&lane, 1}, context)[0];
  }

  /// Advances several streams in one pass over the encoder's weights.
  std::span<const Recognition> together(std::span<const Lane<State>> lanes, Context context) const noexcept {
    const auto results = context.scratch<Recognition, dynamic_extent>(lanes.size());
    fill(results, {});
    const std::span<const Voice> voices = listen(lanes, context);
    if (!voices.empty()) {
      const Hidden hidden = encode(voices, context);
      const auto encoded = decoder_.project(hidden, context);
      for (const auto& [lane, state, passage, rows] : voices) {
        const auto emitted = decode(encoded.rows(rows), passage.first_frame, state->search_, context);
        results[lane] = {spell(emitted, passage, *state, context), hidden.rows(rows), encoded.rows(rows)};
      }
    }
    // Tokens may be waiting for the end of a phrase, even if the end of the input brings no frame.
    for (size_t lane = 0; context.last && lane < lanes.size(); ++lane) {
      if (!results[lane].hidden.empty()) continue;
      State& state = *lanes[lane].state;
      const auto room = context.scratch<Emission, dynamic_extent>(state.search_.most_emissions(0));
      results[lane].tokens = spell(state.search_.finish(room.flat()), {}, state, context);
    }
    return results.flat();
  }

 private:
  /// A stream that has frames in this pass, and where they lie among those of all.
  struct Voice {
    size_t lane;
    State* state;
    fastconformer::Passage passage;
    Range rows;
  };

  static AttentionMask mask_of(size_t chunk) noexcept {
    if (!config.streaming()) return AttentionMask::none();
    return {.chunk = chunk, .past = config.left_context / chunk * chunk};
  }

  [[nodiscard]] Result<> check_phrases(const Phrases* list) const {
    if (list == nullptr || list->fits(speller_.pieces().size(), std::max<size_t>(config.tokens, 1) - 1)) return {};
    return fail("the phrases were made for another vocabulary than this model's");
  }

  static size_t silence_of(const Options& options) {
    *fastconformer::check_silence(options.trailing_silence, config);
    return static_cast<size_t>(options.trailing_silence.count()) * sample_rate / 1000;
  }

  std::span<const Voice> listen(std::span<const Lane<State>> lanes, Context context) const noexcept {
    const auto voices = context.scratch<Voice, dynamic_extent>(lanes.size());
    size_t count = 0;
    Range rows;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const fastconformer::Passage passage = front_end_(lanes[lane].samples, lanes[lane].state->front_end_, context);
      rows = {rows.end, rows.end + passage.excerpt.frames.size()};
      if (!rows.empty()) voices[count++] = {lane, lanes[lane].state, passage, rows};
    }
    return voices.flat().first(count);
  }

  Hidden encode(std::span<const Voice> voices, Context context) const noexcept {
    const auto excerpts = context.scratch<Excerpt, dynamic_extent>(voices.size());
    std::ranges::transform(voices, excerpts.begin(), [](const Voice& voice) { return voice.passage.excerpt; });
    const Hidden x = subsampling_(excerpts.flat(), context);

    const auto sequences = context.scratch<typename Block::Sequence, dynamic_extent>(voices.size());
    // One block needs as much scratch as all.
    for (size_t layer = 0; layer < (context.dry ? 1 : config.layers); ++layer) {
      std::ranges::transform(voices, sequences.begin(), [&](const Voice& voice) {
        return typename Block::Sequence{voice.rows, voice.state->mask_, &voice.state->blocks_[layer]};
      });
      blocks_[layer](x, sequences.flat(), context);
    }

    const auto prompts = context.scratch<size_t, dynamic_extent>(x.extent(0));
    for (const Voice& voice : voices) fill(prompts.rows(voice.rows), voice.state->prompt);
    return prompt_(x, prompts.flat(), context);
  }

  std::span<const Emission> decode(auto encoded, size_t first_frame, Search<typename Decoder::Memory>& search,
                                   Context context) const noexcept {
    if constexpr (config.tokens == 0) {
      return {};
    } else {
      const size_t count = encoded.extent(0);
      const std::span room = context.scratch<Emission, dynamic_extent>(search.most_emissions(count)).flat();
      const auto scope = context.scope();
      auto judge = decoder_.judge(encoded, search.most_paths(), context);
      if (context.dry) {
        typename Decoder::Memory memory;
        judge(0, memory);
        return room;
      }
      if (!config.streaming()) search.reset(first_frame);
      size_t size = search({first_frame, first_frame + count}, judge, room).size();
      if (!config.streaming() || context.last) size += search.finish(room.subspan(size)).size();
      return room.first(size);
    }
  }

  std::span<const Token> spell(std::span<const Emission> emitted, const fastconformer::Passage& passage, State& state,
                               Context context) const noexcept {
    const size_t most_ends = state.pauses_.frames() == 0 ? 0 : emitted.size() + 1;
    const auto tokens = context.scratch<Token, dynamic_extent>(emitted.size() + most_ends);
    if (context.dry) return tokens.flat();
    size_t count = 0;
    const auto mark_end_by = [&](size_t frame, bool forced) {
      if (const auto end = state.pauses_.end_by(frame, forced)) tokens[count++] = speller_.end_of_utterance(*end);
    };
    for (const auto& [id, frames, confidence] : emitted) {
      mark_end_by(frames.begin, false);
      Token& token = tokens[count++] = speller_(id, frames, state.speller_);
      token.confidence = confidence;
      state.pauses_.hear(token, frames.end);
    }
    const size_t end = passage.first_frame + passage.excerpt.frames.size();
    mark_end_by(std::min(end, state.search_.first_waiting_frame()), passage.ends_utterance);
    return tokens.flat().first(count);
  }

  Weights weights_;
  fastconformer::Habits habits_ = fastconformer::habits_of(weights_, config);
  StringList languages_ = weights_.strings("languages");
  FrontEnd front_end_;
  Subsampling<config.subsampling()> subsampling_{weights_, at<Table, "encoder.subsampling">};
  std::array<Block, config.layers> blocks_ = repeat<Block, config.layers>(weights_, at<Table, "encoder.layers">);
  OptionalLayer<config.prompts != 0, fastconformer::Prompt<config.width, config.prompts, config.prompt_width>> prompt_{
      weights_, at<Table, "prompt_projector">};
  Decoder decoder_{weights_, at<Table>};
  Speller speller_{weights_.strings("pieces"), fastconformer::frame_duration};
};

}  // namespace ingot::inline INGOT_ABI
