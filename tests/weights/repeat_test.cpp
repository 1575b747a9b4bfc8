#include <array>

#include <catch2/catch_test_macros.hpp>

#include <ingot/weights/repeat.hpp>

#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// The last block has a tensor more, which its layer notices.
constexpr auto nested_tensors = std::to_array<Descriptor>({{"blocks.0.gains.0.weight", {1}},
                                                           {"blocks.0.gains.1.weight", {1}},
                                                           {"blocks.1.gains.0.weight", {1}},
                                                           {"blocks.1.gains.1.weight", {1}},
                                                           {"blocks.2.gains.0.weight", {1}},
                                                           {"blocks.2.gains.1.weight", {1}},
                                                           {"blocks.2.extra", {1}}});
constexpr WeightTable nested_table{"nested", {}, nested_tensors};

struct RepeatedGain {
  float value;

  RepeatedGain(const Weights& weights, auto place) : value(weights.tensor<1>(inside<"weight">(place))[0]) {}
};

struct RepeatedBlock {
  std::array<RepeatedGain, 2> gains;
  bool has_extra;

  RepeatedBlock(const Weights& weights, auto place)
      : gains(repeat<RepeatedGain, 2>(weights, inside<"gains">(place))),
        has_extra(decltype(inside<"extra">(place))::exists) {}
};

}  // namespace

TEST_CASE("repeat gives each layer its own tensors, nested too, whether or not it is like the first") {
  RandomWeights random(nested_table);
  const auto blocks = repeat<RepeatedBlock, 3>(random.weights(), at<nested_table, "blocks">);
  for (size_t block = 0; block < 3; ++block) {
    CHECK(blocks[block].has_extra == (block == 2));
    for (size_t gain = 0; gain < 2; ++gain) {
      CHECK(blocks[block].gains[gain].value == random[join("blocks.", block, ".gains.", gain, ".weight")][0]);
    }
  }
}

}  // namespace ingot::test
