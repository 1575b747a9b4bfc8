#include <algorithm>
#include <limits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/depthwise2d.hpp>
#include <ingot/kernels/patches.hpp>
#include <ingot/kernels/pooling.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

/// An image under any window.
struct Window2dCase {
  Window2d window;
  size_t channels;
  GridView<float> x;
  size_t height;
  size_t width;

  explicit Window2dCase(Trial& trial)
      : window{axis(trial), axis(trial)},
        channels(trial.number % 10 == 0 ? 3 * trial.number : trial.number),
        x(trial.grid(window.rows.span() + trial.number % 4, window.columns.span() + trial.number % 13, channels)),
        height(window.rows.outputs(x.extent(0))),
        width(window.columns.outputs(x.extent(1))) {}

  static WindowAxis axis(Trial& trial) {
    return {trial.between(1, 4), trial.between(1, 3), trial.between(1, 2), trial.between(0, 3), trial.between(0, 3)};
  }

  [[nodiscard]] double under(size_t output, size_t tap, size_t channel) const {
    const auto& [rows, columns] = window;
    const size_t v = output / width * rows.stride + tap / columns.kernel * rows.dilation - rows.before;
    const size_t u = output % width * columns.stride + tap % columns.kernel * columns.dilation - columns.before;
    return v < x.extent(0) && u < x.extent(1) ? x(v, u, channel) : 0;
  }
};

}  // namespace

TEST_CASE("gather_patches equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const Window2dCase image(trial);
    const size_t first = trial.between(0, image.height * image.width - 1);
    const MatrixView<float> patches =
        trial.matrix(image.height * image.width - first, image.window.area() * image.channels);
    gather_patches(image.x, image.window, first, patches);
    const auto want = tabulate(patches.extent(0), patches.extent(1), [&](size_t patch, size_t at) {
      return image.under(first + patch, at / image.channels, at % image.channels);
    });
    REQUIRE(Difference(elements(patches), want).largest == 0);
  });
}

TEST_CASE("depthwise2d equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const Window2dCase image(trial);
    const size_t area = image.window.area();
    const std::vector<float> weights = trial.values(image.channels * area);
    const std::vector<float> bias = trial.values(trial.either() ? image.channels : 0);
    const Shape shape{image.channels, 1, image.window.rows.kernel, image.window.columns.kernel};
    const PackedMatrix packed = trial.packed(weights, shape, Precision::f32, bias);
    const GridView<float> y = trial.grid(image.height, image.width, image.channels);
    for (size_t row = 0; row < image.height; ++row) depthwise2d(image.x, image.window, packed, row, y[row]);
    const auto want = tabulate(image.height * image.width, image.channels, [&](size_t output, size_t channel) {
      return (bias.empty() ? 0 : bias[channel]) + sum_of(area, [&](size_t tap) {
               return weights[channel * area + tap] * image.under(output, tap, channel);
             });
    });
    REQUIRE(Difference(elements(y), want).largest < 2e-6);
  });
}

TEST_CASE("pool equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const Window2dCase image(trial);
    trial.fill(image.x, 1, 2);  // So that the zeros of the padding never win.
    const size_t area = image.window.area();
    const Size2d after{image.window.rows.after, image.window.columns.after};
    const GridView<float> y = trial.grid(image.height, image.width, image.channels);
    for (const Pooling kind : {Pooling::max, Pooling::average}) {
      for (size_t row = 0; row < image.height; ++row) pool(image.x, {kind, image.window, true, after}, row, y[row]);
      const auto want = tabulate(image.height * image.width, image.channels, [&](size_t output, size_t channel) {
        const auto under = [&](size_t tap) { return image.under(output, tap, channel); };
        return kind == Pooling::max ? std::ranges::max(tabulate(area, under))
                                    : sum_of(area, under) / static_cast<double>(area);
      });
      std::vector<float> got = elements(y);
      std::ranges::replace(got, -std::numeric_limits<float>::infinity(), 0.0F);  // Of a window over padding alone.
      REQUIRE(Difference(got, want).largest < 1e-6);
    }
  });
}

}  // namespace ingot::test
