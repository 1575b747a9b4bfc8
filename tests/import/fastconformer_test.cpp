#include <string>

#include "support.hpp"

namespace ingot::import {
namespace {

/// The stand-in's folder, with one replacement in one of its files.
Result<Plan> plan_of_edited_stand_in(const char* file, std::string_view old, std::string_view replacement,
                                     const Options& options = {}) {
  const TemporaryFolder folder;
  for (const auto& entry : std::filesystem::directory_iterator(test::shared("data/nemotron-standin"))) {
    if (entry.path().filename() == file) {
      folder.write(file, replaced(read_bytes(entry.path()), old, replacement));
    } else {
      std::filesystem::create_symlink(entry.path(), folder / entry.path().filename());
    }
  }
  return make_plan(opened(folder.path()), options);
}

}  // namespace

TEST_CASE("a FastConformer whose files contradict its tensors, or ask for what it lacks, is refused with the cause") {
  const auto [file, old, replacement, cause] = GENERATE(table<const char*, const char*, const char*, const char*>({
      {"config.json", R"("num_mel_bins": 128)", R"("num_mel_bins": 80)",
       "encoder.subsampling.linear.weight is [256, 1632]"},
      {"config.json", R"("hidden_act": "silu")", R"("hidden_act": "gelu")", "encoder_config.hidden_act is"},
      {"config.json", R"("sliding_window": 57)", R"("sliding_window": -1)", "sliding_window is '-1'"},
      {"config.json", R"("blank_token_id": 512)", R"("blank_token_id": 0)", "blank_token_id is '0', but must be 512"},
      {"config.json", R"("default_prompt_id": 101)", R"("default_prompt_id": 128)", "default_prompt is 128"},
      {"config.json", R"("durations": [])", R"("durations": [1, 2])", "durations is"},
      {"config.json", "encoder_config", "other", "needs its config.json"},
      {"processor_config.json", "16000", "8000", "sampling_rate is '8000'"},
      {"tokenizer.json", R"("vocab")", R"("other")", "tokenizer.json has no piece"},
      {"model.safetensors", "layers.2.self_attn.v_proj", "layers.2.self_attn.x_proj",
       "layers.2.self_attn.v_proj.weight"},
  }));
  test::shared("data/nemotron-standin");
  CHECK_THAT(refusal(plan_of_edited_stand_in(file, old, replacement)), ContainsSubstring(cause));
}

TEST_CASE("a FastConformer's flags take only what the checkpoint has") {
  test::shared("data/nemotron-standin");
  CHECK_THAT(refusal(plan_of_edited_stand_in("", "", "", {.flags = {{"--decoder", "ctc"}}})),
             ContainsSubstring("must be transducer or none"));
  const Plan encoder = succeeded(plan_of_edited_stand_in("", "", "", {.flags = {{"--decoder", "none"}}}));
  CHECK(encoder.tensors.back().name == "prompt_projector.linear_2.bias");
}

TEST_CASE("NeMo's convolution padding is understood as a word or as a pair") {
  const auto accepts = [](std::string_view padding, bool streaming) {
    const Json config{{"encoder", {{"conv_context_size", Json::parse(padding)}}}};
    conformer::Stated stated("model_config.yaml", config);
    conformer::expect_nemo_padding(stated, streaming);
    return stated.status().has_value();
  };
  for (const bool streaming : {false, true}) {
    for (const char* causal : {R"("causal")", "[8, 0]"}) CHECK(accepts(causal, streaming) == streaming);
    for (const char* centred : {"null", "[4, 4]"}) CHECK(accepts(centred, streaming) != streaming);
    CHECK_FALSE(accepts("[6, 2]", streaming));
  }
}

TEST_CASE("balancing changes no product, and evens out the sizes of its two sides") {
  const auto tensor = [](const Shape& shape, const Values& values) { return derive(shape, [=] { return values; }); };
  const NormAndLayer pair = balanced({.norm = {tensor({3}, {100, -0.25F, 0}), tensor({3}, {1, 2, 3})},
                                      .layer = {tensor({1, 3}, {0.01F, 16, 0}), tensor({1}, {5})}});
  const Values gains = pair.norm.weight.read();
  const Values weights = pair.layer.weight.read();
  CHECK(std::abs(gains[0] - 1) + std::abs(weights[0] - 1) + std::abs(gains[1] + 2) + std::abs(weights[1] - 2) < 1e-3);
  CHECK(gains[2] * weights[2] == 0);
  CHECK(pair.norm.bias.read() == Values(3));
  CHECK(pair.layer.bias.read() == Values{37.01F});
}

}  // namespace ingot::import
