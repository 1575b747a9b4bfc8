#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/thread_pool.hpp>
#include <ingot/import/formats/npy.hpp>
#include <ingot/models/classifier.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

#if defined(INGOT_HAVE_MOBILENET_SEED) && defined(INGOT_HAVE_MOBILENET_ZOO)
#include "mobilenet_seed.hpp"
#define INGOT_HAVE_SEED_TABLE
#endif

namespace ingot::test {

#ifdef INGOT_HAVE_SEED_TABLE
namespace {

using Seed = MobileNetV2<mobilenet_seed>;

std::vector<float> stored(const std::string& name) {
  return import::read_npy(shared("data/mobilenetv2/" + name + ".npy"))->values;
}

void check_against_stored_outputs(const Seed& model) {
  Classifier classifier(model);
  const auto check = [&](const auto& input, const std::string& logits, const std::string& features) {
    const auto output = classifier(Seed::Input(input.view()));
    CHECK(Difference(output.logits, stored(logits)).largest < 2e-4);
    CHECK(Difference(output.features, stored(features)).largest < 2e-4);
    return output;
  };
  Tensor<float, 224, 224, 3> input;
  for (const std::string index : {"0", "1", "2"}) {
    const std::vector<float> planes = stored("input_" + index);
    for (size_t at = 0; at < input.size(); ++at) input.data()[at] = planes[at % 3 * 224 * 224 + at / 3];
    check(input, "logits_" + index, "features_" + index);
  }
  const std::string photo = read_bytes(shared("data/mobilenetv2/photo_224.ppm"));
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(photo.data()) + photo.size() - input.size();
  REQUIRE(Preprocessor<224>({.resize = 224})({pixels, 224, 224, size_t{224} * 3}, input.view()));
  CHECK(check(input, "photo_logits", "photo_features").top[0].id == 954);
}

}  // namespace
#endif

TEST_CASE("the seed's table gives the stored logits, through a .ingot file and bound to the original weights") {
#ifdef INGOT_HAVE_SEED_TABLE
  const auto imported = load<Seed>(fixture("mobilenet_zoo.ingot"));
  const auto original = load<Seed>(shared("data/mobilenetv2/mobilenetv2.weights"));
  for_each_target([&] {
    check_against_stored_outputs(*imported);
    check_against_stored_outputs(*original);
  });
  CHECK(imported->labels()[954] == "banana");
#else
  SKIP("needs the seed manifest and its weights in ../shared");
#endif
}

TEST_CASE("classifying allocates nothing, needs under 2 MB of scratch, and gives the same bits on any threads") {
  constexpr auto& table = mobilenet_v2::table<mobilenet_v2::Config{}>;
  RandomWeights random(table);
  const auto model = random.load<MobileNetV2<table>>();
  ThreadPool pool(2);
  Classifier alone(model);
  Classifier threaded(model, pool);
  CHECK(threaded.scratch_bytes() < 2'000'000);

  std::vector<std::uint8_t> pixels(size_t{333} * 250 * 3);
  Random bytes;
  for (std::uint8_t& value : pixels) value = static_cast<std::uint8_t>(bytes.between(0, 255));
  const ImageView photo{pixels.data(), 333, 250, size_t{333} * 3};
  std::array<decltype(alone)::Output, 2> outputs;
  CHECK(allocations_in([&] { outputs = {*alone(photo), *threaded(photo)}; }) == 0);
  CHECK(Difference(outputs[0].logits, outputs[1].logits).largest == 0);

  std::vector<float> sorted(outputs[0].probabilities.begin(), outputs[0].probabilities.end());
  std::ranges::sort(sorted, std::greater());
  for (size_t rank = 0; rank < 5; ++rank) {
    const Prediction& prediction = outputs[0].top[rank];
    CHECK(prediction.probability == sorted[rank]);
    CHECK(outputs[0].probabilities[prediction.id] == sorted[rank]);
  }

  // docs/camera.md quotes the next lines.
  auto& classifier = alone;
  const std::span luma = std::span(pixels).first(size_t{192} * 120);
  const std::span chroma = std::span(pixels).last(size_t{192} * 60);
  const CameraFrame frame{.format = PixelFormat::nv21,
                          .width = 160,
                          .height = 120,
                          .planes = {Plane{luma, 192}, Plane{chroma, 192}},
                          .rotation = Rotation::by_90,
                          .colours = YuvColours::bt601_full};
  const auto output = classifier(frame);
  REQUIRE(output);
  CHECK(allocations_in([&] { outputs[1] = *threaded(frame); }) == 0);
  CHECK(Difference(output->logits, outputs[1].logits).largest == 0);
}

}  // namespace ingot::test
