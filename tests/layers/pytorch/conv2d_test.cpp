#include <ingot/layers/activations.hpp>
#include <ingot/layers/add.hpp>
#include <ingot/layers/conv2d.hpp>

#include "cases.hpp"
#include "support/pools.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <FixedString Name, Conv2dConfig Config>
void check_conv2d() {
  check_image<Name, Config.in>(bound<Name, Conv2d<Config>>());
}

template <FixedString Name, size_t Groups, size_t Tile>
void check_residual() {
  constexpr Conv2dConfig config{.in = 4,
                                .out = 4,
                                .kernel = 3,
                                .padding = 1,
                                .groups = Groups,
                                .activation = Activation::hardswish,
                                .winograd = Tile};
  constexpr Place<pytorch_cases, Name> block;
  const Conv2d<config> conv(stored(), inside<0>(block), inside<1>(block), 0.01F);
  check_image<Name, 4>([&](Pixels<4> x, Context context) {
    const auto sum = context.scratch<float, 9, 11, 7>().channels<2, 4>();
    copy(x, sum);
    conv.accumulate(sum, x, context);
    return sum;
  });
}

constexpr std::array<Descriptor, 3> large_conv2d_tensors{{{"f32.weight", {40, 72, 3, 3}},
                                                          {"int8.weight", {40, 72, 3, 3}, Precision::int8},
                                                          {"depthwise.weight", {72, 1, 3, 3}}}};
constexpr WeightTable large_conv2d{"large_conv2d", {}, large_conv2d_tensors};

/// A 3x3 convolution with a padding of 1, as a plain loop; a filter of one channel is depthwise.
std::vector<float> plain_conv2d(GridView<const float> x, std::span<const float> filters, size_t outputs) {
  const size_t inputs = filters.size() / outputs / 9;
  std::vector<float> y;
  for (size_t index = 0; index < x.extent(0) * x.extent(1) * outputs; ++index) {
    const size_t output = index % outputs;
    double sum = 0;
    for (size_t tap = 0; tap < 9; ++tap) {
      const size_t row = index / outputs / x.extent(1) + tap / 3 - 1;
      const size_t column = index / outputs % x.extent(1) + tap % 3 - 1;
      if (row >= x.extent(0) || column >= x.extent(1)) continue;
      const float* const pixel = &x(row, column, inputs == 1 ? output : 0);
      for (size_t input = 0; input < inputs; ++input)
        sum += pixel[input] * filters[(output * inputs + input) * 9 + tap];
    }
    y.push_back(static_cast<float>(sum));
  }
  return y;
}

/// One workspace, sized for the first image, serves them all.
void check_large(const ImageCall& conv, std::span<const float> filters, size_t outputs, double tolerance) {
  const GuardedGrid<> largest(37, 45, 72);
  Random().fill(largest);
  BackwardPool pool{5};
  Workspace alone([&](Context context) { conv(largest, context); });
  Workspace shared([&](Context context) { conv(largest, context); }, pool);
  for (const Size2d size : {Size2d{37, 45}, Size2d{13, 14}, Size2d{1, 45}, Size2d{1, 1}}) {
    const GridView<float> x = largest.rows({0, size.height}).slice<1>({0, size.width});
    const std::vector<float> want = plain_conv2d(x, filters, outputs);
    for_each_target([&] {
      CAPTURE(size.height, size.width);
      const auto run = [&](Context context) { return conv(x, context).flat(); };
      CHECK(Difference(alone(run), want).relative < tolerance);
      CHECK(Difference(shared(run), alone(run)).largest == 0);
    });
  }
  CHECK(pool.jobs > 0);
}

template <FixedString Name, size_t Groups, size_t Tile>
void check_large(double tolerance) {
  constexpr size_t outputs = Groups == 1 ? 40 : 72;
  constexpr Conv2dConfig config{
      .in = 72, .out = outputs, .kernel = 3, .padding = 1, .groups = Groups, .bias = false, .winograd = Tile};
  RandomWeights random(large_conv2d);
  const Weights weights = random.weights();
  const Conv2d<config> conv(weights, Place<large_conv2d, Name>());
  CAPTURE(std::string_view(Name), Tile);
  check_large([&](GridView<float> x, Context context) { return conv(Pixels<72>(x), context); },
              random[join(std::string_view(Name), ".weight")], outputs, tolerance);
}

}  // namespace

TEST_CASE("Conv2d equals PyTorch's with strides, dilations and paddings") {
  using Config = Conv2dConfig;
  check_conv2d<"conv2d_stem", Config{.in = 3, .out = 19, .kernel = 7, .stride = 2, .padding = 3}>();
  check_conv2d<"conv2d_pairs", Config{.in = 5,
                                      .out = 3,
                                      .kernel = {2, 3},
                                      .stride = {3, 1},
                                      .dilation = {2, 3},
                                      .padding = {0, 4},
                                      .bias = false}>();
  check_conv2d<"conv2d_same",
               Config{.in = 2, .out = 3, .kernel = {4, 2}, .dilation = {1, 3}, .padding = Config::same}>();
  check_conv2d<"conv2d_pointwise", Config{.in = 20, .out = 3}>();
  check_conv2d<"conv2d_strided_pointwise", Config{.in = 4, .out = 3, .stride = 2}>();
}

TEST_CASE("Conv2d equals PyTorch's in Winograd's forms") {
  using Config = Conv2dConfig;
  check_conv2d<"conv2d_winograd", Config{.in = 17, .out = 18, .kernel = 3, .padding = 1}>();
  check_conv2d<"conv2d_winograd", Config{.in = 17, .out = 18, .kernel = 3, .padding = 1, .winograd = 2}>();
  check_conv2d<"conv2d_unpadded", Config{.in = 3, .out = 2, .kernel = 3, .bias = false, .winograd = 4}>();
}

TEST_CASE("Conv2d equals PyTorch's with groups") {
  using Config = Conv2dConfig;
  check_conv2d<"conv2d_groups", Config{.in = 12, .out = 36, .kernel = 3, .stride = 3, .groups = 3}>();
  check_conv2d<"conv2d_multiplier", Config{.in = 3, .out = 6, .kernel = 3, .stride = 2, .groups = 3}>();
  check_conv2d<"conv2d_depthwise3",
               Config{.in = 19, .out = 19, .kernel = 3, .stride = 2, .padding = 1, .groups = 19}>();
  check_conv2d<
      "conv2d_depthwise5",
      Config{.in = 19, .out = 19, .kernel = {5, 3}, .stride = 2, .dilation = {1, 2}, .padding = 2, .groups = 19}>();
}

TEST_CASE("Conv2d equals PyTorch's in each padding mode") {
  constexpr auto config = [](Padding mode, size_t groups, size_t tile) {
    return Conv2dConfig{
        .in = 2, .out = 2, .kernel = 3, .padding = {2, 1}, .groups = groups, .padding_mode = mode, .winograd = tile};
  };
  check_conv2d<"conv2d_reflect", config(Padding::reflect, 1, 0)>();
  check_conv2d<"conv2d_replicate", config(Padding::replicate, 2, 0)>();
  check_conv2d<"conv2d_circular", config(Padding::circular, 1, 2)>();
}

TEST_CASE("Conv2d takes in a batch norm, a residual and an activation, in each form") {
  check_residual<"conv2d_residual", 1, 0>();
  check_residual<"conv2d_residual", 1, 4>();
  check_residual<"conv2d_depthwise_residual", 4, 0>();
}

TEST_CASE("the same block equals PyTorch's when it is written step by step") {
  const Conv2d<Conv2dConfig{.in = 4, .out = 4, .kernel = 3, .padding = 1}> conv(
      stored(), at<pytorch_cases, "conv2d_residual", 0>);
  const BatchNorm<4> norm(stored(), at<pytorch_cases, "conv2d_residual", 1>, 0.01F);
  check_image<"conv2d_residual", 4>(
      [&](Pixels<4> x, Context context) { return hardswish(add(norm(conv(x, context), context), x), context); });
}

TEST_CASE("Conv2d equals a plain loop on images of several bands, and on any number of threads") {
  check_large<"f32", 1, 0>(1e-6);
  check_large<"f32", 1, 2>(1e-6);
  check_large<"f32", 1, 4>(3e-6);
  check_large<"int8", 1, Conv2dConfig::automatic>(1e-2);
  check_large<"depthwise", 72, 0>(1e-6);
}

TEST_CASE("Conv2d reads a wide image in place, and gives the same as from the patches of a narrow one") {
  constexpr Conv2dConfig config{.in = 72,
                                .out = 40,
                                .kernel = 3,
                                .stride = {3, 2},
                                .dilation = {2, 1},
                                .padding = {2, 1},
                                .bias = false,
                                .activation = Activation::relu};
  RandomWeights random(large_conv2d);
  const Weights weights = random.weights();
  const Conv2d<config> conv(weights, Place<large_conv2d, "f32">());
  const GuardedGrid<> image(7, 61, 72);
  Random().fill(image);
  const auto left_of = [&](size_t width, Context context) {
    const Pixels<72> x(image.slice<1>({0, width}));
    const Pixels<40> y = conv(x, context);
    conv.accumulate(y, x, context);
    const auto left = context.scratch<float, 3, 10, 40>();
    copy(y.slice<1>({0, 10}), left);
    return left.flat();
  };
  const auto wide = [&](Context context) { return left_of(61, context); };
  const auto narrow = [&](Context context) { return left_of(20, context); };
  Workspace for_wide(wide);
  Workspace for_narrow(wide);
  for_each_target([&] { CHECK(Difference(for_wide(wide), for_narrow(narrow)).largest == 0); });
}

TEST_CASE("Conv2d does not drop a bias that the table has") {
  using Unbiased = Conv2d<Conv2dConfig{.in = 3, .out = 2, .kernel = 3, .bias = false}>;
  STATIC_CHECK(std::is_constructible_v<Unbiased, Weights, Place<pytorch_cases, "conv2d_unpadded">>);
  STATIC_CHECK(!std::is_constructible_v<Unbiased, Weights, Place<pytorch_cases, "conv2d_stem">>);
}

TEST_CASE("Conv2d keeps a static height and width") {
  using Stem = Conv2d<Conv2dConfig{.in = 3, .out = 19, .kernel = 7, .stride = 2, .padding = 3}>;
  STATIC_CHECK(std::is_same_v<std::invoke_result_t<Stem, View<float, 9, dynamic_extent, 3>, Context>,
                              View<float, 5, dynamic_extent, 19>>);
}

}  // namespace ingot::test
