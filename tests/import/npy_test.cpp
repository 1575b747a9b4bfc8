#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("npy: NumPy's big-endian f64 in Fortran order is read row-major") {
  const NpyArray array = succeeded(read_npy(sample("fortran.npy")));
  CHECK(array.shape == Shape{2, 3});
  CHECK(array.values == counting(6));
}

TEST_CASE("npy: what is written is read back") {
  const Shape shape = GENERATE(Shape{}, Shape{5}, Shape{2, 0}, Shape{1, 2, 3});
  const TemporaryFolder folder;
  succeeded(write_npy(folder / "a.npy", shape, counting(shape.size())));
  const NpyArray array = succeeded(read_npy(folder / "a.npy"));
  CHECK(array.shape == shape);
  CHECK(array.values == counting(shape.size()));
}

TEST_CASE("npy: objects and unknown versions are refused") {
  const std::string good = read_bytes(sample("fortran.npy"));
  CHECK_THAT(refusal_of_bytes(replaced(good, "'>f8'", "'|O' ")), ContainsSubstring("type 'O'"));
  CHECK_THAT(refusal_of_bytes(replaced(good, "NUMPY\1", "NUMPY\4")), ContainsSubstring("version 4.0"));
}

}  // namespace
}  // namespace ingot::import
