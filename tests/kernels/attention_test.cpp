#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <catch2/catch_template_test_macros.hpp>

#include <ingot/kernels/attention.hpp>

#include "support/transformer.hpp"
#include "support/trials.hpp"

namespace ingot::test {
namespace {

/// Random inputs of one head, packed into memory that is otherwise NaN.
template <class T>
struct AttentionCase {
  AttentionCase(Trial& trial, size_t length, size_t head_size, AttentionMask mask, bool relative)
      : queries(trial.matrix(length, head_size, -2, 2)),
        keys(trial.matrix(length, head_size, -2, 2)),
        plain{queries,
              keys,
              trial.matrix(length, head_size, -2, 2),
              mask,
              trial.matrix(relative ? 2 * length - 1 : 0, head_size, -2, 2),
              length - 1,
              trial.vector(head_size, -2, 2).data(),
              trial.vector(head_size, -2, 2).data()},
        input{queries, {nullptr, head_size, round_up(length, panel_width)}, length, mask} {
    input.memory.data = trial.zeros<T>(input.memory.size()).data();
    std::memset(static_cast<void*>(input.memory.data), 0xff, input.memory.size() * sizeof(T));
    store_keys(keys, 0, input.memory);
    store_values(plain.values, 0, input.memory);
    if (!relative) return;
    const size_t capacity = round_up(plain.positions.extent(0), panel_width);
    T* const table = trial.zeros<T>(capacity * head_size).data();
    store_keys<T>(plain.positions, 0, {table, head_size, capacity});
    input.relative = {{table, head_size, capacity}, length - 1, plain.content_bias, plain.position_bias};
  }

  MatrixView<float> queries;
  MatrixView<float> keys;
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
  static constexpr std::array<Size, 8> sizes{
      {{1, 4}, {2, 7}, {3, 64}, {4, 80}, {17, 128}, {71, 50}, {9, 256}, {530, 5}}};
  static constexpr std::array<AttentionMask, 5> masks{{{}, AttentionMask::none(), {7, 14}, {1, 0}, {4, 300}}};
  // Each of those sizes under each mask, with and without relative positions, and then random sizes.
  std::vector<std::vector<double>> wants(120);
  for_each_trial(wants.size(), [&](Trial& trial) {
    const size_t index = trial.number - 1;
    const Size size = index / 10 < sizes.size() ? sizes[index / 10] : Size{trial.between(1, 50), trial.between(1, 70)};
    CAPTURE(size.length, size.head);
    const bool relative = index % 2 == 0 && !KeyValues<TestType>::has_scales;
    const AttentionCase<TestType> sample(trial, size.length, size.head, masks[index % 5], relative);
    std::vector<double>& want = wants[index];
    for (size_t row = want.size() / size.head; row < size.length; ++row) {
      for (const double value : sample.plain.row(row)) want.push_back(value);
    }
    const MatrixView<float> y = trial.either() ? sample.queries : trial.matrix(size.length, size.head);
    attention(sample.input, y);
    REQUIRE(Difference(elements(y), want).largest < tolerance);
  });
}

TEMPLATE_TEST_CASE("a query gives the same bits alone as among others", "", Half, std::int8_t) {
  for_each_trial(1, [](Trial& trial) {
    AttentionCase<TestType> sample(trial, 300, 24, {}, !KeyValues<TestType>::has_scales);
    const MatrixView<float> together = trial.matrix(300, 24);
    const MatrixView<float> alone = trial.matrix(300, 24);
    attention(sample.input, together);
    for (size_t row = 0; row < 300; ++row) {
      sample.input.queries = sample.queries.rows({row, row + 1});
      sample.input.length = row + 1;
      attention(sample.input, alone.rows({row, row + 1}));
    }
    REQUIRE(elements(alone) == elements(together));
  });
}

TEST_CASE("one huge channel does not set the scale of keys in bytes") {
  for_each_trial(1, [](Trial& trial) {
    const AttentionCase<std::int8_t> sample(trial, 40, 64, {}, false);
    for (size_t row = 0; row < 40; ++row) sample.keys(row, 5) = 100;
    store_keys(sample.keys, 0, sample.input.memory);
    const std::vector<double> want = sample.plain.row(39);
    attention(sample.input, sample.queries);
    REQUIRE(Difference(sample.queries[39], want).largest < 0.05);
  });
}

TEMPLATE_TEST_CASE("attention stays finite on huge keys, and shows a NaN to the queries that see it", "", Half,
                   std::int8_t) {
  for_each_trial(1, [](Trial& trial) {
    const AttentionCase<TestType> sample(trial, 300, 8, {}, false);
    trial.fill(sample.keys, -1e6F, 1e6F);
    sample.keys(290, 3) = std::nanf("");
    store_keys(sample.keys, 0, sample.input.memory);
    attention(sample.input, sample.queries);
    const std::vector<float> y = elements(sample.queries);
    REQUIRE(std::ranges::all_of(std::span(y).first(size_t{290} * 8),
                                [](float value) { return std::abs(value) <= (sizeof(TestType) == 1 ? 2.01F : 2); }));
    REQUIRE(std::ranges::all_of(std::span(y).last(size_t{10} * 8), [](float value) { return std::isnan(value); }));
  });
}

}  // namespace ingot::test
