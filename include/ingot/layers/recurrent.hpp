#pragma once

// What Gru and Lstm share: their options, and PyTorch's names for their tensors.

#include <array>
#include <utility>

#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct RecurrentConfig {
  size_t in = 0;
  size_t hidden = 0;
  size_t layers = 1;
  bool bias = true;
};

namespace detail {

/// One matrix of one layer of a stack: `Kind` is "ih" or "hh".
template <class At, FixedString Kind, size_t Index, size_t Inputs, bool HasBias>
struct RecurrentMatrix {
  static constexpr Name weight_name = Name::join("weight_", Kind, "_l", Index);
  static constexpr Name bias_name = Name::join("bias_", Kind, "_l", Index);
  using Weight = decltype(inside<PathStep(weight_name.text)>(At()));

  static constexpr size_t inputs = Inputs;
  static constexpr Precision precision = Weight::descriptor.precision;

  template <size_t Outputs>
  static PackedMatrix bind(const Weights& weights) {
    return weights.matrix<Shape{Outputs, Inputs}, HasBias>(Weight(), inside<PathStep(bias_name.text)>(At()));
  }
};

/// An array of `make(input, recurrent)` for each layer, whose arguments are its two `RecurrentMatrix`.
template <RecurrentConfig Config, class At, class Make>
auto bind_stack(At place, const Make& make) {
  static_assert(Config.in > 0 && Config.hidden > 0 && Config.layers > 0, "in, hidden and layers must be above 0");
  // These would otherwise be ignored, and the results be wrong.
  static_assert(!decltype(inside<"weight_ih_l0_reverse">(place))::exists, "a bidirectional layer cannot stream");
  static_assert(!RecurrentMatrix<At, "ih", Config.layers, 0, false>::Weight::exists,
                "the weight table has more layers than this one's `layers`");
  static_assert(Config.bias || !decltype(inside<"bias_ih_l0">(place))::exists,
                "the weight table has biases, but this layer has `bias = false`");
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return std::array{make(RecurrentMatrix<At, "ih", Index, (Index == 0 ? Config.in : Config.hidden), Config.bias>(),
                           RecurrentMatrix<At, "hh", Index, Config.hidden, Config.bias>())...};
  }(std::make_index_sequence<Config.layers>());
}

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI
