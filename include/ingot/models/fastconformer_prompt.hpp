#pragma once

#include <ingot/layers/embedding.hpp>
#include <ingot/layers/linear.hpp>

namespace ingot::inline INGOT_ABI::fastconformer {

/// Conditions frames on a language: `linear_2(relu(linear_1([frame, one_hot(prompt)])))`. The columns of `linear_1`
/// that the one-hot part selects are the embedding `languages`.
template <size_t Width, size_t Prompts, size_t Hidden>
class Prompt {
 public:
  template <class At>
  Prompt(const Weights& weights, At place)
      : languages_(weights, inside<"languages">(place)),
        linear_1_(weights, inside<"linear_1">(place)),
        linear_2_(weights, inside<"linear_2">(place)) {}

  /// `prompts` has one for each frame.
  Frames<Width> operator()(Frames<Width> x, std::span<const size_t> prompts, Context context) const noexcept {
    const Frames<Hidden> hidden = languages_(prompts, context);
    linear_1_.add_to(hidden, x, context);
    activate(hidden, {Activation::relu}, hidden);
    return linear_2_(hidden, context);
  }

 private:
  Embedding<Prompts, Hidden> languages_;
  Linear<LinearConfig{.in = Width, .out = Hidden}> linear_1_;
  Linear<LinearConfig{.in = Hidden, .out = Width}> linear_2_;
};

}  // namespace ingot::inline INGOT_ABI::fastconformer
