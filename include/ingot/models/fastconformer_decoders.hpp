#pragma once

// The decoders. Each `project`s the encoder's frames, those of all streams at once, and then makes a `judge` of one
// stream's, which a `Search` asks about frame after frame.

#include <algorithm>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include <ingot/kernels/argmax.hpp>
#include <ingot/layers/embedding.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/lstm.hpp>
#include <ingot/models/fastconformer_table.hpp>
#include <ingot/text/search.hpp>

namespace ingot::inline INGOT_ABI::fastconformer {

/// Graves's RNN transducer (2012); with `durations`, the token-and-duration transducer of Xu et al. (2023).
template <Config Sizes>
class Transducer {
  using Predictor = Lstm<LstmConfig{.in = Sizes.lstm_width, .hidden = Sizes.lstm_width, .layers = Sizes.lstm_layers}>;
  static constexpr size_t width = Sizes.joint_width;
  static constexpr size_t blank = Sizes.tokens - 1;
  static constexpr size_t outputs = Sizes.tokens + Sizes.durations;

  /// Most frames are blank, which changes no state, so the head is read once for several. TDT skips them instead.
  static constexpr size_t frames_at_once = Sizes.durations == 0 ? 8 : 1;

 public:
  /// Of a search for phrases. Each reads the weights of the predictor and the head for itself.
  static constexpr size_t most_paths = 8;

  /// What the predictor makes of the tokens so far.
  struct Memory {
    typename Predictor::State lstm;
    Tensor<float, 1, width> prediction;
    std::optional<size_t> unread = blank;  ///< Most rivals of a search are dropped before they need a prediction.

    void reset() noexcept {
      lstm.reset();
      unread = blank;
    }
    void take(size_t id) noexcept {
      if (id != blank) unread = id;
    }
  };

  template <class At>
  Transducer(const Weights& weights, At root)
      : encoder_projector_(weights, inside<"encoder_projector">(root)),
        embedding_(weights, inside<"decoder.embedding">(root)),
        lstm_(weights, inside<"decoder.lstm">(root)),
        decoder_projector_(weights, inside<"decoder.decoder_projector">(root)),
        head_(weights, inside<"joint.head">(root)) {}

  Frames<width> project(Frames<Sizes.width> hidden, Context context) const noexcept {
    return encoder_projector_(hidden, context);
  }

  auto judge(Frames<width> encoded, size_t paths, Context context) const noexcept {
    const std::span<Window> windows = context.scratch<Window, dynamic_extent>(paths).flat();
    for (Window& window : windows) window = {{}, context.frames<width>(1), context.frames<outputs>(frames_at_once)};
    return [=, this](size_t frame, Memory& memory) -> Verdict {
      const auto scope = context.scope();
      if (memory.unread) predict(memory, context);
      const Window& window = window_at(frame, memory, encoded, windows, context);
      const VectorView<const float> scores = window.logits[frame - window.frames.begin];
      if constexpr (Sizes.durations == 0) return {.scores = scores, .stride = 0};
      const size_t duration = argmax(scores.rows({Sizes.tokens, outputs}));
      return {.scores = scores.rows({0, Sizes.tokens}), .length = duration, .stride = duration};
    };
  }

 private:
  /// The logits of some frames after one prediction.
  struct Window {
    Range frames;
    Frames<width> prediction;
    Frames<outputs> logits;
  };

  /// Keeps the windows in the order of their last use, and makes a new one in place of the oldest.
  const Window& window_at(size_t frame, const Memory& memory, Frames<width> encoded, std::span<Window> windows,
                          Context context) const noexcept {
    const auto serves = [&](const Window& window) {
      return frame < window.frames.end && std::ranges::equal(window.prediction.flat(), memory.prediction.view().flat());
    };
    const auto found = std::find_if(windows.begin(), windows.end() - 1, serves);
    std::rotate(windows.begin(), found, found + 1);
    Window& window = windows.front();
    if (serves(window)) return window;
    window.frames = {frame, std::min(encoded.extent(0), frame + frames_at_once)};
    copy(memory.prediction.view(), window.prediction);
    copy(join(encoded.rows(window.frames), window.prediction, context), window.logits.rows({0, window.frames.size()}));
    return window;
  }

  void predict(Memory& memory, Context context) const noexcept {
    const size_t id = *std::exchange(memory.unread, std::nullopt);
    const auto hidden = lstm_(embedding_(std::span(&id, 1), context), memory.lstm, context);
    copy(decoder_projector_(hidden, context), memory.prediction.view());
  }

  auto join(Frames<width> encoded, Frames<width> prediction, Context context) const noexcept {
    const Frames<width> sums = context.frames<width>(encoded.extent(0));
    const MatrixView<const float> repeated(prediction.data(), {encoded.extent(0), width}, {0, 1});
    activate(encoded, {.residual = repeated}, sums);
    activate(sums, {Activation::relu}, sums);
    return head_(sums, context);
  }

  Linear<LinearConfig{.in = Sizes.width, .out = width}> encoder_projector_;
  Embedding<Sizes.tokens, Sizes.lstm_width> embedding_;
  Predictor lstm_;
  Linear<LinearConfig{.in = Sizes.lstm_width, .out = width}> decoder_projector_;
  Linear<LinearConfig{.in = width, .out = outputs}> head_;
};

/// Connectionist temporal classification: the best token of each frame, without repeats and blanks.
template <Config Sizes>
class Ctc {
  static constexpr size_t blank = Sizes.tokens - 1;

 public:
  /// They share the logits, so many cost little.
  static constexpr size_t most_paths = 48;

  struct Memory {
    size_t previous = blank;

    void reset() noexcept { previous = blank; }
    void take(size_t id) noexcept { previous = id; }
  };

  template <class At>
  Ctc(const Weights& weights, At root) : head_(weights, inside<"ctc_head">(root)) {}

  static Frames<Sizes.width> project(Frames<Sizes.width> hidden, Context /*context*/) noexcept { return hidden; }

  auto judge(Frames<Sizes.width> encoded, size_t /*paths*/, Context context) const noexcept {
    return [logits = head_(encoded, context)](size_t frame, const Memory& memory) {
      return Verdict{.scores = logits[frame], .repeat = memory.previous};
    };
  }

 private:
  Linear<LinearConfig{.in = Sizes.width, .out = Sizes.tokens}> head_;
};

/// For a table with an encoder alone.
struct NoDecoder {
  static constexpr size_t most_paths = 1;

  struct Memory {
    void reset() noexcept {}
  };

  NoDecoder(const Weights& /*weights*/, auto /*root*/) {}

  static auto project(auto hidden, Context /*context*/) noexcept { return hidden; }
};

template <Config Sizes>
using Decoder = std::conditional_t<Sizes.is_transducer(), Transducer<Sizes>,
                                   std::conditional_t<Sizes.tokens != 0, Ctc<Sizes>, NoDecoder>>;

}  // namespace ingot::inline INGOT_ABI::fastconformer
