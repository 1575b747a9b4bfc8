#include <algorithm>
#include <string>
#include <vector>

#include <ingot/image/preprocess.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>

#include "checkpoint.hpp"
#include "program.hpp"
#include "read_image.hpp"
#include "resnet18.hpp"

int main(int argc, char** argv) {
  using Model = resnet::ResNet18<checkpoint>;
  example::Program program("resnet18", "Prints the likeliest class of each image, by ResNet-18.", "photo.jpg");
  std::vector<ingot::Path> images;
  program.flags().add_option("IMAGE", images, "JPEG, PNG or binary PPM files")->type_name("FILE")->required();

  return program.run<Model>(argc, argv, [&](const Model& model, ingot::Executor threads) -> ingot::Result<> {
    ingot::Preprocessor<224> preprocess({.resize = 235, .filter = ingot::Filter::bicubic});  // 224 / timm's crop_pct
    ingot::Tensor<float, 224, 224, 3> input;
    const auto run = [&](ingot::Context context) { return model(input, context); };
    ingot::Workspace workspace(run, threads);
    const ingot::StringList labels = model.weights.strings("labels");

    return program.for_each(images, [&](const ingot::Path& path) -> ingot::Result<> {
      const std::string name = ingot::to_string(path);
      INGOT_TRY(const Picture picture, read_image(path));
      INGOT_CHECK(ingot::about(name, preprocess(picture.view(), input)));
      std::span<const float> logits;
      const double seconds = example::seconds_of([&] { logits = workspace(run).flat(); });
      const auto best = static_cast<std::size_t>(std::ranges::max_element(logits) - logits.begin());
      program.print(fmt::format("{}: class {} {}\n", name, best, labels[best]));
      program.report(name, seconds, {{"id", best}, {"label", labels[best]}, {"logits", logits}});
      return {};
    });
  });
}
