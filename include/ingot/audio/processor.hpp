#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <ingot/audio/knob.hpp>
#include <ingot/layers/stream.hpp>

namespace ingot::inline INGOT_ABI {

struct ProcessorOptions {
  size_t channels = 1;             ///< The host's. A model with fewer runs once for each group of them.
  size_t max_frames = 512;         ///< A longer block is split.
  size_t settle_frames = 8192;     ///< How much silence makes the state that `reset` returns to.
  size_t max_latency = 4096;       ///< A model that holds back more frames is refused.
  size_t glide_frames = 256;       ///< How long a knob takes to reach a new value.
  std::span<const float> knobs{};  ///< Their first values, at which silence settles; by default zeros.
};

/// A model as a plug-in needs it, whatever its type: as many frames out as in, at a fixed latency.
/// Only making and destroying one allocate. It serves one thread at a time.
class Processor {
 public:
  Processor(const Processor&) = delete;
  Processor& operator=(const Processor&) = delete;
  virtual ~Processor() = default;

  /// Replaces `frames` samples in each of the planar `buffers`. A knob with no value here keeps its last.
  virtual void process(std::span<float* const> buffers, size_t frames, std::span<const float> knobs) noexcept = 0;

  /// Goes at once to the state that silence settled in.
  virtual void reset() noexcept = 0;

  /// By how many frames the output follows the input.
  [[nodiscard]] virtual size_t latency() const noexcept = 0;
  [[nodiscard]] virtual size_t channels() const noexcept = 0;

 protected:
  Processor() = default;
};

namespace detail {

template <class Model, class Output, class Input, class State>
Output output_of(Output (Model::*)(Input, State&, Context) const);

template <class Model>
class ModelProcessor final : public Processor {
 public:
  static constexpr size_t inputs = Stream<Model>::channels;
  static constexpr size_t outputs = decltype(output_of(&Model::operator()))::channel_count;
  static_assert(outputs <= inputs, "a processor's model takes the channels that it returns, and then its knobs");
  static constexpr size_t knob_count = inputs - outputs;

  ModelProcessor(Model model, const ProcessorOptions& options)
      : model_(std::move(model)),
        channels_(options.channels),
        max_frames_(max_frames_of<Model>({.max_frames = options.max_frames})),
        settled_{initial_state(model_, {.max_frames = max_frames_})},
        workspace_([&](Context context) {
          typename Model::State state = settled_.state;
          model_(context.frames<inputs>(max_frames_), state, context);
        }) {
    for (size_t index = 0; index < knob_count; ++index) {
      settled_.knobs[index] = Knob(index < options.knobs.size() ? options.knobs[index] : 0, options.glide_frames);
    }
  }

  /// Finds the latency and the settled state, by running on silence.
  Result<> prepare(const ProcessorOptions& options) {
    std::vector<float> silence(max_frames_);
    std::array<float*, outputs> buffers{};
    buffers.fill(silence.data());
    INGOT_CHECK(measure_latency(buffers.data(), options.max_latency));
    settled_.ready.resize((latency_ + max_frames_) * outputs);
    settled_.ready_frames = latency_;
    for (size_t at = 0; at < options.settle_frames; at += max_frames_) {
      std::ranges::fill(silence, 0.0F);
      if (!advance(settled_, buffers.data(), {0, std::min(max_frames_, options.settle_frames - at)})) {
        return fail("the model turns silence into an infinity or a NaN");
      }
    }
    groups_ = std::vector<Group>(channels_ / outputs, settled_);
    return {};
  }

  void process(std::span<float* const> buffers, size_t frames, std::span<const float> knobs) noexcept override {
    INGOT_ASSERT(buffers.size() == channels_, "a processor needs a buffer for each channel that it was made for");
    float* const* own = buffers.data();
    for (Group& group : groups_) {
      for (size_t at = 0; at < frames; at += max_frames_) {
        for (size_t index = 0; index < std::min(knob_count, knobs.size()); ++index)
          group.knobs[index].turn(knobs[index]);
        const Range block{at, std::min(frames, at + max_frames_)};
        if (advance(group, own, block)) continue;
        // A NaN would stay in a recurrent state for ever.
        group = settled_;
        for (size_t channel = 0; channel < outputs; ++channel) std::fill_n(own[channel] + at, block.size(), 0.0F);
      }
      own += outputs;
    }
  }

  void reset() noexcept override { std::ranges::fill(groups_, settled_); }
  [[nodiscard]] size_t latency() const noexcept override { return latency_; }
  [[nodiscard]] size_t channels() const noexcept override { return channels_; }

 private:
  /// All that changes for one group of channels. The groups share the scratch memory.
  struct Group {
    typename Model::State state;
    std::array<Knob, knob_count> knobs{};
    std::vector<float> ready{};  ///< Interleaved output that came before its turn.
    size_t ready_frames = 0;
  };

  // A model with strides answers in bursts, so the latency is the most that it ever holds back.
  Result<> measure_latency(float* const* silence, size_t limit) {
    Group group = settled_;
    size_t received = 0;
    for (size_t pushed = 1; pushed <= 2 * limit + 2; ++pushed) {
      received += run(group, silence, {0, 1}).extent(0);
      if (received > pushed) return fail("the model returns more frames than it takes");
      latency_ = std::max(latency_, pushed - received);
      if (latency_ > limit) return fail("the model holds back more frames than max_latency, ", limit);
    }
    return {};
  }

  // The result is valid until the next run.
  INGOT_NOINLINE Frames<outputs, const float> run(Group& group, float* const* buffers, Range block) noexcept {
    return workspace_([&](Context context) INGOT_INLINE_LAMBDA {
      const Frames<inputs> x = context.frames<inputs>(block.size());
      for (size_t channel = 0; channel < outputs; ++channel) {
        copy_samples<1, inputs>(buffers[channel] + block.begin, block.size(), x.data() + channel);
      }
      for (size_t index = 0; index < knob_count; ++index) {
        for (size_t frame = 0; frame < block.size(); ++frame) x(frame, outputs + index) = group.knobs[index].next();
      }
      return model_(x, group.state, context);
    });
  }

  // Returns whether the block ends in finite values.
  bool advance(Group& group, float* const* buffers, Range block) noexcept {
    const Frames<outputs, const float> fresh = run(group, buffers, block);
    const Frames<outputs> ready(group.ready.data(), latency_ + max_frames_);
    const size_t count = group.ready_frames + fresh.extent(0);
    INGOT_ASSERT(count >= block.size(), "the model holds back more frames than it did of silence");
    copy(fresh, ready.rows({group.ready_frames, count}));
    bool finite = true;
    for (size_t channel = 0; channel < outputs; ++channel) {
      copy_samples<outputs, 1>(ready.data() + channel, block.size(), buffers[channel] + block.begin);
      finite = finite && is_finite(buffers[channel][block.end - 1]);
    }
    group.ready_frames = count - block.size();
    std::copy_n(ready.data() + block.size() * outputs, group.ready_frames * outputs, ready.data());
    return finite;
  }

  template <size_t FromStep, size_t ToStep>
  static void copy_samples(const float* from, size_t count, float* to) noexcept {
    if constexpr (FromStep == 1 && ToStep == 1) {
      std::copy_n(from, count, to);
    } else {
      for (size_t at = 0; at < count; ++at) to[at * ToStep] = from[at * FromStep];
    }
  }

  Model model_;
  size_t channels_;
  size_t max_frames_;
  size_t latency_ = 0;
  Group settled_;
  Workspace workspace_;
  std::vector<Group> groups_;
};

}  // namespace detail

/// Makes a processor of a streaming model, whose input is the audio channels that it returns and then one for each
/// knob. It keeps the model, reads in its weights, and runs it on silence, so do not call this on the audio thread.
template <class Model>
Result<std::unique_ptr<Processor>> make_processor(Model model, const ProcessorOptions& options = {}) {
  using Made = detail::ModelProcessor<Model>;
  if (options.channels == 0 || options.channels % Made::outputs != 0) {
    return fail("a model of ", Made::outputs, " channels cannot process ", options.channels);
  }
  if (options.knobs.size() > Made::knob_count) {
    return fail("the model has ", Made::knob_count, " knobs, not ", options.knobs.size());
  }
  if constexpr (requires { model.weights.prefault(); }) model.weights.prefault();
  auto made = std::make_unique<Made>(std::move(model), options);
  INGOT_CHECK(made->prepare(options));
  return std::unique_ptr<Processor>(std::move(made));
}

/// The same for what `load_any` gives.
template <class... Models>
Result<std::unique_ptr<Processor>> make_processor(std::variant<Models...> any, const ProcessorOptions& options = {}) {
  return std::visit([&](auto& model) { return make_processor(std::move(model), options); }, any);
}

}  // namespace ingot::inline INGOT_ABI
