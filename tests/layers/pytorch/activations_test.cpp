#include <ingot/layers/activations.hpp>
#include <ingot/layers/film.hpp>
#include <ingot/layers/gates.hpp>
#include <ingot/layers/glu.hpp>
#include <ingot/layers/prelu.hpp>

#include "cases.hpp"

namespace ingot::test {

TEST_CASE("the activations equal PyTorch's") {
  check_sequence<"relu", 3>(&relu<float, dynamic_extent, 3>);
  check_sequence<"relu6", 3>(&relu6<float, dynamic_extent, 3>);
  check_sequence<"elu", 3>(&elu<float, dynamic_extent, 3>);
  check_sequence<"sigmoid", 3>(&sigmoid<float, dynamic_extent, 3>);
  check_sequence<"tanh", 3>(&tanh<float, dynamic_extent, 3>);
  check_sequence<"silu", 3>(&silu<float, dynamic_extent, 3>);
  check_sequence<"gelu", 3>(&gelu<float, dynamic_extent, 3>);
  check_sequence<"gelu_tanh", 3>(&gelu_tanh<float, dynamic_extent, 3>);
  check_sequence<"hardsigmoid", 3>(&hardsigmoid<float, dynamic_extent, 3>);
  check_sequence<"hardswish", 3>(&hardswish<float, dynamic_extent, 3>);
  check_sequence<"softplus", 3>(&softplus<float, dynamic_extent, 3>);
  check_sequence<"mish", 3>(&mish<float, dynamic_extent, 3>);
  check_image<"leaky_relu", 1>([](Pixels<1> x, Context context) { return leaky_relu(x, context, 0.2F); });
  check_sequence<"prelu", 19>(bound<"prelu", PReLU<19>>());
  check_image<"prelu_shared", 2>(bound<"prelu_shared", PReLU<2>>());
}

TEST_CASE("the gates and FiLM equal their formulas in PyTorch") {
  check_sequence<"glu", 6>([](Frames<6> x, Context context) { return glu(x, context); });
  check_sequence<"swiglu", 6>([](Frames<6> x, Context context) { return swiglu(x, context); });
  check_sequence<"gated_tanh", 6>([](Frames<6> x, Context context) { return gated_tanh(x, context); });
  const auto conditions = stored_sequence().channels<0, 3>();
  check_sequence<"film", 3>(
      [&](Frames<3> x, Context context) { return film(x, conditions[0], conditions[1], context); });
  check_sequence<"film_frames", 9>([](Frames<9> x, Context context) {
    return film(x.channels<0, 3>(), x.channels<3, 3>(), x.channels<6, 3>(), context);
  });
}

}  // namespace ingot::test
