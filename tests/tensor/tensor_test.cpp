#include <cstdint>
#include <numeric>
#include <sstream>
#include <string>
#include <type_traits>

#include <catch2/catch_test_macros.hpp>

#include <ingot/tensor/print.hpp>

#include "support/allocations.hpp"

namespace ingot::test {
namespace {

// Static extents take no storage.
static_assert(sizeof(View<float, 80>) == sizeof(float*));
static_assert(sizeof(Frames<80>) == sizeof(View<float, 3, 80>) + sizeof(size_t));

static_assert(std::is_convertible_v<View<float, 3, 80>, Frames<80, const float>>);
static_assert(!std::is_convertible_v<Frames<80>, View<float, 3, 80>>);
static_assert(std::is_constructible_v<View<float, 3, 80>, Frames<80>>);
static_assert(!std::is_constructible_v<Frames<81>, Frames<80>>);
static_assert(!std::is_constructible_v<Frames<80>, Frames<80, const float>>);
static_assert(!std::is_convertible_v<const Tensor<float, 3>&, View<float, 3>>);

std::string printed(const auto& value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

Tensor<int, dynamic_extent, 4> counting(size_t rows) {
  Tensor<int, dynamic_extent, 4> tensor(rows);
  std::iota(tensor.data(), tensor.data() + tensor.size(), 0);
  return tensor;
}

}  // namespace

TEST_CASE("a tensor is aligned, zero at first, and owns its elements") {
  Tensor<float, 2, 3> tensor;
  CHECK(reinterpret_cast<std::uintptr_t>(tensor.data()) % alignment == 0);
  auto other = tensor;
  other(1, 2) = 5;
  CHECK(printed(tensor) == "[[0, 0, 0], [0, 0, 0]]");
  CHECK(allocations_in([&] { tensor = other; }) == 0);
  CHECK(printed(tensor) == "[[0, 0, 0], [0, 0, 5]]");
  CHECK(allocations_in([&] { other = Tensor<float, 2, 3>(); }) == 1);
}

TEST_CASE("slices and reshapes have their shapes in their types") {
  auto tensor = counting(3);
  const Frames<2, int> middle = tensor.view().channels<1, 2>();
  CHECK(printed(middle) == "[[1, 2], [5, 6], [9, 10]]");
  CHECK(!middle.is_contiguous());
  const View<int, 2> row = middle.rows({1, 3})[1];
  CHECK(printed(row) == "[9, 10]");
  const View<int, dynamic_extent, 2, 3> reshaped = tensor.view().reshape<dynamic_extent, 2, 3>();
  CHECK(printed(reshaped) == "[[[0, 1, 2], [3, 4, 5]], [[6, 7, 8], [9, 10, 11]]]");
  CHECK(printed(tensor.view().reshape<12>()) == "[0, 1, 2, ..., 9, 10, 11]");
}

TEST_CASE("copy and fill touch only their slice, and copy may move rows down") {
  auto tensor = counting(3);
  copy(tensor.view().rows({1, 3}), tensor.view().rows({0, 2}));
  copy(tensor.view().channels<3, 1>(), tensor.view().channels<0, 1>());
  fill(tensor.view().rows({2, 3}).channels({1, 3}), -1);
  CHECK(printed(tensor) == "[[7, 5, 6, 7], [11, 9, 10, 11], [11, -1, -1, 11]]");
}

}  // namespace ingot::test
