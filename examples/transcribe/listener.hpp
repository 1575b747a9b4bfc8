#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <ingot/models/dictation.hpp>

#include "program.hpp"

using Receiver = std::function<void(const ingot::Recognition&)>;

/// A stream of any model, so that the rest of the program is compiled once for all.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void push(std::span<const float> samples, const Receiver& receive) = 0;
  virtual void finish(const Receiver& receive) = 0;
  virtual void reset() = 0;
  [[nodiscard]] virtual std::string_view draft() const { return {}; }

  /// The time of each step of a rehearsal, since this was last emptied.
  std::vector<double> step_seconds;
};

template <class Model>
class Single final : public Listener {
 public:
  Single(const Model& model, const ingot::SpeechOptions& options, std::chrono::milliseconds draft_interval)
      : stream_(model, options, draft_interval) {}

  void push(std::span<const float> samples, const Receiver& receive) override { stream_.push(samples, receive); }
  void finish(const Receiver& receive) override { stream_.finish(receive); }
  void reset() override { stream_.reset(); }
  [[nodiscard]] std::string_view draft() const override { return stream_.draft(); }

 private:
  ingot::Dictation<Model> stream_;
};

/// Rehearses live use, to tell how many streams a machine can serve: each gets the same audio, a chunk at a time.
template <class Model>
class Rehearsal final : public Listener {
 public:
  Rehearsal(const Model& model, std::size_t streams, const ingot::SpeechOptions& options)
      : group_(model, streams, options),
        chunk_size_(static_cast<std::size_t>(group_.state(0).latency().count()) * Model::sample_rate / 1000) {}

  void push(std::span<const float> samples, const Receiver& receive) override {
    for (const float sample : samples) {
      chunk_.push_back(sample);
      if (chunk_.size() == chunk_size_) step_seconds.push_back(example::seconds_of([&] { step(receive); }));
    }
  }

  void finish(const Receiver& receive) override {
    step(receive);
    group_.finish({0, group_.size()}, first_to(receive));
  }

  void reset() override {
    chunk_.clear();
    for (std::size_t stream = 0; stream < group_.size(); ++stream) group_.reset(stream);
  }

 private:
  static auto first_to(const Receiver& receive) {
    return [&receive](std::size_t stream, const ingot::Recognition& recognition) {
      if (stream == 0) receive(recognition);
    };
  }

  void step(const Receiver& receive) {
    group_.push(std::vector(group_.size(), std::span<const float>(chunk_)), first_to(receive));
    chunk_.clear();
  }

  ingot::StreamGroup<Model> group_;
  std::size_t chunk_size_;
  std::vector<float> chunk_;
};
