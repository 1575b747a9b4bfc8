#pragma once

// Runs a layer on a case that make_cases.py stored, and compares it with PyTorch's output.

#include <functional>
#include <string_view>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/pooling.hpp>
#include <ingot/kernels/window2d.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/weights/load.hpp>

#include "pytorch_cases.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"

namespace ingot::test {

template <const WeightTable& Table>
struct OnlyWeights {
  Weights weights;
};

inline const Weights& stored() {
  static const auto file = load<OnlyWeights<pytorch_cases>>("tests/layers/pytorch/cases.safetensors");
  return file->weights;
}

inline auto stored_image() { return stored().tensor<9, 11, 20>(at<pytorch_cases, "image">); }
inline auto stored_sequence() { return stored().tensor<50, 20>(at<pytorch_cases, "sequence">); }

/// The layer of a case, bound to its weights.
template <FixedString Name, class Layer>
Layer bound(auto... options) {
  return Layer(stored(), Place<pytorch_cases, Name>(), options...);
}

struct Expected {
  std::string_view name;
  Shape shape;
  std::vector<float> values;

  /// Rounding alone leaves a few units in the last place of outputs that reach about 10.
  void check(std::span<const float> got) const {
    CAPTURE(name);
    const Difference difference(got, values);
    CHECK(difference.relative < 1e-6);
    CHECK(difference.largest < 1e-5);
  }
};

template <FixedString Name>
Expected expected() {
  using Output = decltype(inside<"output">(Place<pytorch_cases, Name>()));
  return {Output::name, Output::descriptor.shape, stored().copy_of<Output::descriptor.shape>(Output())};
}

using ImageCall = std::function<GridView<const float>(GridView<float>, Context)>;

/// On every target, with the input's pixels both side by side and apart.
inline void check_call(const Expected& want, GridView<const float> input, const ImageCall& call) {
  for_each_target([&] {
    for (const size_t gap : {0, 3}) {
      const GuardedGrid<> wide(input.extent(0), input.extent(1), input.extent(2) + gap);
      const GridView<float> x = wide.channels({gap, wide.extent(2)});
      const auto run = [&](Context context) { return call(x, context); };
      Workspace workspace(run);
      copy(input, x);
      GridView<const float> y;
      CHECK(allocations_in([&] { y = workspace(run); }) == 0);
      CHECK(y.extent(1) == want.shape[want.shape.rank - 2]);
      std::vector<float> got(y.size());
      copy(y, GridView<float>(got.data(), y.extents()));
      want.check(got);
    }
  });
}

template <FixedString Name, size_t Channels>
void check_image(const auto& layer) {
  check_call(expected<Name>(), stored_image().channels<0, Channels>(),
             [&](GridView<float> x, Context context) { return layer(Pixels<Channels>(x), context); });
}

template <FixedString Name, size_t Channels>
void check_sequence(const auto& layer) {
  check_call(expected<Name>(), as_image(stored_sequence().channels<0, Channels>()),
             [&](GridView<float> x, Context context) { return as_image(layer(Frames<Channels>(x[0]), context)); });
}

using StreamCall = std::function<MatrixView<const float>(MatrixView<const float>, Context)>;

/// In pushes from one frame up. `call` starts a new stream after each last one.
inline void check_pushes(const Expected& want, MatrixView<const float> x, const StreamCall& call) {
  for_each_target([&] {
    for (const size_t push : {1, 7, 50}) {
      CAPTURE(push);
      Workspace workspace([&](Context context) { return call(x.rows({0, push}), context); });
      std::vector<float> got;
      for (size_t at = 0; at < x.extent(0) + push; at += push) {
        const MatrixView<const float> y = workspace([&](Context context) {
          context.last = at >= x.extent(0);
          return call(x.rows({std::min(at, x.extent(0)), std::min(at + push, x.extent(0))}), context);
        });
        for (size_t row = 0; row < y.extent(0); ++row) got.insert(got.end(), y[row].begin(), y[row].end());
      }
      want.check(got);
    }
  });
}

template <FixedString Name, size_t Channels, class Layer>
void check_stream(const Layer& layer) {
  typename Layer::State state;
  check_pushes(expected<Name>(), stored_sequence().channels<0, Channels>(),
               [&](MatrixView<const float> x, Context context) {
                 const auto y = layer(Frames<Channels, const float>(x), state, context);
                 if (context.last) state = {};
                 return y;
               });
}

}  // namespace ingot::test
