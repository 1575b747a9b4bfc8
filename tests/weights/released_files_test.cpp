// Each version-N.ingot was written by the release that introduced its format, and must never be written again.

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/weights/weights.hpp>

#include "support/errors.hpp"

namespace ingot::test {
namespace {

constexpr auto released_tensors = std::to_array<Descriptor>({{"plain", {5}},
                                                             {"f32", {3, 2, 3}},
                                                             {"16bit", {17, 5}, Precision::int16},
                                                             {"int8", {2, 256}, Precision::int8},
                                                             {"int4", {2, 96}, Precision::int4}});
constexpr auto released_settings = std::to_array<Setting>({{"fixed", 3}, {"free", 0, false}});
constexpr WeightTable released{"released", released_settings, released_tensors};

/// What every tensor of the files holds, row-major.
std::vector<float> released_values(size_t count) {
  std::vector<float> values;
  while (values.size() < count) values.push_back(static_cast<float>(std::sin(0.7 * std::pow(values.size(), 2))));
  return values;
}

}  // namespace

TEST_CASE("a file of format version 1 opens whole") {
  const MappedFile mapping = *MappedFile::open("tests/weights/version-1.ingot");
  const WeightFile file = *WeightFile::open(mapping.bytes(), released);
  constexpr std::array tolerances{1e-7, 1e-4, 1e-2, 0.15};  // For each precision.
  for (const Descriptor& tensor : file.directory.tensors) {
    CAPTURE(tensor.name);
    CHECK((tensor.layout == Layout::panels) == (tensor.name != "plain"));
    std::vector<float> values(tensor.shape.size());
    unpack(tensor, &file.data[tensor.offset], values);
    CHECK(Difference(values, released_values(values.size())).relative <
          tolerances[static_cast<size_t>(tensor.precision)]);
  }
  const Weights weights(file);
  CHECK(weights.setting("free", 0) == 0.5);
  CHECK(weights.strings("labels")[1] == "second");

  Checksum checksum;
  checksum.add(mapping.bytes().first(mapping.bytes().size() - Checksum::size));
  CHECK(checksum.value() == read_as<std::uint64_t>(mapping.bytes().last(Checksum::size).data()));
}

}  // namespace ingot::test
