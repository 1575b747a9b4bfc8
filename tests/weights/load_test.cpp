#include <array>
#include <cmath>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/weights/load.hpp>

#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Variant {
  size_t width = 8;
  Precision precision = Precision::f32;
  size_t heads = 2;
  size_t volume = 1;
  size_t extra_tensors = 0;
};

constexpr TableBuilder describe(const Variant& variant) {
  TableBuilder table{"probe"};
  table.set({"heads", static_cast<double>(variant.heads)});
  table.set({"volume", static_cast<double>(variant.volume), false});
  table.add_with_bias("layer", {variant.width, 4}, variant.precision);
  for (size_t index = 0; index < variant.extra_tensors; ++index) {
    table.add(Name::join("encoder.layers.", index, ".self_attention.relative_key.weight"), {1});
  }
  return table;
}

template <auto& Table>
struct Probe {
  Weights weights;
  PackedMatrix layer = weights.matrix<Table["layer.weight"].shape, true>(at<Table, "layer">);
};

template <Variant Of>
using ProbeOf = Probe<built_table<Of>>;

template <class Model = ProbeOf<{}>>
std::string refusal_of(Bytes file) {
  const Result<Model> model = load<Model>(file);
  return model ? "loaded" : model.error().message;
}

std::string refusal_of(const WeightTable& table) { return refusal_of(RandomWeights(table).file()); }

Bytes bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

// A table as large as a speech model's fits the compiler's default limits.
static_assert(
    built_table<Variant{.extra_tensors = 750}>.contains("encoder.layers.749.self_attention.relative_key.weight"));

constexpr std::array<Descriptor, 2> original_tensors{
    {{.name = "layer.weight", .shape = {1, 2}, .type = DataType::i8, .offset = 3},
     {.name = "layer.bias", .shape = {1}, .type = DataType::u8, .offset = 5}}};
constexpr WeightTable original{"probe", {}, original_tensors, {6, 3, hash_of("RAW")}};

}  // namespace

TEST_CASE("weights load from a file, and from memory at any alignment") {
  RandomWeights random(built_table<Variant{}>);
  const std::string file(as_text(random.file()));
  const TemporaryFolder folder;
  const std::string shifted = "x" + file;
  for (const auto& model :
       {load<ProbeOf<{}>>(folder.write("probe.ingot", file)), load<ProbeOf<{}>>(bytes_of(shifted).subspan(1))}) {
    REQUIRE(model);
    CHECK(Difference(std::span(model->layer.bias, 8), random["layer.bias"]).largest == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(model->layer.bias) % alignment == 0);
  }
}

TEST_CASE("a file for another table is refused with what differs") {
  CHECK(refusal_of(built_table<Variant{.width = 16}>) ==
        "layer.weight is [16, 4] in the file, but the program was built for [8, 4]");
  CHECK(refusal_of(built_table<Variant{.precision = Precision::int16}>) ==
        "the precision of layer.weight is 16bit in the file, but the program was built for f32");
  CHECK(refusal_of(built_table<Variant{.heads = 4}>) == "heads is 4 in the file, but the program was built for 2");
  CHECK_THAT(refusal_of(built_table<Variant{.extra_tensors = 1}>),
             ContainsSubstring("has the tensor encoder.layers.0"));
  CHECK(refusal_of(WeightTable{"probe"}) == "the file lacks the tensor layer.weight");
  CHECK(refusal_of(WeightTable{"other"}) == "the file holds the model 'other', but the program was built for 'probe'");
}

TEST_CASE("a setting that is not fixed comes from the file") {
  RandomWeights random(built_table<Variant{.volume = 11}>);
  CHECK(random.load<ProbeOf<{}>>().weights.setting("volume", 0) == 11);
}

TEST_CASE("a file that is empty, cut short, a Git LFS pointer, too new or not finite is refused with the cause") {
  RandomWeights random(built_table<Variant{}>);
  std::string file(as_text(random.file()));
  CHECK(refusal_of(Bytes()) == "the file is empty");
  for (size_t size = 1; size < file.size(); ++size) {
    REQUIRE_THAT(refusal_of(bytes_of(file).first(size)), ContainsSubstring("cut short"));
  }
  CHECK_THAT(refusal_of(bytes_of("version https://git-lfs.github.com/spec/v1\n")), ContainsSubstring("Git LFS"));
  file[alignment + 8] = 99;
  CHECK_THAT(refusal_of(bytes_of(file)), ContainsSubstring("format version 99 needs a newer ingot"));
  random["layer.weight"][3] = std::nanf("");
  CHECK_THAT(refusal_of(random.file()), ContainsSubstring("NaN"));
}

TEST_CASE("whatever byte of the directory is damaged, tensors stay inside the file") {
  RandomWeights random(built_table<Variant{}>);
  const std::string file(as_text(random.file()));
  size_t refused = 0;
  for (size_t position = 0; position < file.size(); ++position) {
    for (const char value : {'\x00', '\x02', '\x7f', '\xff'}) {
      std::string damaged = file;
      damaged[position] = value;
      const Result<WeightFile> opened = WeightFile::open(bytes_of(damaged), built_table<Variant{}>);
      refused += opened ? 0 : 1;
      if (!opened) continue;
      for (const Descriptor& tensor : opened->directory.tensors) {
        REQUIRE(tensor.offset + stored_size(tensor) <= opened->data.size());
      }
    }
  }
  CHECK(refused > 500);
}

TEST_CASE("a table binds straight to the file that it points into, and to no other") {
  CHECK(load<Probe<original>>(bytes_of("RAW\x01\x02\x07"))->layer.bias[0] == 7);
  CHECK_THAT(refusal_of<Probe<original>>(bytes_of("RAW\x01\x02")), ContainsSubstring("have 6 bytes, not 5"));
  CHECK_THAT(refusal_of<Probe<original>>(bytes_of("WAR\x01\x02\x07")), ContainsSubstring("its header differs"));
}

TEST_CASE("load_any picks the type that fits, or describes the nearest miss") {
  using Narrow = ProbeOf<{}>;
  using Wide = ProbeOf<Variant{.width = 16}>;
  RandomWeights wide(built_table<Variant{.width = 16}>);
  CHECK(load_any<Narrow, Wide>(wide.file())->index() == 1);
  RandomWeights other(built_table<Variant{.width = 16, .precision = Precision::int8}>);
  CHECK_THAT((load_any<Narrow, Wide>(other.file()).error().message), ContainsSubstring("is int8 in the file"));
}

TEST_CASE("a list of strings holds any bytes, and a damaged one is refused") {
  const std::vector<std::string> strings{"tench", "", std::string("a\0b", 3)};
  const std::string encoded = StringList::encode(strings);
  const StringList list = *StringList::parse(bytes_of(encoded));
  REQUIRE(list.size() == 3);
  for (size_t index = 0; index < 3; ++index) CHECK(list[index] == strings[index]);
  CHECK(list[3].empty());
  for (size_t size = 1; size < encoded.size(); ++size) CHECK(!StringList::parse(bytes_of(encoded).first(size)));
}

}  // namespace ingot::test
