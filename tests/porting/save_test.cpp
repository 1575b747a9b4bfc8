#include <array>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/embedding.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/weights/save.hpp>

#include "support/data.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

struct Tied {
  static constexpr std::array tensors{
      Descriptor{"words.weight", {20, 32}, Precision::int8}, Descriptor{"narrow.weight", {32, 32}, Precision::int8},
      Descriptor{"narrow.bias", {32}}, Descriptor{"wide.weight", {32, 32}}, Descriptor{"un\"used\\\n", {3, 5}}};
  static constexpr std::array settings{Setting{"rate", 8000}};
  static constexpr WeightTable table{"generic", settings, tensors};

  Weights weights;
  Embedding<20, 32> words{weights, at<table, "words">};
  Linear<LinearConfig{.in = 32, .out = 32}> narrow{weights, at<table, "narrow">};
  Linear<LinearConfig{.in = 32, .out = 32, .bias = false}> wide{weights, at<table, "wide">};
  Linear<LinearConfig{.in = 32, .out = 20, .bias = false}> head{weights, at<table, "words">};

  [[nodiscard]] std::vector<float> output() const {
    const std::array ids{3, 19, 0};
    const auto run = [&](Context context) {
      return head(wide(narrow(words(std::span(ids), context), context), context), context).flat();
    };
    Workspace workspace(run);
    const std::span<const float> y = workspace(run);
    return {y.begin(), y.end()};
  }
};

}  // namespace

TEST_CASE("saved weights load with the same table, are used where they lie, and give identical output") {
  const TemporaryFolder folder;
  RandomWeights random(Tied::table);
  const auto model = random.load<Tied>();
  REQUIRE(save(model, folder / "packed.ingot"));

  const MappedFile file = *MappedFile::open(folder / "packed.ingot");
  const Tied again = *load<Tied>(file.bytes());
  CHECK(again.output() == model.output());
  const Bytes data = ingot_data(file.bytes());
  const Directory directory = *parse_directory(data);
  CHECK(again.narrow.weights().panels == &data[directory.table()["narrow.weight"].offset]);
  CHECK(again.wide.weights().panels == &data[directory.table()["wide.weight"].offset]);
  CHECK(directory.table()["words.weight"].layout == Layout::row_major);
  CHECK(as_text(file.bytes()).find(R"("un\"used\\\u000a":)") != std::string_view::npos);

  Checksum checksum;
  checksum.add(file.bytes().first(file.bytes().size() - Checksum::size));
  CHECK(checksum.value() == read_as<std::uint64_t>(file.bytes().last(Checksum::size).data()));
  REQUIRE(save(again, folder / "twice.ingot"));
  CHECK(read_bytes(folder / "twice.ingot") == as_text(file.bytes()));
}

TEST_CASE("saving names a path that cannot be written, and leaves nothing") {
  const TemporaryFolder folder;
  RandomWeights random(Tied::table);
  const Result<> saved = save(random.weights(), folder / "missing" / "packed.ingot");
  CHECK(saved.error().message.find("packed.ingot: cannot be written") != std::string::npos);
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace ingot::test
