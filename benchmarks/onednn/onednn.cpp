// oneDNN on the shapes of kernels/, with weights in the layout that it likes best and images channels last.
// peers/kernels.py pairs the two programs by name.

#include <cstring>
#include <unordered_map>

#include <benchmark/benchmark.h>
#include <oneapi/dnnl/dnnl.hpp>

namespace {

using dnnl::algorithm;
using dnnl::memory;
using Layout = memory::format_tag;
using Type = memory::data_type;

constexpr auto inference = dnnl::prop_kind::forward_inference;

const dnnl::engine& cpu() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

memory::desc floats(const memory::dims& shape, Layout layout) { return {shape, Type::f32, layout}; }

/// Every byte is 0x3f, which is 0.75 as a float: nothing is zero or subnormal.
memory filled(const memory::desc& description) {
  memory result(description, cpu());
  std::memset(result.get_data_handle(), 0x3f, description.get_size());
  return result;
}

void measure(benchmark::State& state, const dnnl::primitive_desc& plan,
             std::unordered_map<int, memory> arguments = {}) {
  for (const int name : {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS, DNNL_ARG_DST}) {
    const memory::desc description = plan.query_md(dnnl::query::exec_arg_md, name);
    if (!description.is_zero()) arguments.emplace(name, filled(description));
  }
  const dnnl::primitive primitive(plan);
  dnnl::stream stream(cpu());
  for ([[maybe_unused]] auto iteration : state) {
    primitive.execute(stream, arguments);
    stream.wait();
  }
  state.SetLabel(plan.impl_info_str());
}

dnnl::primitive_attr with_relu6() {
  dnnl::post_ops steps;
  steps.append_eltwise(algorithm::eltwise_clip, 0, 6);
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(steps);
  return attributes;
}

void matmul(benchmark::State& state, Type activations, Type weights) {
  const memory::dim rows = state.range(0);
  const memory::dim inputs = state.range(1);
  const memory::dim outputs = state.range(2);
  dnnl::primitive_attr attributes = with_relu6();
  std::unordered_map<int, memory> scales;
  if (weights == Type::s8) {
    attributes.set_scales_mask(DNNL_ARG_WEIGHTS, 1 << 1);  // One for each output.
    scales.emplace(DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS, filled(floats({outputs}, Layout::a)));
  }
  measure(state,
          dnnl::matmul::primitive_desc(cpu(), {{rows, inputs}, activations, Layout::ab},
                                       {{inputs, outputs}, weights, Layout::any}, floats({1, outputs}, Layout::ab),
                                       floats({rows, outputs}, Layout::ab), attributes),
          scales);
}

void matmul_shapes(benchmark::Benchmark* family) {
  family->ArgNames({"rows", "in", "out"})->Args({784, 16, 96})->Args({196, 576, 96})->Args({256, 1024, 1024});
}

BENCHMARK_CAPTURE(matmul, f32, Type::f32, Type::f32)->Apply(matmul_shapes);
BENCHMARK_CAPTURE(matmul, int8, Type::u8, Type::s8)->Apply(matmul_shapes);

void conv2d(benchmark::State& state, memory::dim kernel, memory::dim groups) {
  const memory::desc image = floats({1, 64, 56, 56}, Layout::nhwc);
  const memory::desc weights = floats({groups, 64 / groups, 64 / groups, kernel, kernel}, Layout::any);
  const memory::dims padding(2, kernel / 2);
  measure(state, dnnl::convolution_forward::primitive_desc(cpu(), inference, algorithm::convolution_auto, image,
                                                           weights, image, {1, 1}, padding, padding));
}

BENCHMARK_CAPTURE(conv2d, full3, 3, 1);
BENCHMARK_CAPTURE(conv2d, depthwise3, 3, 64);
BENCHMARK_CAPTURE(conv2d, depthwise7, 7, 64);

void conv1d(benchmark::State& state) {
  constexpr memory::dim rows = 528;
  const memory::dim channels = state.range(0);
  const memory::dim kernel = state.range(1);
  measure(state, dnnl::convolution_forward::primitive_desc(cpu(), inference, algorithm::convolution_auto,
                                                           floats({1, channels, rows + kernel - 1}, Layout::nwc),
                                                           floats({channels, channels, kernel}, Layout::any),
                                                           floats({1, channels, rows}, Layout::nwc), {1}, {0}, {0}));
}

BENCHMARK(conv1d)->ArgNames({"channels", "kernel"})->Args({64, 3})->Args({256, 11});

void pool(benchmark::State& state, algorithm kind, memory::dim channels, const memory::dims& input,
          const memory::dims& window) {
  const memory::dims output{1, channels, (input[0] - window[0]) / 2 + 1, (input[1] - window[1]) / 2 + 1};
  measure(state, dnnl::pooling_forward::primitive_desc(
                     cpu(), inference, kind, floats({1, channels, input[0], input[1]}, Layout::nhwc),
                     floats(output, Layout::nhwc), {2, 2}, window, {0, 0}, {0, 0}, {0, 0}));
}

BENCHMARK_CAPTURE(pool, max, algorithm::pooling_max, 64, {56, 56}, {3, 3});
BENCHMARK_CAPTURE(pool, average, algorithm::pooling_avg_exclude_padding, 1024, {8, 8}, {8, 8});

memory::desc block() { return floats({64, 1024}, Layout::ab); }

void activation(benchmark::State& state, algorithm kind) {
  measure(state, dnnl::eltwise_forward::primitive_desc(cpu(), inference, kind, block(), block(), 1.0F));
}

BENCHMARK_CAPTURE(activation, silu, algorithm::eltwise_swish);
BENCHMARK_CAPTURE(activation, tanh, algorithm::eltwise_tanh);

void softmax(benchmark::State& state) {
  measure(state,
          dnnl::softmax_forward::primitive_desc(cpu(), inference, algorithm::softmax_accurate, block(), block(), 1));
}

BENCHMARK(softmax);

void layer_norm(benchmark::State& state) {
  const auto affine = dnnl::normalization_flags::use_scale | dnnl::normalization_flags::use_shift;
  const memory row = filled(floats({1024}, Layout::a));
  measure(state, dnnl::layer_normalization_forward::primitive_desc(cpu(), inference, block(), block(), 1e-5F, affine),
          {{DNNL_ARG_SCALE, row}, {DNNL_ARG_SHIFT, row}});
}

BENCHMARK(layer_norm);

}  // namespace
