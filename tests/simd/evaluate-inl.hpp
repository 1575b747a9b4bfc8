/// Applies the function of math-inl.hpp with this name.
inline void evaluate(std::string_view name, const float* x, size_t size, float* y) {
  const auto apply = [&](std::string_view label, const auto& function) INGOT_INLINE_LAMBDA {
    for (size_t at = 0; label == name && at < size; at += lanes) {
      const PartialVector access{std::min(lanes, size - at)};
      access.store(function(access.load(x + at)), y + at);
    }
  };
  apply("exp", [](Floats v) INGOT_INLINE_LAMBDA { return exp(v); });
  apply("log", [](Floats v) INGOT_INLINE_LAMBDA { return log(v); });
  apply("sin_turns", [](Floats v) INGOT_INLINE_LAMBDA { return sin_turns(v); });
  apply("cos_turns", [](Floats v) INGOT_INLINE_LAMBDA { return cos_turns(v); });
  apply("sin_squared_pi", [](Floats v) INGOT_INLINE_LAMBDA { return sin_squared_pi(v); });
  apply("quick_tanh", [](Floats v) INGOT_INLINE_LAMBDA { return quick_tanh(v); });
  apply("quick_sigmoid", [](Floats v) INGOT_INLINE_LAMBDA { return quick_sigmoid(v); });
}
