#pragma once

// The models of a voice assistant, each as a function that does its next step. The weights are random, which does not
// change the time.

#include <functional>
#include <memory>
#include <vector>

#include <ingot/models/decoder.hpp>
#include <ingot/models/fastconformer.hpp>
#include <ingot/models/generator.hpp>
#include <ingot/models/hift.hpp>

#include "support/weights.hpp"

namespace ingot::test {

using Job = std::function<void()>;

template <template <const WeightTable&> class Model, const WeightTable& Table>
const Model<Table>& shared_model() {
  static RandomWeights random(Table);
  static const auto model = random.load<Model<Table>>();
  return model;
}

/// Pushes the same noise at each step, into a stream that is already under way.
template <class Model>
Job pushes(const Model& model, const typename Model::Options& options) {
  constexpr size_t channels = Stream<Model>::channels;
  Job job = [stream = std::make_shared<Stream<Model>>(model, options),
             input = Random().values(options.max_frames * channels)] {
    stream->push(Frames<channels, const float>(input.data(), input.size() / channels), [](const auto&) {});
  };
  for (int step = 0; step < 3; ++step) job();
  return job;
}

/// 160 ms of speech through a streaming encoder of 109 million weights.
inline Job recognizer_chunks(Executor executor) {
  constexpr fastconformer::Config config{
      .bands = 80, .layers = 17, .width = 512, .left_context = 70, .largest_chunk = 2};
  return pushes(shared_model<FastConformer, fastconformer::table<config>>(),
                {.max_frames = 2560, .executor = executor});
}

/// 200 ms of audio from HiFT.
inline Job vocoder_chunks(Executor executor) {
  return pushes(shared_model<Hift, hift::table<hift::Config{}>>(), {.max_frames = 10, .executor = executor});
}

/// A token of GPT-2.
inline Job decoder_tokens(Executor executor) {
  using Model = Decoder<decoder::table<decoder::gpt2>>;
  const Model& model = shared_model<Decoder, decoder::table<decoder::gpt2>>();
  return [generator = std::make_shared<Generator<Model>>(model, GeneratorOptions{.max_rows = 1, .executor = executor}),
          cache = std::make_shared<Model::Cache>(1)] {
    const TokenId token = 1;
    const Model::Feed feed{cache.get(), {&token, 1}};
    *generator->read({&feed, 1}, [](const auto&) {});
    cache->truncate(0);
  };
}

}  // namespace ingot::test
