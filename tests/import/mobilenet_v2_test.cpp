#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "support.hpp"

namespace ingot::import {
namespace {

using Catch::Matchers::WithinRel;

/// The columns of mobilenet_v2_names.txt.
enum Library : std::uint8_t { timm, torchvision, transformers };

constexpr const WeightTable& usual_table = mobilenet_v2::table<mobilenet_v2::Config{}>;
constexpr const WeightTable& narrow_table = mobilenet_v2::table<mobilenet_v2::Config{
    .width_percent = 35, .input_height = 96, .input_width = 64, .classes = 1001, .same_padding = true}>;

/// A library's names on a table's shapes. Convolution n is all n + 1, and its batch norm differs from the others'.
Checkpoint mobilenet_named_by(Library library, const WeightTable& table, const std::string& prefix = "") {
  Checkpoint checkpoint("test");
  const auto add = [&](std::string_view module, const char* name, const Shape& shape, float value) {
    succeeded(checkpoint.add(join(prefix, module, name), filled(shape, value)));
  };
  const std::string text = read_bytes(sample("mobilenet_v2_names.txt"));
  size_t layer = 0;
  for (const std::string_view line : split(trimmed(text), "\n")) {
    const auto modules = split(line, " ");
    const Shape shape = table.tensors[2 * layer].shape;
    const std::string_view norm = modules[size_t{2} * library + 1];
    add(modules[size_t{2} * library], ".weight", shape, static_cast<float>(++layer));
    add(norm, ".weight", {shape[0]}, 3);
    add(norm, ".bias", {shape[0]}, static_cast<float>(layer));
    add(norm, ".running_mean", {shape[0]}, -2);
    add(norm, ".running_var", {shape[0]}, 0.01F);
  }
  const char* classifier = library == torchvision ? "classifier.1" : "classifier";
  add(classifier, ".weight", table["classifier.weight"].shape, 1);
  add(classifier, ".bias", table["classifier.bias"].shape, 2);
  return checkpoint;
}

double setting_in(const Plan& plan, std::string_view name) {
  return detail::directory_of(plan).table().setting(name, -1);
}

std::string notes_of(const Plan& plan) { return dump(plan.notes); }

TEST_CASE("mobilenet: each library's names give the well-known table, with batch norms folded") {
  const Library library = GENERATE(timm, torchvision, transformers);
  const Checkpoint checkpoint = mobilenet_named_by(library, narrow_table, library == torchvision ? "module." : "");
  const Plan plan = succeeded(make_plan(checkpoint, {.flags = {{"--input-size", "96x64"}, {"--padding", "same"}}}));
  succeeded(compare_tables(detail::directory_of(plan).table(), narrow_table));
  const double gain = 3 / std::sqrt(0.01 + (library == transformers ? 1e-3 : 1e-5));
  for (size_t layer = 0; layer < 52; ++layer) {
    const auto value = static_cast<double>(layer + 1);
    CHECK_THAT(plan.tensors[2 * layer].values.read().back(), WithinRel(value * gain, 1e-6));
    CHECK_THAT(plan.tensors[2 * layer + 1].values.read().back(), WithinRel(value + 2 * gain, 1e-6));
  }
  CHECK_FALSE(plan.is_in_place());
}

TEST_CASE("mobilenet: a flag beats the configuration, and only the rest is assumed") {
  Checkpoint checkpoint = mobilenet_named_by(timm, usual_table);
  const Plan bare = succeeded(make_plan(checkpoint));
  succeeded(compare_tables(detail::directory_of(bare).table(), usual_table));
  for (const Flag& flag : mobilenet::flags) CHECK_THAT(notes_of(bare), ContainsSubstring(join("assumed ", flag.name)));

  checkpoint.files["config.json"] = Blob::holding(std::string(R"({"pretrained_cfg": {"input_size": [3, 160, 160],
      "crop_pct": 0.95, "interpolation": "bilinear", "mean": [0.25, 0.5, 0.75], "std": [1, 1, 1]}})"));
  const Plan plan = succeeded(make_plan(checkpoint, {.flags = {{"--deviation", "0.5"}}}));
  CHECK(setting_in(plan, "input_width") == 160);
  CHECK(setting_in(plan, "resize") == 168);
  CHECK(setting_in(plan, "bicubic") == 0);
  CHECK(setting_in(plan, "mean_blue") == 0.75);
  CHECK(setting_in(plan, "deviation_green") == 0.5);
  CHECK_THAT(notes_of(plan), ContainsSubstring("assumed --padding") && !ContainsSubstring("assumed --mean"));
  CHECK(setting_in(succeeded(make_plan(checkpoint, {.flags = {{"--input-size", "320"}}})), "resize") == 336);
}

TEST_CASE("mobilenet: transformers' configuration, and a background class at 0") {
  Checkpoint checkpoint = mobilenet_named_by(transformers, narrow_table);
  checkpoint.files["config.json"] = Blob::holding(std::string(R"({"tf_padding": true, "layer_norm_eps": 0.03})"));
  checkpoint.files["preprocessor_config.json"] = Blob::holding(
      std::string(R"({"crop_size": {"width": 64, "height": 96}, "size": {"shortest_edge": 128}, "resample": 3})"));
  const TemporaryFolder folder;
  std::string lines;
  for (int index = 0; index < 1000; ++index) lines += join("class ", index, "\r\n");
  const Plan plan = succeeded(make_plan(checkpoint, {.labels = folder.write("labels", lines)}));
  succeeded(compare_tables(detail::directory_of(plan).table(), narrow_table));
  CHECK(setting_in(plan, "resize") == 128);
  CHECK(setting_in(plan, "bicubic") == 1);
  CHECK(setting_in(plan, "crop_rounds_down") == 1);
  CHECK_THAT(plan.tensors[0].values.read()[0], WithinRel(15.0F, 1e-6F));
  const StringList labels = succeeded(StringList::parse(plan.assets.at("labels").bytes()));
  CHECK(labels[0] == "background");
  CHECK(labels[1000] == "class 999");
  CHECK_THAT(refusal(make_plan(checkpoint, {.labels = folder.write("few", "a\nb\n")})),
             ContainsSubstring("has 2 labels, but the model has 1001 classes"));
}

TEST_CASE("mobilenet: values that cannot work are refused") {
  const Checkpoint checkpoint = mobilenet_named_by(timm, narrow_table);
  for (const auto& [flag, value] : std::multimap<std::string, std::string>{{"--input-size", "0"},
                                                                           {"--input-size", "1.5"},
                                                                           {"--resize", "100"},
                                                                           {"--filter", "nearest"},
                                                                           {"--mean", "1,2"},
                                                                           {"--mean", "nan"},
                                                                           {"--deviation", "0"},
                                                                           {"--padding", "valid"}}) {
    CHECK_THAT(refusal(make_plan(checkpoint, {.flags = {{flag, value}}})),
               ContainsSubstring(join(flag, " is '", value, "', but must be")));
  }
}

TEST_CASE("mobilenet: a missing or misshapen tensor is named, and a relative is not taken for it") {
  const auto changed = [](std::string_view name, const std::optional<Shape>& shape) {
    const Checkpoint whole = mobilenet_named_by(timm, usual_table);
    Checkpoint checkpoint("test");
    for (const NamedTensor& each : whole.tensors()) {
      if (each.name != name) succeeded(checkpoint.add(each.name, each.tensor));
    }
    if (shape) succeeded(checkpoint.add(name, filled(*shape, 1)));
    return make_plan(checkpoint);
  };
  CHECK_THAT(refusal(changed("blocks.1.0.conv_dw.weight", {})),
             ContainsSubstring("lacks the tensor blocks.1.0.conv_dw"));
  CHECK_THAT(refusal(changed("bn1.running_var", {})), ContainsSubstring("lacks the tensor bn1.running_var"));
  CHECK_THAT(refusal(changed("conv_head.weight", Shape{1280, 8, 1, 1})), ContainsSubstring("be [1280, 320, 1, 1]"));
  CHECK(succeeded(changed("blocks.0.0.se.conv_reduce.weight", Shape{8, 32, 1, 1})).model == "generic");
}

TEST_CASE("mobilenet: a .ingot file takes new flags and keeps the rest") {
  const TemporaryFolder folder;
  const Outputs outputs = succeeded(Outputs::at(folder / "old"));
  const Options first{.precision = Precision::f32, .flags = {{"--input-size", "96,64"}, {"--mean", "0.25"}}};
  succeeded(write_outputs(succeeded(make_plan(mobilenet_named_by(transformers, narrow_table), first)), outputs));
  const Plan plan = succeeded(make_plan(opened(outputs.weights), {.precision = Precision::int16}));
  succeeded(compare_tables(detail::directory_of(plan).table(), narrow_table));
  CHECK(setting_in(plan, "mean_green") == 0.25);
  CHECK(setting_in(plan, "crop_rounds_down") == 1);
  CHECK_THAT(notes_of(plan), !ContainsSubstring("assumed"));
}

}  // namespace
}  // namespace ingot::import
