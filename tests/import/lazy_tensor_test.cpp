#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("views keep their place in the original file while they can") {
  const Blob file = Blob::holding("odd" + bytes_of(counting(6)));
  const LazyTensor matrix = succeeded(stored_tensor({2, 3}, {DataType::f32}, file, 3, 24));

  const LazyTensor turned = succeeded(transposed(matrix));
  CHECK(turned.read() == Values{0, 3, 1, 4, 2, 5});
  CHECK(turned.stored->layout == Layout::transposed);
  CHECK_FALSE(succeeded(reshaped(turned, {6})).stored);

  const LazyTensor row = succeeded(sliced(matrix, 0, {1, 2}));
  CHECK(row.read() == Values{3, 4, 5});
  CHECK(row.stored->offset == 15);

  const LazyTensor columns = succeeded(sliced(matrix, 1, {1, 3}));
  CHECK(columns.read() == Values{1, 2, 4, 5});
  CHECK_FALSE(columns.stored);
  CHECK(succeeded(combined(matrix, row, std::plus())).read() == Values{3, 5, 7, 6, 8, 10});
}

TEST_CASE("a view cannot leave its base") {
  const LazyTensor base = filled({6}, 1);
  CHECK_THAT(refusal(strided(base, 1, {2, 3}, {3, 1})), ContainsSubstring("passes the end"));
  CHECK_THAT(refusal(strided(base, 0, {3}, {SIZE_MAX / 2 + 1})), ContainsSubstring("passes the end"));
  CHECK_THAT(refusal(sliced(base, 0, {2, 7})), ContainsSubstring("no indices 2 to 7"));
  CHECK_THAT(refusal(broadcast(base, {6, 2})), ContainsSubstring("cannot be repeated"));
}

TEST_CASE("what is derived from a description has no data") {
  CHECK_FALSE(succeeded(combined(filled({2}, 1), LazyTensor{{2}}, std::plus())).has_data());
}

}  // namespace
}  // namespace ingot::import
