template <class Function>
INGOT_INLINE void activate_with(MatrixView<const float> x, const Epilogue& epilogue, MatrixView<float> y,
                                const Function& function) {
  const Floats gain = splat(epilogue.gain);
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = x.data() + row * x.stride(0);
    const float* const residual = epilogue.residual.data() + row * epilogue.residual.stride(0);
    float* const to = y.data() + row * y.stride(0);
    for_each_vector(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats value = function(access.load(from + at));
      access.store(residual == nullptr ? value : hn::MulAdd(value, gain, access.load(residual + at)), to + at);
    });
  }
}

/// Calls `with` on the function of vectors that `activation` names.
template <class With>
INGOT_INLINE auto with_activation(Activation activation, Floats slope, const With& with) {
  const Floats zero = splat(0);
  switch (activation) {
    case Activation::none:
      break;
    case Activation::relu:
      return with([&](Floats v) INGOT_INLINE_LAMBDA { return hn::Max(zero, v); });
    case Activation::relu6:
      return with([&](Floats v) INGOT_INLINE_LAMBDA { return clamp(v, zero, splat(6)); });
    case Activation::leaky_relu:
      return with([&](Floats v) INGOT_INLINE_LAMBDA { return hn::IfThenElse(v > zero, v, v * slope); });
    case Activation::elu:
      return with([&](Floats v) INGOT_INLINE_LAMBDA { return hn::IfThenElse(v > zero, v, exp(v) - splat(1)); });
    case Activation::sigmoid:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return sigmoid(v); });
    case Activation::tanh:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return tanh(v); });
    case Activation::silu:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return silu(v); });
    case Activation::gelu_tanh:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return gelu_tanh(v); });
    case Activation::gelu:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return gelu(v); });
    case Activation::hardsigmoid:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return hardsigmoid(v); });
    case Activation::hardswish:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return v * hardsigmoid(v); });
    case Activation::softplus:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return softplus(v); });
    case Activation::mish:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return mish(v); });
  }
  return with([](Floats v) INGOT_INLINE_LAMBDA { return v; });
}

/// For a kernel that is compiled for one activation.
template <Activation Which>
INGOT_INLINE Floats activated(Floats x, Floats slope) {
  return with_activation(Which, slope, [&](const auto& function) INGOT_INLINE_LAMBDA { return function(x); });
}

INGOT_NOINLINE inline void activate(MatrixView<const float> x, const Epilogue& epilogue, MatrixView<float> y) {
  with_activation(epilogue.activation, splat(epilogue.slope),
                  [&](const auto& function) INGOT_INLINE_LAMBDA { activate_with(x, epilogue, y, function); });
}
