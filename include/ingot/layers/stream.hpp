#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include <ingot/core/progress.hpp>
#include <ingot/core/result.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/simd/denormals.hpp>

namespace ingot::inline INGOT_ABI {

struct StreamOptions {
  size_t max_frames = 512;  ///< A longer push is split. Memory grows with this, and the cost of a call shrinks.
  Executor executor{};
};

namespace detail {

template <class Model, class Output, class Input, class State>
Input input_of(Output (Model::*)(Input, State&, Context) const);

template <class Model>
struct OptionsOf {
  using type = StreamOptions;
};
template <class Model>
  requires requires { typename Model::Options; }
struct OptionsOf<Model> {
  using type = typename Model::Options;
};

template <class Model>
typename Model::State initial_state(const Model& model, const typename OptionsOf<Model>::type& options) {
  using State = typename Model::State;
  const FlushDenormals flush;
  if constexpr (!std::is_aggregate_v<State> && std::is_constructible_v<State, const Model&, decltype(options)>) {
    return State(model, options);
  } else {
    return State{};
  }
}

/// Puts states back to their start: by their own `reset`, or else from a copy.
template <class State>
struct Resetter {
  State initial;

  void operator()(State& state) const noexcept { state = initial; }
};
template <class State>
  requires requires(State state) { state.reset(); }
struct Resetter<State> {
  explicit Resetter(const State& /*initial*/) noexcept {}
  void operator()(State& state) const noexcept { state.reset(); }
};

template <class Model>
size_t max_frames_of(const typename OptionsOf<Model>::type& options) noexcept {
  if constexpr (requires { Model::most_frames; }) return std::clamp<size_t>(options.max_frames, 1, Model::most_frames);
  return std::max<size_t>(options.max_frames, 1);
}

template <class Model>
Result<> check_options(const Model& model, const typename OptionsOf<Model>::type& options) {
  if constexpr (requires { model.check(options); }) return model.check(options);
  return {};
}

/// Hands a model's output to a receiver, after any `labels`.
template <class Output, class Receiver>
INGOT_INLINE void deliver(const Output& output, Receiver& receive, auto... labels) {
  if constexpr (requires { output.rank(); }) {
    if (!output.empty()) receive(labels..., output);
  } else if constexpr (std::is_invocable_v<Receiver&, decltype(labels)..., decltype(*output.begin())>) {
    for (const auto& item : output) receive(labels..., item);
  } else {
    receive(labels..., output);
  }
}

}  // namespace detail

/// One run of a streaming model over an input of any length, pushed in pieces of any size. It takes all its memory
/// when it is made. A copy carries on from the same point; the model must outlive both.
///
/// A model has a `State` and `Output operator()(Frames<C>, State&, Context) const`. It may have `Options` of its own,
/// with the members of `StreamOptions` among them, and a `State` that is constructed from itself and those;
/// `check(options)` then says whether it can be. A `State` with a `reset()` is spared a second copy, and `most_frames`
/// caps `max_frames`.
template <class Model>
class Stream {
 public:
  using State = typename Model::State;
  using Options = typename detail::OptionsOf<Model>::type;
  static constexpr size_t channels = decltype(detail::input_of(&Model::operator()))::channel_count;

  explicit Stream(const Model& model, const Options& options = {})
      : model_(&model),
        max_frames_(detail::max_frames_of<Model>(options)),
        state_(detail::initial_state(model, options)),
        reset_{state_},
        workspace_([&](Context context) { model(context.frames<channels>(max_frames_), state_, context); },
                   options.executor) {
    reset();
  }
  explicit Stream(const Model&&, const Options& = {}) = delete;

  /// The same for options that a user chose: the constructor stops the program on those that the model refuses.
  static Result<Stream> open(const Model& model, const Options& options = {}) {
    INGOT_CHECK(detail::check_options(model, options));
    return Stream(model, options);
  }
  static Result<Stream> open(const Model&&, const Options& = {}) = delete;

  /// Calls `receive` with what becomes ready: with a view of frames, or else with each item of the model's output, or,
  /// if it takes no item, with the whole of that output. What it receives is valid only during that call.
  template <class T, size_t Time, size_t Channels, class Receiver>
    requires channels_match<Channels, channels>
  INGOT_INLINE void push(View<T, Time, Channels> input, Receiver&& receive) {
    for (size_t at = 0; at < input.extent(0); at += max_frames_) {
      advance(input.rows({at, std::min(input.extent(0), at + max_frames_)}), false, receive);
    }
  }

  /// Samples, for a model of one channel.
  template <class Receiver>
    requires channels_match<1, channels>
  INGOT_INLINE void push(std::span<const float> samples, Receiver&& receive) {
    push(Frames<1, const float>(samples.data(), samples.size()), receive);
  }

  /// A long push, which `watch` follows and may cancel. Returns the frames that were taken: push the rest to carry on,
  /// or `reset` to give up.
  template <class T, size_t Time, size_t Channels, class Receiver, Watcher Watch>
    requires channels_match<Channels, channels>
  size_t push(View<T, Time, Channels> input, Receiver&& receive, Watch&& watch) {
    return detail::in_watched_steps(input.extent(0), max_frames_, watch,
                                    [&](Range part) { push(input.rows(part), receive); });
  }
  template <class Receiver, Watcher Watch>
    requires channels_match<1, channels>
  size_t push(std::span<const float> samples, Receiver&& receive, Watch&& watch) {
    return push(Frames<1, const float>(samples.data(), samples.size()), receive, watch);
  }

  /// Ends the input: delivers what was waiting for later frames, then resets.
  template <class Receiver>
  void finish(Receiver&& receive) {
    advance({}, true, receive);
    reset();
  }

  void reset() noexcept { reset_(state_); }

  [[nodiscard]] State& state() noexcept { return state_; }
  [[nodiscard]] const State& state() const noexcept { return state_; }
  [[nodiscard]] size_t scratch_bytes() const noexcept { return workspace_.bytes(); }

 private:
  /// Inlined, since passing views and contexts through memory would cost a call of one sample more than its arithmetic.
  template <class Receiver>
  INGOT_INLINE void advance(Frames<channels, const float> input, bool last, Receiver& receive) {
    const auto output = workspace_([&](Context context) INGOT_INLINE_LAMBDA {
      context.last = last;
      // The model gets a copy, which it may work on in place.
      const Frames<channels> frames = context.frames<channels>(input.extent(0));
      if (input.extent(0) == 1) {
        std::memcpy(frames.data(), input.data(), channels * sizeof(float));
      } else {
        copy(input, frames);
      }
      return (*model_)(frames, state_, context);
    });
    detail::deliver(output, receive);
  }

  const Model* model_;
  size_t max_frames_;
  State state_;
  detail::Resetter<State> reset_;
  Workspace workspace_;
};

}  // namespace ingot::inline INGOT_ABI
