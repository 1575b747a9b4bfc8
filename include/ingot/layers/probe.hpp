#pragma once

// Probes show a model's inner values to a `Recording` (import/recording.hpp). They exist only if INGOT_PROBES is
// defined, which must then be so in the whole program.

#include <string_view>
#include <utility>

#include <ingot/kernels/activation.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

#ifdef INGOT_PROBES

/// What receives the probes of this thread.
class Observer {
 public:
  /// `frames` has a row for each time step or pixel. `fused` is an activation that the layer applied on its own.
  virtual void observe(std::string_view name, MatrixView<const float> frames, Activation fused) = 0;

  static inline thread_local Observer* current = nullptr;

 protected:
  ~Observer() = default;
};

/// Shows `y` as the output of PyTorch's module `name`, and returns it.
template <class T, size_t... Shape>
View<T, Shape...> probe(std::string_view name, View<T, Shape...> y, const Context& context,
                        Activation fused = Activation::none) {
  if (Observer::current == nullptr || context.dry) return y;
  if constexpr (sizeof...(Shape) == 1) {
    Observer::current->observe(name, MatrixView<const float>(y.data(), 1, y.size()), fused);
  } else if constexpr (sizeof...(Shape) == 2) {
    Observer::current->observe(name, y, fused);
  } else {
    for (size_t index = 0; index < y.extent(0); ++index) probe(name, y[index], context, fused);
  }
  return y;
}

/// A layer or a block whose output is probed under the name that it was bound to. Of two names, as for a
/// convolution with its norm, the last counts.
template <class Layer>
class Probed : public Layer {
 public:
  template <class At, class... Options>
  Probed(const Weights& weights, At place, const Options&... options)
      : Layer(weights, place, options...), name_(At::name) {
    (take_name(options), ...);
  }

  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const {
    Context context;
    const auto find_context = [&]<class Argument>(const Argument& argument) {
      if constexpr (std::same_as<Argument, Context>) context = argument;
    };
    (find_context(arguments), ...);
    return probe(name_, Layer::operator()(std::forward<Arguments>(arguments)...), context, fused());
  }

 private:
  template <class Option>
  void take_name(const Option& /*option*/) noexcept {
    if constexpr (requires { Option::descriptor; }) name_ = Option::name;
  }

  static constexpr Activation fused() noexcept {
    if constexpr (requires { Activation{Layer::activation}; }) return Layer::activation;
    return Activation::none;
  }

  std::string_view name_;
};

#else

template <class T, size_t... Shape>
INGOT_INLINE View<T, Shape...> probe(std::string_view /*name*/, View<T, Shape...> y, const Context& /*context*/,
                                     Activation /*fused*/ = Activation::none) noexcept {
  return y;
}

template <class Layer>
using Probed = Layer;

#endif

}  // namespace ingot::inline INGOT_ABI
