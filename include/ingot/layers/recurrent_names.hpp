#pragma once

// The options of recurrent layers, and PyTorch's names for their tensors.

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
template <RecurrentConfig Config, size_t Gates, class At, FixedString Kind, size_t Index>
struct RecurrentMatrix {
  static constexpr Name weight_name = Name::join("weight_", Kind, "_l", Index);
  static constexpr Name bias_name = Name::join("bias_", Kind, "_l", Index);
  using Weight = decltype(inside<PathStep(weight_name.text)>(At()));

  static constexpr bool is_first = Index == 0 && std::string_view(Kind) == "ih";
  static constexpr size_t inputs = is_first ? Config.in : Config.hidden;
  static constexpr Shape shape{Gates * Config.hidden, inputs};
  static constexpr Precision precision = Weight::descriptor.precision;

  static PackedMatrix bind(const Weights& weights) {
    return weights.matrix<shape, Config.bias>(Weight(), inside<PathStep(bias_name.text)>(At()));
  }
};

/// An array of `make(input, recurrent)` for each layer, whose arguments are its two `RecurrentMatrix`.
template <RecurrentConfig Config, size_t Gates, class At, class Make>
auto bind_stack(At place, const Make& make) {
  static_assert(Config.in > 0 && Config.hidden > 0 && Config.layers > 0, "in, hidden and layers must be above 0");
  // These would otherwise be ignored, and the results be wrong.
  static_assert(!decltype(inside<"weight_ih_l0_reverse">(place))::exists, "a bidirectional layer cannot stream");
  static_assert(!RecurrentMatrix<Config, Gates, At, "ih", Config.layers>::Weight::exists,
                "the weight table has more layers than this one's `layers`");
  static_assert(Config.bias || !decltype(inside<"bias_ih_l0">(place))::exists,
                "the weight table has biases, but this layer has `bias = false`");
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return std::array{
        make(RecurrentMatrix<Config, Gates, At, "ih", Index>(), RecurrentMatrix<Config, Gates, At, "hh", Index>())...};
  }(std::make_index_sequence<Config.layers>());
}

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI
