#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include <ingot/audio/log_mel.hpp>
#include <ingot/layers/subsampling.hpp>
#include <ingot/models/fastconformer_table.hpp>

namespace ingot::inline INGOT_ABI::fastconformer {

/// What the encoder is to hear next.
struct Passage {
  Excerpt excerpt;
  size_t first_frame = 0;  ///< Counted from the start of the stream.
  bool ends_utterance = false;
};

/// Turns samples into log-mel rows, and holds those until the encoder can take them: a streaming one in whole chunks,
/// an offline one in pieces that end at a pause, since it drops whole sentences of an input that is much longer.
template <SubsamplingConfig Subsampled>
class FrontEnd {
  static constexpr MelConfig mel = nemo_mel(Subsampled.bands);
  static constexpr bool streaming = Subsampled.causal;
  static constexpr size_t rows_per_frame = SubsamplingConfig::factor;

  /// In frames: a piece that passes `cut_after` is cut within `cuts`. The rest of `longest_piece` is for a stream's
  /// end.
  static constexpr Range cuts{63, 188};
  static constexpr size_t cut_after = longest_piece - 2;

 public:
  static constexpr size_t sample_rate = mel.sample_rate;

  /// An offline call takes no more than one cut removes.
  static constexpr size_t most_samples = (streaming ? 1024 : cuts.begin - 1) * rows_per_frame * mel.stft.hop;

  struct Plan {
    size_t chunk = 0;
    size_t max_samples = 0;
    size_t trailing_samples = 0;
    bool padded_alignment = false;
  };

  class State {
   public:
    explicit State(const Plan& plan)
        : plan_(plan),
          rows_(((streaming ? plan.chunk : cut_after) + 3) * rows_per_frame +
                (plan.max_samples + plan.trailing_samples) / mel.stft.hop) {
      reset();
    }

    void reset() noexcept {
      mel_.reset();
      held_ = lead_rows();
      fill(rows_.view().rows({0, held_}), 0);
      used_ = first_row_ = frames_ = cut_ = 0;
    }

    /// Makes the next call end an offline piece at this frame of the stream, or at the nearest that is held.
    void cut_at(size_t frame) noexcept {
      const size_t wanted = std::max(frame, frames_ + 1) - frames_;
      if (!streaming) cut_ = std::min(wanted, (held_ - used_) / rows_per_frame) * rows_per_frame;
    }

   private:
    friend FrontEnd;

    /// The padded alignment is the native one after nine rows of 0, without the two frames that those give.
    [[nodiscard]] size_t lead_rows() const noexcept { return plan_.padded_alignment ? 9 : 0; }
    [[nodiscard]] size_t lead_frames() const noexcept { return divide_up(lead_rows(), rows_per_frame); }

    Plan plan_;
    typename LogMel<mel>::State mel_;
    Tensor<float, dynamic_extent, mel.bands> rows_;
    size_t held_ = 0;
    size_t used_ = 0;       ///< The held rows that no later passage needs.
    size_t first_row_ = 0;  ///< The rows before those held.
    size_t frames_ = 0;     ///< Of all passages so far.
    size_t cut_ = 0;        ///< The rows of the piece that `cut_at` asked for.
  };

  /// The passage borrows from `state` until the next call. It may have no frames.
  Passage operator()(std::span<const float> samples, State& state, Context context) const noexcept {
    append(samples, state, context);
    if (context.dry) {
      const size_t most = streaming ? Subsampled.reduced(state.rows_.extent(0)) : longest_piece;
      return {{.rows = state.rows_, .frames = {0, most}}};
    }
    // A cut that was asked for must leave room for the next call.
    const size_t asked = std::exchange(state.cut_, 0);
    const size_t cut = context.last || state.held_ - asked > cut_after * rows_per_frame ? 0 : asked;
    const Excerpt excerpt = streaming ? whole_chunks(state, context.last) : piece(state, cut, context.last);
    return {excerpt, std::exchange(state.frames_, state.frames_ + excerpt.frames.size()), cut != 0};
  }

 private:
  void append(std::span<const float> samples, State& state, Context context) const noexcept {
    const auto scope = context.scope();
    const auto rows = state.rows_.view();
    if (state.used_ != 0) copy(rows.rows({state.used_, state.held_}), rows.rows({0, state.held_ - state.used_}));
    state.held_ -= state.used_;
    state.first_row_ += std::exchange(state.used_, 0);

    const Frames<1> padded = context.frames<1>(samples.size() + (context.last ? state.plan_.trailing_samples : 0));
    std::fill(std::ranges::copy(samples, padded.data()).out, padded.data() + padded.size(), 0.F);
    const Frames<mel.bands> fresh = log_mel_(padded, state.mel_, context);
    copy(fresh, rows.rows({state.held_, state.held_ + fresh.extent(0)}));
    state.held_ += fresh.extent(0);
  }

  static Excerpt whole_chunks(State& state, bool last) noexcept {
    const size_t length = state.first_row_ + state.held_;
    if (length == state.lead_rows()) return {};
    const size_t begin = state.lead_frames() + state.frames_;
    const size_t ready = divide_up(length, rows_per_frame) - begin;
    const size_t end = last ? Subsampled.reduced(length) : begin + ready / state.plan_.chunk * state.plan_.chunk;
    state.used_ = std::min(Subsampled.first_row_of(end), length) - state.first_row_;
    return {state.rows_.view().rows({0, state.held_}), state.first_row_, {begin, end}};
  }

  static Excerpt piece(State& state, size_t cut, bool last) noexcept {
    // One row has no deviation to be normalised by.
    if (last && state.held_ >= 2) cut = state.held_;
    if (cut == 0 && state.held_ > cut_after * rows_per_frame) cut = quietest_cut(state.rows_) * rows_per_frame;
    if (cut == 0) return {};
    state.used_ = cut;
    const Frames<mel.bands> rows = state.rows_.view().rows({0, state.used_});
    normalize_bands(rows);
    return {.rows = rows, .frames = {0, Subsampled.reduced(state.used_)}};
  }

  /// The frame at the middle of the quietest 320 ms.
  static size_t quietest_cut(Frames<mel.bands, const float> rows) noexcept {
    constexpr size_t reach = 2;
    std::pair best{std::numeric_limits<float>::max(), cuts.begin};
    for (size_t frame = cuts.begin; frame < cuts.end; ++frame) {
      const auto levels = rows.rows({(frame - reach) * rows_per_frame, (frame + reach) * rows_per_frame}).flat();
      best = std::min(best, {std::reduce(levels.begin(), levels.end()), frame});
    }
    return best.second;
  }

  LogMel<mel> log_mel_;
};

}  // namespace ingot::inline INGOT_ABI::fastconformer
