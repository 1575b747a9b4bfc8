#include <algorithm>
#include <utility>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/weights/packing.hpp>

#include "support/errors.hpp"
#include "support/weights.hpp"

namespace ingot::test {

TEST_CASE("every packed layout unpacks to its values, within its precision") {
  Random random;
  for (const auto& [precision, tolerance] :
       {std::pair{Precision::f32, 0.0}, {Precision::int16, 1e-3}, {Precision::int8, 1e-2}, {Precision::int4, 0.11}}) {
    for (const Shape& shape : {Shape{1, 1}, {33, 7}, {20, 384}, {17, 48}, {5, 3, 3, 3}, {19, 1, 9}}) {
      CAPTURE(name_of(precision), to_string(shape));
      const std::vector<float> values = random.values(shape.size());
      const Packed packed(values, shape, precision);
      std::vector<float> back(values.size());
      unpack({.name = "", .shape = shape, .precision = precision, .layout = Layout::panels}, packed.matrix().panels,
             back);
      CHECK(Difference(back, values).relative <= tolerance);
    }
  }
}

TEST_CASE("int4 is as exact as 16 levels can be on rotated weights, even with outliers, and keeps zeros") {
  const Shape shape{16, 1024};
  std::vector<float> values = Random().values(shape.size());
  for (size_t index = 0; index < values.size(); index += 61) values[index] *= 5;
  std::fill_n(values.begin(), shape[1], 0);
  const Packed packed(values, shape, Precision::int4);
  CHECK(packed.matrix().format.bytes() == values.size() / 2 + 8 * shape[0]);
  std::vector<float> back(values.size());
  unpack({.name = "", .shape = shape, .precision = Precision::int4, .layout = Layout::panels}, packed.matrix().panels,
         back);
  CHECK(Difference(back, values).relative < 0.1);  // Lloyd and Max's bound for a normal distribution is 0.0975.
  CHECK(std::count(back.begin(), back.end(), 0) >= 1024);
}

TEST_CASE("a plain tensor is read at any alignment, transposed and in half precision") {
  // One spare byte, then 1, 2, 3, -1, -2, 0.5 as [3][2].
  const std::vector<unsigned char> stored{9, 0, 0x3c, 0, 0x40, 0, 0x42, 0, 0xbc, 0, 0xc0, 0, 0x38};
  std::vector<float> values(6);
  unpack({.name = "", .shape = {2, 3}, .type = DataType::f16, .layout = Layout::transposed},
         std::as_bytes(std::span(stored)).data() + 1, values);
  CHECK(values == std::vector<float>{1, 3, -2, 2, -1, 0.5F});
}

}  // namespace ingot::test
