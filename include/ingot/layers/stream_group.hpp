#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <ingot/layers/stream.hpp>

namespace ingot::inline INGOT_ABI {

/// One stream's part in a pass that several share.
template <class State>
struct Lane {
  std::span<const float> samples;
  State* state = nullptr;
};

/// Independent streams of samples that advance together. A live stream mostly waits for the weights to arrive from
/// memory, and a group reads them once for all. Each stream's output is that of a `Stream` of its own.
///
///     StreamGroup calls{model, 8, {.latency = 560ms}};
///     calls.push(newest_samples_of_each, [](size_t call, const Token& token) { ... });
///
/// Besides what `Stream` asks, the model has `together(std::span<const Lane<State>>, Context)`, which returns an output
/// for each lane.
template <class Model>
class StreamGroup {
 public:
  using State = typename Model::State;
  using Options = typename Stream<Model>::Options;

  StreamGroup(const Model& model, size_t count, const Options& options = {})
      : model_(&model),
        max_frames_(detail::max_frames_of<Model>(options)),
        reset_{detail::initial_state(model, options)},
        states_(count, detail::initial_state(model, options)),
        workspace_([&](Context context) { run_largest(context); }, options.executor) {
    for (State& state : states_) reset_(state);
  }
  StreamGroup(const Model&&, size_t, const Options& = {}) = delete;

  /// As `Stream::open`.
  static Result<StreamGroup> open(const Model& model, size_t count, const Options& options = {}) {
    INGOT_CHECK(detail::check_options(model, options));
    return StreamGroup(model, count, options);
  }
  static Result<StreamGroup> open(const Model&&, size_t, const Options& = {}) = delete;

  /// Takes any number of samples, or none, for each stream. `receive` gets a stream's index, then what it would get
  /// from that `Stream`.
  template <class Receiver>
  void push(std::span<const std::span<const float>> samples, Receiver&& receive) {
    push(samples, receive, [](Progress /*progress*/) { return true; });
  }

  /// A long push, which `watch` follows and may cancel. It counts the samples of the longest span. Returns how many it
  /// took of each, or all of a shorter one.
  template <class Receiver, Watcher Watch>
  size_t push(std::span<const std::span<const float>> samples, Receiver&& receive, Watch&& watch) {
    INGOT_ASSERT(samples.size() == size(), "a group takes one span of samples for each of its streams");
    size_t longest = 0;
    for (const std::span<const float> each : samples) longest = std::max(longest, each.size());
    return detail::in_watched_steps(longest, max_frames_, watch, [&](Range part) {
      advance({0, size()}, false, receive, [&](size_t stream) {
        const std::span<const float> rest = samples[stream].subspan(std::min(part.begin, samples[stream].size()));
        return rest.first(std::min(rest.size(), part.size()));
      });
    });
  }

  /// Ends one stream, whose place is then free for a new one.
  template <class Receiver>
  void finish(size_t stream, Receiver&& receive) {
    finish(Range{stream, stream + 1}, receive);
  }

  /// Ends several in one pass: `finish({0, group.size()}, receive)`.
  template <class Receiver>
  void finish(Range streams, Receiver&& receive) {
    INGOT_ASSERT(streams.begin <= streams.end && streams.end <= size(), "a group has no such stream");
    advance(streams, true, receive, [](size_t /*stream*/) { return std::span<const float>(); });
    for (size_t stream = streams.begin; stream < streams.end; ++stream) reset(stream);
  }

  void reset(size_t stream) noexcept { reset_(state(stream)); }

  [[nodiscard]] size_t size() const noexcept { return states_.size(); }
  [[nodiscard]] State& state(size_t stream) noexcept {
    INGOT_ASSERT(stream < size(), "a group has no such stream");
    return states_[stream];
  }
  [[nodiscard]] size_t scratch_bytes() const noexcept { return workspace_.bytes(); }

 private:
  auto run(Range streams, const auto& samples_of, Context context) noexcept {
    const auto lanes = context.scratch<Lane<State>, dynamic_extent>(streams.size());
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane] = {samples_of(streams.begin + lane), &states_[streams.begin + lane]};
    }
    return model_->together(lanes.flat(), context);
  }

  void run_largest(Context context) {
    const std::vector<float> silence(max_frames_);
    run({0, size()}, [&](size_t /*stream*/) { return std::span(silence); }, context);
  }

  template <class Receiver>
  void advance(Range streams, bool last, Receiver& receive, const auto& samples_of) {
    const auto outputs = workspace_([&](Context context) {
      context.last = last;
      return run(streams, samples_of, context);
    });
    for (size_t lane = 0; lane < outputs.size(); ++lane) detail::deliver(outputs[lane], receive, streams.begin + lane);
  }

  const Model* model_;
  size_t max_frames_;
  detail::Resetter<State> reset_;
  std::vector<State> states_;
  Workspace workspace_;
};

}  // namespace ingot::inline INGOT_ABI
