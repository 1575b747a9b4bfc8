#include <algorithm>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <ingot/import/formats/npy.hpp>
#include <ingot/models/classifier.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "program.hpp"
#include "raw_frames.hpp"
#include "read_image.hpp"

#ifdef CHECKPOINT_FILE
#include "checkpoint.hpp"
#endif

namespace {

using ingot::Precision;
using ingot::Result;

// timm's, torchvision's and the ONNX model zoo's checkpoints have one shape, and Google's another.
template <Precision Chosen>
using Usual = ingot::MobileNetV2<ingot::mobilenet_v2::table<ingot::mobilenet_v2::Config{.precision = Chosen}>>;
template <Precision Chosen>
using Google = ingot::MobileNetV2<ingot::mobilenet_v2::table<ingot::mobilenet_v2::Config{
    .precision = Chosen, .classes = 1001, .same_padding = true}>>;

struct Options {
  std::vector<ingot::Path> images;
  ingot::Path logits;
  std::size_t repeat = 1;
  RawFrames frames;
};

/// What one image gave. The views are valid until the next.
struct Answer {
  std::vector<ingot::Prediction> top;
  std::span<const float> logits;
  double seconds = 0;
  double prepare_seconds = 0;
};

using Image = std::variant<ingot::ImageView, ingot::CameraFrame>;

double median_seconds(std::size_t repeat, const std::function<void()>& work) {
  std::vector<double> times(repeat);
  for (double& time : times) time = example::seconds_of(work);
  std::ranges::sort(times);
  return times[repeat / 2];
}

template <class Model>
Result<Answer> classify(ingot::Classifier<Model>& classifier, const Image& image, std::size_t repeat) {
  Result<typename Model::Input> input = ingot::Error{};
  const auto prepare = [&] { input = std::visit([&](const auto& held) { return classifier.prepare(held); }, image); };
  const double prepare_seconds =
      median_seconds(std::holds_alternative<ingot::CameraFrame>(image) ? repeat : 1, prepare);
  INGOT_CHECK(input);
  typename ingot::Classifier<Model>::Output output;
  const double seconds = median_seconds(repeat, [&] { output = classifier(*input); });
  return Answer{{output.top.begin(), output.top.end()}, output.logits.flat(), seconds, prepare_seconds};
}

void report(example::Program& program, const std::string& name, const Answer& answer) {
  std::string text = name + "\n";
  example::Json top = example::Json::array();
  for (const auto& [id, known_label, probability] : answer.top) {
    const std::string label = known_label.empty() ? fmt::format("class {}", id) : std::string(known_label);
    text += fmt::format("{:7.1f}%  {}\n", probability * 100, label);
    top.push_back({{"id", id}, {"label", label}, {"probability", probability}});
  }
  program.print(text);
  program.report(name, answer.seconds, {{"prepare_seconds", answer.prepare_seconds}, {"top", top}});
}

Result<> classify_all(example::Program& program, const Options& options, std::size_t classes,
                      const std::function<Result<Answer>(const Image&)>& classify_one) {
  std::vector<float> logits;
  std::size_t classified = 0;
  const auto take = [&](const std::string& name, const Image& image) -> Result<> {
    INGOT_TRY(const Answer answer, ingot::about(name, classify_one(image)));
    if (!options.logits.empty()) logits.insert(logits.end(), answer.logits.begin(), answer.logits.end());
    report(program, name, answer);
    ++classified;
    return {};
  };
  const auto take_file = [&](const ingot::Path& path) -> Result<> {
    if (options.frames.wanted()) return options.frames.for_each(path, program, take);
    INGOT_TRY(const Picture picture, read_image(path));
    return take(ingot::to_string(path), picture.view());
  };
  INGOT_CHECK(program.for_each(options.images, [&](const ingot::Path& path) {
    Result<> taken = take_file(path);
    // An image that fails keeps its row, so that rows and arguments always correspond.
    if (!taken) logits.resize(logits.size() + classes, std::numeric_limits<float>::quiet_NaN());
    return taken;
  }));
  if (classified == 0) return {};
  program.close(fmt::format("{} image{}, {:.2f} ms an image", classified, classified == 1 ? "" : "s",
                            program.seconds() * 1000 / static_cast<double>(classified)));
  if (options.logits.empty()) return {};
  return ingot::import::write_npy(options.logits, {logits.size() / classes, classes}, logits);
}

}  // namespace

int main(int argc, char** argv) {
  example::Program program("classify", "Prints the five likeliest classes of each image, by MobileNetV2.",
                           "-m mobilenet.ingot photo.jpg");
  Options options;
  CLI::App& flags = program.flags();
  flags.add_option("IMAGE", options.images, "JPEG, PNG or binary PPM files; raw frames with --format")
      ->type_name("FILE")
      ->required();
  flags.add_option("--logits", options.logits, "Save the logits, [images, classes]")->type_name("OUT.npy");
  flags.add_option("--repeat", options.repeat, "Run the model this often on each image, and report the median time")
      ->check(CLI::Range(1, 1'000'000))
      ->option_text("N");
  options.frames.add_flags(flags);

  const auto work = [&]<class Model>(const Model& model, ingot::Executor executor) {
    ingot::Classifier classifier(model, executor);
    return classify_all(program, options, Model::classes,
                        [&](const Image& image) { return classify(classifier, image, options.repeat); });
  };
#ifdef CHECKPOINT_FILE
  return program.run<ingot::MobileNetV2<checkpoint>>(argc, argv, work);
#else
  return program.run<Usual<Precision::int16>, Usual<Precision::f32>, Usual<Precision::int8>, Google<Precision::int16>,
                     Google<Precision::f32>, Google<Precision::int8>>(argc, argv, work);
#endif
}
