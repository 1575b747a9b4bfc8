#include <array>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/embedding.hpp>
#include <ingot/layers/workspace.hpp>

#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr std::array embedding_tensors{Descriptor{"words.weight", {9, 5}}};
constexpr WeightTable embedding_table{"embedding", {}, embedding_tensors};

}  // namespace

TEST_CASE("Embedding gives the row of each id") {
  RandomWeights values(embedding_table);
  const Weights weights = values.weights();
  const Embedding<9, 5> embedding(weights, at<embedding_table, "words">);
  const std::array ids{8, 0, 8, 3};
  const auto run = [&](Context context) { return embedding(std::span(ids), context); };
  Workspace workspace(run);
  const Frames<5> y = workspace(run);
  REQUIRE(y.extent(0) == ids.size());
  for (size_t index = 0; index < y.size(); ++index) {
    CHECK(y.flat()[index] == values["words.weight"][static_cast<size_t>(ids[index / 5]) * 5 + index % 5]);
  }
}

}  // namespace ingot::test
