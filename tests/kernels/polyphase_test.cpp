#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/polyphase.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("polyphase equals a plain loop, on its filters and between them, and gives the same bits one by one") {
  for_each_trial(85, [](Trial& trial) {
    const size_t taps = trial.number;
    const size_t phases = trial.either() ? 3 : 6;
    const SampleTimes times{.first = trial.between(0, 9), .step = trial.between(1, 15), .denominator = 6};
    const size_t margin = times.margin();
    const VectorView<float> y = trial.vector(trial.between(1, 90));
    const VectorView<float> x = trial.vector(times[y.size() - 1] / 6 + taps + margin);
    const MatrixView<float> padded = trial.matrix(phases + 1, taps + 2 * margin, 0, 0);
    const MatrixView<float> filters = padded.channels({margin, margin + taps});
    trial.fill(filters);
    const auto want = tabulate(y.size(), [&](size_t i) {
      const size_t sixths = times[i] % 6 * phases;
      return sum_of(taps, [&](size_t tap) {
        return x[times[i] / 6 + tap] * 0.5 * (filters(sixths / 6, tap) + filters(divide_up(sixths, 6), tap));
      });
    });
    polyphase(x, padded, times, y);
    REQUIRE(Difference(y, want).largest < 3e-6);
    const VectorView<float> alone = trial.vector(y.size());
    for (size_t i = 0; i < y.size(); ++i) polyphase(x, padded, {times[i], times.step, 6}, alone.rows({i, i + 1}));
    REQUIRE(Difference(y, alone).largest == 0);
  });
}

}  // namespace ingot::test
