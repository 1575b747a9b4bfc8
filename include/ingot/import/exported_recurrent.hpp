#pragma once

// How ONNX and OpenVINO lay out the weights of a GRU or an LSTM, against PyTorch.

#include <algorithm>
#include <array>
#include <string>

#include <ingot/import/graph.hpp>
#include <ingot/import/lazy_tensor.hpp>
#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import::detail {

/// For each of PyTorch's gates, the block of an exported tensor that holds it.
struct GateOrder {
  static constexpr size_t zeros = SIZE_MAX;

  size_t blocks = 0;  ///< That the exported tensor has for one direction.
  std::array<size_t, 4> sources{};
};

struct RecurrentForm {
  std::string_view type;
  size_t first_slot;  ///< Of the input weights; the recurrent ones and the biases follow.
  size_t gates;
  GateOrder weights;
  GateOrder input_bias;
  GateOrder recurrent_bias;
};

/// PyTorch has the gates r, z, n and i, f, g, o. ONNX has z, r, n and i, o, f, g, and both biases in one tensor.
/// OpenVINO has z, r, n and f, i, g, o, and sums the two biases, but for the GRU's n.
inline constexpr auto recurrent_forms = [] {
  constexpr size_t zeros = GateOrder::zeros;
  constexpr GateOrder gru{3, {1, 0, 2}};
  constexpr GateOrder lstm{4, {1, 0, 2, 3}};
  return std::to_array<RecurrentForm>({
      {"GRU", 1, 3, gru, {6, {1, 0, 2}}, {6, {4, 3, 5}}},
      {"LSTM", 1, 4, {4, {0, 2, 3, 1}}, {8, {0, 2, 3, 1}}, {8, {4, 6, 7, 5}}},
      {"GRUSequence", 3, 3, gru, {4, {1, 0, 2}}, {4, {zeros, zeros, 3}}},
      {"GRUCell", 2, 3, gru, {4, {1, 0, 2}}, {4, {zeros, zeros, 3}}},
      {"LSTMSequence", 4, 4, lstm, lstm, {4, {zeros, zeros, zeros, zeros}}},
      {"LSTMCell", 3, 4, lstm, lstm, {4, {zeros, zeros, zeros, zeros}}},
  });
}();

/// Refuses an operation that computes something else than PyTorch's layer does.
inline Result<> check_like_pytorch(const Operation& operation, const RecurrentForm& form) {
  const auto is_set = [&](std::string_view key) {
    const Result<double> number = parse_real(operation.attribute(key));
    return number ? *number != 0 : operation.attribute(key) == "true";
  };
  if (form.gates == 3 && !is_set("linear_before_reset")) return fail("it applies its reset gate before the product");
  if (is_set("clip")) return fail("it clips its gates");
  if (is_set("input_forget")) return fail("it couples its input and forget gates");
  if (form.type == "LSTM" && !operation.input("7").empty()) return fail("it has peepholes");
  if (operation.attribute("direction") == "reverse") return fail("it runs backwards");
  const std::string activations = lower_case(operation.attribute("activations"));
  size_t index = 0;
  for (const std::string_view activation : split(activations, ",")) {
    if (activation != (index++ % (form.gates - 1) == 0 ? "sigmoid" : "tanh")) return fail("it has other activations");
  }
  return {};
}

/// One direction of a layer.
struct RecurrentPart {
  size_t gates;
  size_t hidden;
  size_t direction;
  size_t directions;
};

/// That part of an exported tensor, with its gates in PyTorch's order.
inline Result<LazyTensor> reordered_gates(const LazyTensor& exported, const GateOrder& order, const RecurrentPart& part,
                                          bool is_matrix) {
  const size_t gates = part.gates;
  const size_t hidden = part.hidden;
  const size_t columns = is_matrix && exported.shape.rank != 0 ? exported.shape[exported.shape.rank - 1] : 1;
  const size_t rows = columns == 0 ? 0 : exported.shape.size() / columns;
  if (rows == 0 || hidden > rows || rows != part.directions * order.blocks * hidden) {
    return fail("its tensor ", to_string(exported.shape), " does not fit a hidden size of ", hidden);
  }
  const size_t block = hidden * columns;
  const auto reorder = [=, first = part.direction * order.blocks](const Values& values) {
    Values ordered(gates * block);
    for (size_t gate = 0; gate < gates; ++gate) {
      if (order.sources[gate] == GateOrder::zeros) continue;
      std::copy_n(&values[(first + order.sources[gate]) * block], block, &ordered[gate * block]);
    }
    return ordered;
  };
  return derive(is_matrix ? Shape{gates * hidden, columns} : Shape{gates * hidden}, reorder, exported);
}

}  // namespace ingot::inline INGOT_ABI::import::detail
