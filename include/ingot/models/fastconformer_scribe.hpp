#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <ingot/models/fastconformer_decoders.hpp>
#include <ingot/models/fastconformer_front_end.hpp>
#include <ingot/models/fastconformer_options.hpp>
#include <ingot/text/pause_detector.hpp>
#include <ingot/text/speller.hpp>

namespace ingot::inline INGOT_ABI::fastconformer {

/// From the encoder's frames to text: searches the decoder's scores, spells the tokens, and marks where utterances end.
template <Config Sizes>
class Scribe {
  using Memory = typename Decoder<Sizes>::Memory;

 public:
  struct State {
    Search<Memory> search;
    Speller::State speller;
    PauseDetector pauses;

    State(const SpeechOptions& options, const Habits& habits)
        : search(options.phrases, Sizes.is_transducer() ? habits.symbols_per_frame : 1, Decoder<Sizes>::most_paths),
          pauses(*frames_of_pause(options.pause)) {}

    void reset() noexcept {
      search.reset();
      speller = {};
      pauses.reset();
    }
  };

  template <class At>
  Scribe(const Weights& weights, At root)
      : decoder_(weights, root), speller_(weights.strings("pieces"), frame_duration) {}

  [[nodiscard]] Result<Phrases> phrases(std::span<const std::string> list, float boost) const {
    INGOT_TRY(Phrases made, Phrases::of(list, speller_.pieces(), boost));
    INGOT_CHECK(check(&made));
    return made;
  }

  [[nodiscard]] Result<> check(const Phrases* list) const {
    if (list == nullptr || list->fits(speller_.pieces().size(), std::max<size_t>(Sizes.tokens, 1) - 1)) return {};
    return fail("the phrases were made for another vocabulary than this model's");
  }

  /// The frames as the decoder reads them.
  [[nodiscard]] auto project(Frames<Sizes.width> hidden, Context context) const noexcept {
    return decoder_.project(hidden, context);
  }

  std::span<const Token> operator()(auto projected, const Passage& passage, State& state,
                                    Context context) const noexcept {
    return spell(decode(projected, passage.first_frame, state.search, context), passage, state, context);
  }

  /// For an end of the input that brings no frame: tokens may be waiting for the end of a phrase.
  std::span<const Token> finish(State& state, Context context) const noexcept {
    const auto room = context.scratch<Emission, dynamic_extent>(state.search.most_emissions(0));
    return spell(state.search.finish(room.flat()), {}, state, context);
  }

 private:
  std::span<const Emission> decode(auto projected, size_t first_frame, Search<Memory>& search,
                                   Context context) const noexcept {
    if constexpr (Sizes.tokens == 0) {
      return {};
    } else {
      const size_t count = projected.extent(0);
      const std::span room = context.scratch<Emission, dynamic_extent>(search.most_emissions(count)).flat();
      const auto scope = context.scope();
      auto judge = decoder_.judge(projected, search.most_paths(), context);
      if (context.dry) {
        Memory memory;
        judge(0, memory);
        return room;
      }
      if (!Sizes.streaming()) search.reset(first_frame);
      size_t size = search({first_frame, first_frame + count}, judge, room).size();
      if (!Sizes.streaming() || context.last) size += search.finish(room.subspan(size)).size();
      return room.first(size);
    }
  }

  std::span<const Token> spell(std::span<const Emission> emitted, const Passage& passage, State& state,
                               Context context) const noexcept {
    const size_t most_ends = state.pauses.frames() == 0 ? 0 : emitted.size() + 1;
    const auto tokens = context.scratch<Token, dynamic_extent>(emitted.size() + most_ends);
    if (context.dry) return tokens.flat();
    size_t count = 0;
    const auto mark_end_by = [&](size_t frame, bool forced) {
      if (const auto end = state.pauses.end_by(frame, forced)) tokens[count++] = speller_.end_of_utterance(*end);
    };
    for (const auto& [id, frames, confidence] : emitted) {
      mark_end_by(frames.begin, false);
      Token& token = tokens[count++] = speller_(id, frames, state.speller);
      token.confidence = confidence;
      state.pauses.hear(token, frames.end);
    }
    const size_t end = passage.first_frame + passage.excerpt.frames.size();
    mark_end_by(std::min(end, state.search.first_waiting_frame()), passage.ends_utterance);
    return tokens.flat().first(count);
  }

  Decoder<Sizes> decoder_;
  Speller speller_;
};

}  // namespace ingot::inline INGOT_ABI::fastconformer
