#pragma once

// Each model with all the ways of calling it. Nothing here computes in floating point but the library.

#include <algorithm>
#include <array>
#include <cfenv>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <ingot/audio/pcm_input.hpp>
#include <ingot/audio/switcher.hpp>
#include <ingot/models/dictation.hpp>

#include "portability/families.hpp"
#include "support/effect.hpp"
#include "support/real_time.hpp"

namespace ingot::test {

/// All that a use delivered, in memory that is resident from the start.
struct Delivered {
  std::vector<float> values = std::vector<float>(size_t{1} << 17U);
  size_t count = 0;
  int rounding = std::fegetround();
  bool in_hosts_mode = true;  ///< Whether every receiver ran with the host's rounding.

  void add(std::span<const float> more) {
    for (const float value : more) values.at(count++) = value;
    in_hosts_mode = in_hosts_mode && std::fegetround() == rounding;
  }
};

/// What is left for the audio thread, once a model is loaded and its memory taken.
using Calls = std::function<void(Delivered&)>;

inline const std::vector<float> noise = Random().values(48'000);

template <class Model>
std::shared_ptr<const Model> resident(const MappedFile& file) {
  const auto model = std::make_shared<const Model>(*load<Model>(file));
  evict(file);  // Loading reads most of a file that is not packed.
  model->prefault();
  return model;
}

/// Calls `take(range)` on `size` items, in blocks of each size by turns.
void in_blocks(size_t size, const auto& take) {
  Range block;
  for (size_t turn = 0; block.end < size; ++turn) {
    block = {block.end, std::min(size, block.end + block_sizes[turn % block_sizes.size()])};
    take(block);
  }
}

inline Calls classify(const MappedFile& file, Executor executor) {
  const auto model = resident<Vision::Model>(file);
  return [model, classifier = Classifier(*model, executor)](Delivered& delivered) mutable {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(noise.data()), noise.size() * sizeof(float));
    delivered.add(classifier(ImageView{bytes.data(), 101, 83})->probabilities.flat());
    const CameraFrame frame{PixelFormat::nv12, 160, 120, {Plane{bytes, 160}, Plane{bytes, 160}}};
    delivered.add(classifier(frame)->logits.flat());
  };
}

inline Calls recognize(const MappedFile& file, Executor executor) {
  using Model = Recognizer::Model;
  const auto model = resident<Model>(file);
  const auto dictation = std::make_shared<Dictation<Model>>(*model, SpeechOptions{.executor = executor});
  const auto input = std::make_shared<PcmInput<Dictation<Model>>>(*pcm_input({22'050, 3}, *dictation, 16'000));
  return
      [model, dictation, input, group = StreamGroup(*model, 2, {.executor = executor})](Delivered& delivered) mutable {
        const auto keep = [&](const Recognition& heard) { delivered.add(heard.encoded.flat()); };
        in_blocks(noise.size(),
                  [&](Range block) { input->push(std::span(noise).subspan(block.begin, block.size()), keep); });
        input->finish(keep);
        const auto keep_any = [&](size_t /*stream*/, const Recognition& heard) { keep(heard); };
        group.push(std::array{std::span(noise), std::span(noise).last(9000)}, keep_any);
        group.finish({0, 2}, keep_any);
      };
}

inline Calls vocode(const MappedFile& file, Executor executor) {
  const auto model = resident<Vocoder::Model>(file);
  return [model, stream = Stream(*model, {.executor = executor})](Delivered& delivered) mutable {
    const Frames<Vocoder::Model::mel_bands, const float> mel(noise.data(), 80);
    const auto keep = [&](VectorView<float> audio) { delivered.add(audio.flat()); };
    in_blocks(mel.extent(0), [&](Range block) { stream.push(mel.rows(block), keep); });
    stream.finish(keep);
  };
}

inline Calls generate(const MappedFile& file, Executor executor) {
  using Model = Language::Model;
  const auto model = resident<Model>(file);
  // A copy would lose what the generator has reserved.
  const auto generator = std::make_shared<Generator<Model>>(*model, GeneratorOptions{.executor = executor});
  return [model, generator, cache = Model::Cache()](Delivered& delivered) mutable {
    const std::array<TokenId, 40> prompt{3, 141, 59, 26, 53, 58, 97, 93, 202};
    const GenerationOptions options{.max_tokens = 8, .sampling = {.temperature = 0.7F, .top_p = 0.9F}};
    *generator->generate(cache, prompt, options,
                         [&](const GeneratedToken& token) { delivered.add({&token.log_probability, 1}); });
  };
}

/// The effect, with a knob for its volume.
struct EffectWithKnob {
  static constexpr const WeightTable& table = effect_table;
  using State = Effect::State;

  Weights weights;
  Effect effect{weights};

  Frames<1> operator()(Frames<2> x, State& state, Context context) const {
    const Frames<1> turned = context.frames<1>(x.extent(0));
    for (size_t frame = 0; frame < x.extent(0); ++frame) turned(frame, 0) = x(frame, 0) * x(frame, 1);
    return effect(turned, state, context);
  }
};

inline Calls filter(const MappedFile& file, Executor /*executor*/) {
  const auto processor = [&] { return *make_processor(*load<EffectWithKnob>(file), {.glide_frames = 100}); };
  const auto switcher = std::make_shared<Switcher>(processor(), 1000);
  *switcher->offer(processor());
  return [switcher, samples = noise](Delivered& delivered) mutable {
    in_blocks(one_of_each_block, [&](Range block) {
      switcher->process(std::array{&samples[block.begin]}, block.size(), std::span(&noise[block.begin], 1));
    });
    switcher->reset();
    delivered.add(std::span(samples).first(one_of_each_block));
  };
}

struct Use {
  const char* name;
  RandomWeights (*weights)();
  Calls (*prepare)(const MappedFile& file, Executor executor);
};

template <class Family>
RandomWeights weights_of() {
  RandomWeights weights(Family::table);
  if constexpr (requires { Family::adjust(weights); }) Family::adjust(weights);
  return weights;
}

inline constexpr std::array uses{
    Use{"classifier", weights_of<Vision>, classify}, Use{"recognizer", weights_of<Recognizer>, recognize},
    Use{"vocoder", weights_of<Vocoder>, vocode}, Use{"generator", weights_of<Language>, generate},
    Use{"effect", weights_of<EffectWithKnob>, filter}};

}  // namespace ingot::test
