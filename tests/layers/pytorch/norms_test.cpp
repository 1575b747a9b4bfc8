#include <ingot/layers/batch_norm.hpp>
#include <ingot/layers/group_norm.hpp>
#include <ingot/layers/layer_norm.hpp>
#include <ingot/layers/rms_norm.hpp>

#include "cases.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr std::array<Descriptor, 2> bare_norm_tensors{{{"norm.running_mean", {3}}, {"norm.running_var", {3}}}};
constexpr WeightTable bare_norm{"bare_norm", {}, bare_norm_tensors};

}  // namespace

TEST_CASE("the norms equal PyTorch's, with and without weights") {
  check_image<"batch_norm2d", 3>(bound<"batch_norm2d", BatchNorm<3>>(0.01F));
  check_sequence<"batch_norm1d_plain", 19>(bound<"batch_norm1d_plain", BatchNorm<19>>());
  check_sequence<"rms_norm", 19>(bound<"rms_norm", RMSNorm<19>>());
  check_sequence<"rms_norm_plain", 3>(RMSNorm<3>(0.1F));
  check_sequence<"layer_norm", 19>(bound<"layer_norm", LayerNorm<19>>(0.01F));
  check_image<"group_norm2d", 6>(bound<"group_norm2d", GroupNorm<2, 6>>(0.01F));
  check_sequence<"group_norm1d_plain", 19>(GroupNorm<19, 19>());
}

TEST_CASE("a batch norm with a negative variance is refused") {
  RandomWeights random(bare_norm);
  for (const float variance : {1.0F, -1.0F}) {
    random["norm.running_var"] = {1, variance, 1};
    const Weights weights = random.weights();
    const BatchNorm<3> norm(weights, at<bare_norm, "norm">);
    CHECK(static_cast<bool>(weights.status()) == (variance > 0));
  }
}

}  // namespace ingot::test
