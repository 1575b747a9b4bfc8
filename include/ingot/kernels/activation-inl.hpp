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

INGOT_NOINLINE inline void activate(MatrixView<const float> x, const Epilogue& epilogue, MatrixView<float> y) {
  const auto with = [&](const auto& function) INGOT_INLINE_LAMBDA { activate_with(x, epilogue, y, function); };
  const Floats zero = splat(0);
  const Floats slope = splat(epilogue.slope);
  switch (epilogue.activation) {
    case Activation::none:
      return with([](Floats v) INGOT_INLINE_LAMBDA { return v; });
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
  }
}
