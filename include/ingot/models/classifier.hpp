#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <span>
#include <string_view>

#include <ingot/image/frame_preprocessor.hpp>
#include <ingot/image/preprocess.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/softmax.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>
#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

struct Prediction {
  size_t id = 0;
  std::string_view label;  ///< Empty if the weights came without labels.
  float probability = 0;
};

/// Runs an image model such as `MobileNetV2` on photos and camera frames. It takes all its memory when it is made, and
/// serves one thread at a time; any number of classifiers may share a model, which must outlive them.
template <class Model>
class Classifier {
 public:
  static constexpr size_t top_count = std::min<size_t>(5, Model::classes);

  /// Its views are valid until the classifier's next call.
  struct Output {
    std::array<Prediction, top_count> top;  ///< Best first.
    View<const float, Model::classes> logits;
    View<const float, Model::classes> probabilities;
    View<const float, Model::feature_count> features;
  };

  explicit Classifier(const Model& model, Executor executor = {})
      : model_(&model),
        preprocessor_(preprocessing_of(model)),
        frame_preprocessor_(Model::height, Model::width, preprocessing_of(model)),
        workspace_([&](Context context) { run(input_.view(), 0, context); }, executor) {}
  explicit Classifier(const Model&&, Executor = {}) = delete;

  /// Resizes, crops and normalises a photo as the model's training did, and classifies it.
  Result<Output> operator()(ImageView photo) {
    INGOT_TRY(const typename Model::Input input, prepare(photo));
    return classify(input, 0);
  }

  /// The first half of that alone. The result is valid until the next photo.
  Result<typename Model::Input> prepare(ImageView photo) {
    INGOT_CHECK(preprocessor_(photo, input_.view()));
    return typename Model::Input(input_.view());
  }

  /// The same two for a camera's frame, which is read only during the call.
  template <std::same_as<CameraFrame> Frame>  // So that a list in braces still means a photo.
  Result<Output> operator()(const Frame& frame) {
    INGOT_TRY(const typename Model::Input input, prepare(frame));
    return classify(input, 0);
  }
  template <std::same_as<CameraFrame> Frame>
  Result<typename Model::Input> prepare(const Frame& frame) {
    INGOT_CHECK(frame_preprocessor_(frame, input_.view()));
    return typename Model::Input(input_.view());
  }

  /// Classifies an input that is already normalised. If it is not all finite, no feature, logit or probability is.
  Output operator()(typename Model::Input input) noexcept {
    for (size_t row = 0; row < Model::height; ++row) {
      const float largest = peak(input[row].template reshape<dynamic_extent>());
      if (!is_finite(largest)) return classify(input, largest);
    }
    return classify(input, 0);
  }

  [[nodiscard]] size_t scratch_bytes() const noexcept { return workspace_.bytes(); }

 private:
  static Preprocessing preprocessing_of(const Model& model) noexcept {
    const auto& wanted = model.preparation();
    return {wanted.resize, wanted.bicubic ? Filter::bicubic : Filter::bilinear, wanted.mean, wanted.deviation,
            wanted.crop_rounds_down ? CropRounding::down : CropRounding::to_even};
  }

  Output classify(typename Model::Input input, float flaw) noexcept {
    return workspace_([&](Context context) { return run(input, flaw, context); });
  }

  /// A `flaw` that is not finite replaces the features: integer activations would make plausible ones of it.
  Output run(typename Model::Input input, float flaw, Context context) const noexcept {
    const auto features = model_->features(input, context);
    if (!is_finite(flaw)) fill(features, flaw);
    const auto logits = model_->logits(features, context);
    const auto probabilities = context.scratch<float, Model::classes>();
    softmax(logits, probabilities);
    std::array<Prediction, top_count> top{};
    for (size_t id = 0; id < Model::classes; ++id) {
      size_t rank = std::min(id, top_count);
      for (; rank > 0 && logits[id] > logits[top[rank - 1].id]; --rank) {
        if (rank < top_count) top[rank] = top[rank - 1];
      }
      if (rank < top_count) top[rank] = {id, model_->labels()[id], probabilities[id]};
    }
    return {top, logits, probabilities, features};
  }

  const Model* model_;
  Preprocessor<Model::height, Model::width> preprocessor_;
  FramePreprocessor frame_preprocessor_;
  Tensor<float, Model::height, Model::width, 3> input_;
  Workspace workspace_;
};

}  // namespace ingot::inline INGOT_ABI
