#pragma once

// The greedy decoders. Each `project`s the encoder's frames, those of all streams at once, and then turns one stream's
// into `Emission`s.

#include <algorithm>
#include <cmath>
#include <span>
#include <type_traits>
#include <utility>

#include <ingot/kernels/argmax.hpp>
#include <ingot/kernels/softmax.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/lstm.hpp>
#include <ingot/models/fastconformer_table.hpp>
#include <ingot/text/chooser.hpp>

namespace ingot::inline INGOT_ABI::fastconformer {

struct Emission {
  size_t id = 0;
  Range frames{};  ///< Counted from the first frame of the call.
  float confidence = 0;
};

/// What to emit where `best`, which is not blank, has the highest score.
inline Emission emit(VectorView<const float> scores, size_t best, Range frames, Chooser& choose) noexcept {
  const size_t id = choose(scores.flat(), best);
  return {id, frames, std::exp(scores[id] - log_sum_exp(scores))};
}

/// Graves's RNN transducer (2012); with `durations`, the token-and-duration transducer of Xu et al. (2023).
template <Config Sizes>
class Transducer {
  using Predictor = Lstm<LstmConfig{.in = Sizes.lstm_width, .hidden = Sizes.lstm_width, .layers = Sizes.lstm_layers}>;
  static constexpr size_t width = Sizes.joint_width;
  static constexpr size_t blank = Sizes.tokens - 1;

  /// Most frames are blank, which changes no state, so the head is read once for several. TDT skips them instead.
  static constexpr size_t frames_at_once = Sizes.durations == 0 ? 8 : 1;

  /// What the predictor makes of the tokens so far.
  struct Memory {
    typename Predictor::State lstm;
    Tensor<float, 1, width> prediction;
  };

  /// Where a call stands.
  struct Position {
    size_t frame = 0;
    size_t symbols = 0;  ///< Emitted at that frame.
    size_t size = 0;     ///< Emitted in all.
  };

 public:
  struct State {
    Memory memory;
    Memory before_trial;
    bool started = false;
    size_t skip = 0;  ///< Coming frames that the last duration covers.

    void reset() noexcept {
      memory.lstm.reset();
      started = false;
      skip = 0;
    }
  };

  template <class At>
  Transducer(const Weights& weights, At root, const Habits& habits)
      : encoder_projector_(weights, inside<"encoder_projector">(root)),
        embedding_(weights, inside<"decoder.embedding">(root)),
        lstm_(weights, inside<"decoder.lstm">(root)),
        decoder_projector_(weights, inside<"decoder.decoder_projector">(root)),
        head_(weights, inside<"joint.head">(root)),
        symbols_per_frame_(std::max<size_t>(habits.symbols_per_frame, 1)) {}

  Frames<width> project(Frames<Sizes.width> hidden, Context context) const noexcept {
    return encoder_projector_(hidden, context);
  }

  std::span<Emission> operator()(Frames<width> encoded, State& state, Chooser& choose, Context context) const noexcept {
    const size_t count = encoded.extent(0);
    const std::span<Emission> emitted = context.scratch<Emission, dynamic_extent>(count * symbols_per_frame_).flat();
    if (!std::exchange(state.started, true)) predict_after(blank, state, context);
    Position now{.frame = state.skip};
    Position before_trial;
    auto& [frame, symbols, size] = now;
    while (frame < count) {
      const auto scope = context.scope();
      const Range window{frame, std::min(count, frame + frames_at_once)};
      const auto logits = join(encoded.rows(window), state, context);
      const bool was_on_trial = choose.is_on_trial();
      size_t id = blank;
      while (id == blank && frame < window.end) {
        if (!was_on_trial) before_trial = now;
        const VectorView<const float> scores = logits[frame - window.begin];
        id = argmax(scores.rows({0, Sizes.tokens}));
        const size_t duration = Sizes.durations == 0 ? 0 : argmax(scores.rows({Sizes.tokens, scores.size()}));
        const Range frames{frame, frame + (Sizes.durations == 0 ? 1 : duration)};
        if (id != blank) emitted[size++] = emit(scores.rows({0, Sizes.tokens}), id, frames, choose);
        if (duration == 0 && id != blank && ++symbols < symbols_per_frame_) break;
        frame += std::max<size_t>(duration, 1);
        symbols = 0;
      }
      if (!was_on_trial && choose.is_on_trial()) state.before_trial = state.memory;
      if (!context.dry && choose.goes_back(frame >= count)) {
        now = before_trial;
        state.memory = state.before_trial;
      } else if (id != blank) {
        predict_after(emitted[size - 1].id, state, context);
      }
      if (context.dry) return emitted;
    }
    state.skip = frame - count;
    return emitted.first(size);
  }

 private:
  void predict_after(size_t id, State& state, Context context) const noexcept {
    const auto scope = context.scope();
    const auto hidden = lstm_(embedding_(std::span(&id, 1), context), state.memory.lstm, context);
    copy(decoder_projector_(hidden, context), state.memory.prediction.view());
  }

  auto join(Frames<width> encoded, const State& state, Context context) const noexcept {
    const Frames<width> sums = context.frames<width>(encoded.extent(0));
    const MatrixView<const float> repeated(state.memory.prediction.data(), {encoded.extent(0), width}, {0, 1});
    activate(encoded, {.residual = repeated}, sums);
    activate(sums, {Activation::relu}, sums);
    return head_(sums, context);
  }

  Linear<LinearConfig{.in = Sizes.width, .out = width}> encoder_projector_;
  Embedding<Sizes.tokens, Sizes.lstm_width> embedding_;
  Predictor lstm_;
  Linear<LinearConfig{.in = Sizes.lstm_width, .out = width}> decoder_projector_;
  Linear<LinearConfig{.in = width, .out = Sizes.tokens + Sizes.durations}> head_;
  size_t symbols_per_frame_;
};

/// Connectionist temporal classification: the best token of each frame, without repeats and blanks.
template <Config Sizes>
class Ctc {
  static constexpr size_t blank = Sizes.tokens - 1;

 public:
  struct State {
    size_t previous = blank;  ///< The best of the last frame.
    size_t chosen = blank;    ///< What was emitted for that, which a phrase can make another.

    void reset() noexcept { previous = chosen = blank; }
  };

  template <class At>
  Ctc(const Weights& weights, At root, const Habits& /*habits*/) : head_(weights, inside<"ctc_head">(root)) {}

  static Frames<Sizes.width> project(Frames<Sizes.width> hidden, Context /*context*/) noexcept { return hidden; }

  std::span<Emission> operator()(Frames<Sizes.width> encoded, State& state, Chooser& choose,
                                 Context context) const noexcept {
    const std::span<Emission> emitted = context.scratch<Emission, dynamic_extent>(encoded.extent(0)).flat();
    const auto scope = context.scope();
    const auto logits = head_(encoded, context);
    if (context.dry) return emitted;
    size_t size = 0;
    for (size_t frame = 0; frame < encoded.extent(0); ++frame) {
      const size_t id = argmax(logits[frame]);
      if (std::exchange(state.previous, id) == id || id == state.chosen) continue;
      if (id != blank) emitted[size++] = emit(logits[frame], id, {frame, frame + 1}, choose);
      state.chosen = id == blank ? blank : emitted[size - 1].id;
    }
    return emitted.first(size);
  }

 private:
  Linear<LinearConfig{.in = Sizes.width, .out = Sizes.tokens}> head_;
};

/// For a table with an encoder alone.
struct NoDecoder {
  struct State {
    void reset() noexcept {}
  };

  NoDecoder(const Weights& /*weights*/, auto /*root*/, const Habits& /*habits*/) {}

  static auto project(auto hidden, Context /*context*/) noexcept { return hidden; }
  std::span<Emission> operator()(auto /*encoded*/, State& /*state*/, Chooser& /*choose*/,
                                 Context /*context*/) const noexcept {
    return {};
  }
};

template <Config Sizes>
using Decoder = std::conditional_t<Sizes.is_transducer(), Transducer<Sizes>,
                                   std::conditional_t<Sizes.tokens != 0, Ctc<Sizes>, NoDecoder>>;

}  // namespace ingot::inline INGOT_ABI::fastconformer
