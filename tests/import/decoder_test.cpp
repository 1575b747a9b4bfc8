#include <map>

#include "support.hpp"

namespace ingot::import {
namespace {

using Shapes = std::map<std::string, Shape>;

/// Tensors as transformers names and shapes them.
Shapes opt_shapes(const decoder::Config& config, const std::string& prefix = "model.") {
  Shapes shapes;
  const size_t width = config.width;
  const auto add = [&](const std::string& layer, const Shape& shape, bool has_bias = true) {
    shapes[join(prefix, "decoder.", layer, ".weight")] = shape;
    if (has_bias) shapes[join(prefix, "decoder.", layer, ".bias")] = {shape[0]};
  };
  add("embed_tokens", {config.vocabulary, config.embedding_width}, false);
  add("embed_positions", {config.positions + 2, width}, false);
  if (config.final_norm) add("final_layer_norm", {width});
  if (config.embedding_width != width) {
    add("project_in", {width, config.embedding_width}, false);
    add("project_out", {config.embedding_width, width}, false);
  }
  for (size_t index = 0; index < config.layers; ++index) {
    const std::string layer = join("layers.", index, ".");
    for (const char* name : {"q", "k", "v", "out"}) add(join(layer, "self_attn.", name, "_proj"), {width, width});
    for (const char* name : {"self_attn", "final"}) add(join(layer, name, "_layer_norm"), {width});
    add(layer + "fc1", {config.hidden, width});
    add(layer + "fc2", {width, config.hidden});
  }
  return shapes;
}

/// Each tensor counts up from 0.
Checkpoint decoder_checkpoint(const Shapes& shapes, const std::string& config = "", bool has_data = true) {
  Checkpoint checkpoint("test");
  for (const auto& [name, shape] : shapes) {
    succeeded(checkpoint.add(name, has_data ? counted(shape) : LazyTensor{shape}));
  }
  checkpoint.files["config.json"] = Blob::holding(config);
  return checkpoint;
}

constexpr decoder::Config small_opt{
    .vocabulary = 5, .positions = 3, .layers = 2, .width = 64, .hidden = 8, .gelu = false};
const std::string two_heads = R"({"num_attention_heads": 2})";

TEST_CASE("decoder: OPT's published shapes give the well-known tables, with or without a prefix and a config") {
  const auto check = [](const Checkpoint& checkpoint, const WeightTable& table) {
    const Plan plan = succeeded(make_plan(checkpoint));
    succeeded(compare_tables(detail::directory_of(plan).table(), table));
    CHECK(detail::directory_of(plan).table().setting("always_starts", 0) == 1);
  };
  check(decoder_checkpoint(opt_shapes(decoder::opt_125m), R"({"model_type": "opt", "num_attention_heads": 12})", false),
        decoder::table<decoder::opt_125m>);
  check(decoder_checkpoint(opt_shapes(decoder::opt_350m, ""), "", false), decoder::table<decoder::opt_350m>);
}

TEST_CASE("decoder: the embedding, the head or both may be there, but they must agree") {
  Shapes shapes = opt_shapes(small_opt);
  Checkpoint untied = decoder_checkpoint(shapes, two_heads);
  succeeded(untied.add("lm_head.weight", filled({5, 64}, 1)));
  CHECK_THAT(refusal(make_plan(untied)), ContainsSubstring("only tied heads"));

  const int kind = GENERATE(0, 1, 2);
  if (kind != 0) shapes["lm_head.weight"] = {5, 64};
  if (kind == 2) shapes.erase("model.decoder.embed_tokens.weight");
  const Plan plan = succeeded(make_plan(decoder_checkpoint(shapes, two_heads)));
  CHECK(planned(plan, "embedding.weight").read() == counting(320));
  CHECK(planned(plan, "positions.weight").read().front() == 128);
  const float restored = planned(plan, "head.weight").read()[67] * planned(plan, "head.deviation").read()[3] +
                         planned(plan, "head.mean").read()[3];
  CHECK(std::abs(restored - 67) < 1e-4);
  CHECK(planned(plan, "head.mean").read()[3] == 131);
}

TEST_CASE("decoder: GPT-2's matrices are turned and split, and its stored masks ignored") {
  const std::string prefix = GENERATE("", "transformer.");
  Shapes shapes{
      {prefix + "wte.weight", {5, 2}}, {prefix + "wpe.weight", {3, 2}}, {prefix + "h.0.attn.bias", {1, 1, 3, 3}}};
  for (const auto& [layer, shape] : Shapes{{"ln_f", {2}},
                                           {"h.0.ln_1", {2}},
                                           {"h.0.ln_2", {2}},
                                           {"h.0.attn.c_attn", {2, 6}},
                                           {"h.0.attn.c_proj", {2, 2}},
                                           {"h.0.mlp.c_fc", {2, 3}},
                                           {"h.0.mlp.c_proj", {3, 2}}}) {
    shapes[join(prefix, layer, ".weight")] = shape;
    shapes[join(prefix, layer, ".bias")] = {shape[shape.rank - 1]};
  }
  const Plan plan = succeeded(make_plan(decoder_checkpoint(shapes), {.flags = {{"--heads", "1"}}}));
  CHECK(planned(plan, "blocks.0.key.weight").read() == Values{2, 8, 3, 9});
  CHECK(planned(plan, "blocks.0.value.bias").read() == Values{4, 5});
  CHECK(planned(plan, "blocks.0.expand.weight").read() == Values{0, 3, 1, 4, 2, 5});
  CHECK(succeeded(make_plan(decoder_checkpoint(shapes, R"({"model_type": "gpt_bigcode"})"))).model != "decoder");
}

TEST_CASE("decoder: what would run wrongly is refused with the cause") {
  Shapes shapes = opt_shapes(small_opt);
  const auto with = [&](const std::string& member) {
    return refusal(make_plan(decoder_checkpoint(shapes, join(R"({"num_attention_heads": 2, )", member, "}"))));
  };
  CHECK_THAT(with(R"("enable_bias": false)"), ContainsSubstring("enable_bias"));
  CHECK_THAT(with(R"("activation_function": "gelu")"), ContainsSubstring("the activation \"gelu\""));
  CHECK_THAT(with(R"("num_hidden_layers": 3)"), ContainsSubstring("weights for 2"));
  CHECK_THAT(with(R"("layer_norm_epsilon": "x")"), ContainsSubstring("layer_norm_epsilon"));
  CHECK_THAT(refusal(make_plan(decoder_checkpoint(shapes))), ContainsSubstring("--heads"));
  CHECK_THAT(refusal(make_plan(decoder_checkpoint(shapes), {.flags = {{"--heads", GENERATE("0", "3")}}})),
             ContainsSubstring("equal heads"));
  shapes["model.decoder.layers.1.fc2.weight"] = {8, 64};
  CHECK_THAT(with(R"("a": 0)"), ContainsSubstring("blocks.1.project.weight is [8, 64], but should be [64, 8]"));
  shapes.erase("model.decoder.layers.1.fc1.bias");
  CHECK_THAT(with(R"("a": 0)"), ContainsSubstring("lacks the tensor decoder.layers.1.fc1.bias"));
}

TEST_CASE("decoder: an IR gives the same weights wherever its constants lie, and needs all of its .bin") {
  const std::string xml = read_bytes(test::shared("data/opt-tiny/openvino_model.xml"));
  const std::string bin = read_bytes(test::shared("data/opt-tiny/openvino_model.bin"));
  const size_t shift = GENERATE(1, 5);
  std::string moved;
  size_t done = 0;
  for (size_t at = 0; (at = xml.find("offset=\"", done)) != std::string::npos; done = xml.find('"', at)) {
    at += std::string_view("offset=\"").size();
    moved += join(xml.substr(done, at - done), std::stoull(xml.substr(at, 20)) + shift);
  }
  const TemporaryFolder folder;
  const Path path = folder.write("net.xml", moved + xml.substr(done));
  CHECK_FALSE(succeeded(make_plan(opened(path))).has_data());
  folder.write("net.bin", bin);
  CHECK_THAT(refusal(open_checkpoint(path)), ContainsSubstring("cut short"));
  folder.write("net.bin", std::string(shift, '?') + bin);
  const Plan plan = succeeded(make_plan(opened(path)));
  const Plan original = succeeded(make_plan(opened(test::shared("data/opt-tiny"))));
  CHECK(plan.is_in_place());
  CHECK(std::ranges::all_of(original.tensors, [&](const PlannedTensor& tensor) {
    return planned(plan, tensor.name).read() == tensor.values.read();
  }));
}

}  // namespace
}  // namespace ingot::import
