#pragma once

// Property tests of kernels: seeded shapes and values, on every target, with a guard page at each end of each buffer.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {

/// A source of numbers, and of buffers that last as long as it does.
class Trial : public Random {
 public:
  /// Counts the trials from 1, for a test that wants each size in turn.
  const size_t number;

  Trial(size_t ordinal, Guard guard) : Random(static_cast<std::uint32_t>(ordinal)), number(ordinal), guard_(guard) {}

  bool either() { return between(0, 1) == 1; }

  template <class T = float>
  VectorView<T> zeros(size_t size) {
    return VectorView<T>(static_cast<T*>(memory_.emplace_back(guarded_bytes(size * sizeof(T), guard_)).get()), size);
  }

  template <std::ranges::sized_range Values>
  auto copy_of(const Values& values) {
    const auto guarded = zeros<std::ranges::range_value_t<Values>>(std::ranges::size(values));
    std::ranges::copy(values, guarded.begin());
    return guarded;
  }

  VectorView<float> vector(size_t size, float low = -1, float high = 1) { return copy_of(values(size, low, high)); }

  /// Half of them have gaps between their rows. Those hold a NaN, which a kernel must neither use nor overwrite.
  MatrixView<float> matrix(size_t rows, size_t columns, float low = -1, float high = 1) {
    return grid(1, rows, columns, low, high)[0];
  }

  /// The same for an image, whose pixels too may lie apart unless it has `dense_rows`.
  GridView<float> grid(size_t height, size_t width, size_t channels, float low = -1, float high = 1,
                       bool dense_rows = false) {
    const size_t pixel = channels + (dense_rows ? 0 : gap());
    const size_t row = width * pixel + gap();
    const size_t size = height * width * channels;
    const VectorView<float> all = zeros(size == 0 ? 0 : (height - 1) * row + (width - 1) * pixel + channels);
    ingot::fill(all, std::bit_cast<float>(canary));
    const GridView<float> image(all.data(), {height, width, channels}, {row, pixel, 1});
    fill(image, low, high);
    gapped_.push_back({all, all.size() - size});
    return image;
  }

  /// The bias reaches the end of its last panel and no further, and holds NaN there.
  PackedMatrix packed(std::span<const float> weights, const Shape& shape, Precision precision,
                      std::vector<float> bias = {}) {
    const MatrixFormat format = format_of(shape, precision);
    const VectorView<std::byte> bytes = zeros<std::byte>(format.bytes());
    pack(weights, shape, precision, bytes.flat());
    bias.resize(round_up(bias.size(), panel_width), std::bit_cast<float>(canary));
    return {format, bytes.data(), bias.empty() ? nullptr : copy_of(bias).data()};
  }

  [[nodiscard]] bool gaps_are_untouched() const {
    return std::ranges::all_of(gapped_, [](const Gapped& each) {
      return static_cast<size_t>(std::ranges::count(each.all, canary, std::bit_cast<std::uint32_t, float>)) ==
             each.gaps;
    });
  }

 private:
  /// A signalling NaN, so that arithmetic cannot put the same bits back.
  static constexpr std::uint32_t canary = 0x7fa5a5a5;

  struct Gapped {
    VectorView<float> all;
    size_t gaps;
  };

  size_t gap() { return either() ? between(1, 19) : 0; }

  Guard guard_;
  std::vector<std::shared_ptr<void>> memory_;
  std::vector<Gapped> gapped_;
};

/// Makes each of `count` trials on every target twice: with all buffers just after a guard page, then just before one.
inline void for_each_trial(size_t count, const std::function<void(Trial&)>& body) {
  for_each_target([&] {
    for (size_t number = 1; number <= count; ++number) {
      for (const Guard guard : {Guard::before, Guard::after}) {
        CAPTURE(number, guard);
        Trial trial(number, guard);
        body(trial);
        REQUIRE(trial.gaps_are_untouched());
      }
    }
  });
}

/// A view's elements without its gaps.
inline std::vector<float> elements(GridView<const float> image) {
  std::vector<float> all(image.size());
  copy(image, GridView<float>(all.data(), image.extents()));
  return all;
}
inline std::vector<float> elements(MatrixView<const float> rows) {
  return elements(GridView<const float>(rows.data(), {1, rows.extent(0), rows.extent(1)}, {0, rows.stride(0), 1}));
}

/// A plain loop: `value(row, column)` for each element, row by row.
inline std::vector<double> tabulate(size_t rows, size_t columns, const std::function<double(size_t, size_t)>& value) {
  std::vector<double> all(rows * columns);
  for (size_t at = 0; at < all.size(); ++at) all[at] = value(at / columns, at % columns);
  return all;
}
inline std::vector<double> tabulate(size_t size, const std::function<double(size_t)>& value) {
  return tabulate(1, size, [&](size_t /*row*/, size_t at) { return value(at); });
}

/// The sum of `term(index)` below `count`.
inline double sum_of(size_t count, const std::function<double(size_t)>& term) {
  double sum = 0;
  for (size_t index = 0; index < count; ++index) sum += term(index);
  return sum;
}

}  // namespace ingot::test
