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
#include <ingot/models/fastconformer_front_end.hpp>
#include <ingot/models/fastconformer_options.hpp>
#include <ingot/models/fastconformer_prompt.hpp>
#include <ingot/models/fastconformer_scribe.hpp>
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
  using Scribe = fastconformer::Scribe<config>;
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
          scribe_(options, model.habits_) {
      *model.scribe_.check(options.phrases);
    }

    void reset() noexcept {
      front_end_.reset();
      for (auto& block : blocks_) block.reset();
      scribe_.reset();
    }

    /// Makes an offline model deliver, with the next push, all up to the middle of the pause that a draft ended with.
    void cut_in_pause(const Token& end) noexcept { front_end_.cut_at(end.frame - scribe_.pauses.frames() / 2); }

    /// The audio in one chunk; 0 for an offline model.
    [[nodiscard]] std::chrono::milliseconds latency() const noexcept {
      return fastconformer::frame_duration * (config.streaming() ? mask_.chunk : 0);
    }

   private:
    friend FastConformer;

    AttentionMask mask_;
    typename FrontEnd::State front_end_;
    std::vector<typename Block::State> blocks_;
    typename Scribe::State scribe_;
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
    INGOT_CHECK(scribe_.check(options.phrases));
    return fastconformer::check_silence(options.trailing_silence, config);
  }

  /// Prepares names and jargon for the option `phrases`. A higher `boost` finds more, and more that were not said.
  [[nodiscard]] Result<Phrases> phrases(std::span<const std::string> list, float boost = Phrases::usual_boost) const {
    return scribe_.phrases(list, boost);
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
      const auto encoded = scribe_.project(hidden, context);
      for (const auto& [lane, state, passage, rows] : voices) {
        results[lane] = {scribe_(encoded.rows(rows), passage, state->scribe_, context), hidden.rows(rows),
                         encoded.rows(rows)};
      }
    }
    for (size_t lane = 0; context.last && lane < lanes.size(); ++lane) {
      if (results[lane].hidden.empty()) results[lane].tokens = scribe_.finish(lanes[lane].state->scribe_, context);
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

  Weights weights_;
  fastconformer::Habits habits_ = fastconformer::habits_of(weights_, config);
  StringList languages_ = weights_.strings("languages");
  FrontEnd front_end_;
  Subsampling<config.subsampling()> subsampling_{weights_, at<Table, "encoder.subsampling">};
  std::array<Block, config.layers> blocks_ = repeat<Block, config.layers>(weights_, at<Table, "encoder.layers">);
  OptionalLayer<config.prompts != 0, fastconformer::Prompt<config.width, config.prompts, config.prompt_width>> prompt_{
      weights_, at<Table, "prompt_projector">};
  Scribe scribe_{weights_, at<Table>};
};

}  // namespace ingot::inline INGOT_ABI
