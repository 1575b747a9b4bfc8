#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include <catch2/catch_template_test_macros.hpp>

#include <ingot/kernels/attention.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"
#include "support/transformer.hpp"

namespace ingot::test {
namespace {

/// Random inputs of one head, packed into memory that is otherwise NaN.
template <class T>
struct AttentionCase {
  AttentionCase(size_t length, size_t head_size, AttentionMask mask, bool relative)
      : queries(length, head_size),
        keys(length, head_size),
        values(length, head_size),
        positions(relative ? 2 * length - 1 : 0, head_size),
        biases(2, head_size),
        memory(KeyValues<T>{nullptr, head_size, round_up(length, panel_width)}.size()),
        table(round_up(positions.extent(0), panel_width) * head_size),
        plain{queries, keys, values, mask, positions, length - 1, biases[0].data(), biases[1].data()},
        input{queries, {memory.data(), head_size, round_up(length, panel_width)}, length, mask} {
    Random random;
    for (const MatrixView<float> each : {queries, keys, values, positions, biases}) random.fill(each, -2, 2);
    std::memset(static_cast<void*>(memory.data()), 0xff, memory.size() * sizeof(T));
    store_keys(keys, 0, input.memory);
    store_values(values, 0, input.memory);
    if (!relative) return;
    input.relative = {
        {table.data(), head_size, table.size() / head_size}, length - 1, plain.content_bias, plain.position_bias};
    store_keys<T>(positions, 0, {table.data(), head_size, input.relative.table.capacity});
  }

  GuardedMatrix<> queries, keys, values, positions, biases;
  GuardedVector<T> memory, table;
  PlainAttention plain;
  AttentionInput<T> input;
};

}  // namespace

TEMPLATE_TEST_CASE("attention equals a plain loop under every mask", "", float, Half, std::int8_t) {
  constexpr double tolerance = sizeof(TestType) == 4 ? 1e-5 : sizeof(TestType) == 2 ? 6e-3 : 0.03;
  struct Size {
    size_t length;
    size_t head;
  };
  for (const Size size : {Size{1, 4}, {2, 7}, {3, 64}, {4, 80}, {17, 128}, {71, 50}, {9, 256}, {530, 5}}) {
    for (const AttentionMask mask : {AttentionMask{}, AttentionMask::none(), {7, 14}, {1, 0}, {4, 300}}) {
      for (const bool relative : {false, true}) {
        if (relative && KeyValues<TestType>::has_scales) continue;
        CAPTURE(size.length, size.head, mask.chunk, mask.past, relative);
        std::vector<double> want;
        for_each_target([&] {
          const AttentionCase<TestType> sample(size.length, size.head, mask, relative);
          for (size_t row = want.size() / size.head; row < size.length; ++row) {
            for (const double value : sample.plain.row(row)) want.push_back(value);
          }
          attention(sample.input, sample.queries);
          REQUIRE(Difference(sample.queries.flat(), want).largest < tolerance);
        });
      }
    }
  }
}

TEMPLATE_TEST_CASE("a query gives the same bits alone as among others", "", Half, std::int8_t) {
  for_each_target([] {
    AttentionCase<TestType> sample(300, 24, {}, !KeyValues<TestType>::has_scales);
    const GuardedMatrix<> together(300, 24);
    const GuardedMatrix<> alone(300, 24);
    attention(sample.input, together);
    for (size_t row = 0; row < 300; ++row) {
      sample.input.queries = sample.queries.rows({row, row + 1});
      sample.input.length = row + 1;
      attention(sample.input, alone.rows({row, row + 1}));
    }
    REQUIRE(Difference(alone.flat(), together.flat()).largest == 0);
  });
}

TEST_CASE("one huge channel does not set the scale of keys in bytes") {
  for_each_target([] {
    const AttentionCase<std::int8_t> sample(40, 64, {}, false);
    for (size_t row = 0; row < 40; ++row) sample.keys(row, 5) = 100;
    store_keys(sample.keys, 0, sample.input.memory);
    const std::vector<double> want = sample.plain.row(39);
    attention(sample.input, sample.queries);
    REQUIRE(Difference(sample.queries[39].flat(), want).largest < 0.05);
  });
}

TEST_CASE("attention stays finite on scores and halves beyond their range") {
  for_each_target([] {
    const AttentionCase<Half> sample(300, 8, {}, false);
    Random().fill(sample.keys, -1e6F, 1e6F);
    store_keys(sample.keys, 0, sample.input.memory);
    attention(sample.input, sample.queries);
    REQUIRE(std::ranges::all_of(sample.queries.flat(), [](float value) { return std::abs(value) <= 2; }));
  });
}

}  // namespace ingot::test
