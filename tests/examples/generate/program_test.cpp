#include "support/program.hpp"

#include <cmath>
#include <string>
#include <vector>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <ingot/import/formats/npy.hpp>

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;
using nlohmann::json;

Outcome run_generate(const std::string& model, std::vector<Path> arguments, std::string_view input = {}) {
  arguments.insert(arguments.end(), {"-m", fixture(join("generate_", model, ".ingot"))});
  return run_program("ingot-generate", arguments, input);
}

json result_of(const std::string& model, std::vector<Path> arguments, std::string_view input = {}) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_generate(model, arguments, input);
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return json::parse(outcome.output);
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- != 0) all += text;
  return all;
}

std::vector<double> log_softmax(std::span<const float> logits) {
  double sum = 0;
  for (const double logit : logits) sum += std::exp(logit);
  std::vector<double> result(logits.begin(), logits.end());
  for (double& value : result) value -= std::log(sum);
  return result;
}

TEST_CASE("GPT-2 continues a text as transformers does") {
  for (const char* model : {"gpt2_f32", "gpt2"}) {
    const Outcome outcome = run_generate(model, {"The capital of France is", "--max-tokens", "12", "--threads", "1"});
    CHECK(outcome.output == " the capital of the French Republic, and the capital of the\n");
    CHECK_THAT(outcome.errors, Matches("5 prompt tokens at .* 12 new at .* \\(\\w+, 1 thread\\)\n"));
  }
}

TEST_CASE("int8 keeps GPT-2's divergence from f32 under 0.005") {
  const TemporaryFolder folder;
  const auto logits_of = [&](const std::string& model) {
    result_of(model, {"-", "--max-tokens", "0", "--logits", folder / "logits.npy"},
              read_bytes("tests/examples/generate/passage.txt"));
    return *import::read_npy(folder / "logits.npy");
  };
  const auto [shape, exact] = logits_of("gpt2_f32");
  const std::vector<float> narrow = logits_of("gpt2").values;
  REQUIRE((shape[0] > 250 && shape[1] == 50257 && narrow.size() == exact.size()));
  double divergence = 0;
  for (size_t at = 0; at < exact.size(); at += shape[1]) {
    const std::vector<double> want = log_softmax(std::span(exact).subspan(at, shape[1]));
    const std::vector<double> got = log_softmax(std::span(narrow).subspan(at, shape[1]));
    for (size_t id = 0; id < want.size(); ++id) divergence += std::exp(want[id]) * (want[id] - got[id]);
  }
  CHECK(divergence > 0);
  CHECK(divergence / static_cast<double>(shape[0]) < 0.005);
}

TEST_CASE("an empty prompt starts a new text, a byte order mark is dropped, and invalid UTF-8 is an error") {
  fixture("generate_gpt2.ingot");
  CHECK(result_of("gpt2", {"", "--max-tokens", "2"})["prompt_ids"] == json{50256});
  CHECK(result_of("gpt2", {"-", "--max-tokens", "0"}, "\xEF\xBB\xBFHello world")["prompt_ids"] == json{15496, 995});
  const Outcome outcome = run_generate("gpt2", {"caf\xE9"});
  CHECK((outcome.status == 1 && outcome.output.empty()));
  CHECK_THAT(outcome.errors, ContainsSubstring("not valid UTF-8 at byte 3"));
}

TEST_CASE("the end of the context is reported, and a longer prompt refused") {
  const Outcome full = run_generate("tiny", {"--ids", "-", "--json"}, repeated("7 ", 2046));
  CHECK(json::parse(full.output)["finish"] == "context_full");
  CHECK(json::parse(full.output)["tokens"].size() == 3);
  CHECK_THAT(full.errors, ContainsSubstring("context is full"));

  const TemporaryFolder folder;
  const Outcome beyond = run_generate("tiny", {"--ids", "-", "--logits", folder / "out.npy"}, repeated("7 ", 2049));
  CHECK((beyond.status == 1 && beyond.output.empty() && std::filesystem::is_empty(folder.path())));
  CHECK_THAT(beyond.errors, ContainsSubstring("2049 tokens, but the model's context is 2048"));
}

TEST_CASE("flags choose the sampling and the stop tokens") {
  const auto tokens = [](std::vector<Path> arguments) {
    arguments.insert(arguments.end(), {"--ids", "2,50271", "--max-tokens", "6"});
    return result_of("tiny", arguments)["tokens"];
  };
  const json drawn = tokens({"--seed", "5"});
  CHECK(drawn == tokens({"--seed", "5", "--temperature", "1"}));
  CHECK(drawn != tokens({"--seed", "6"}));
  CHECK(tokens({"--top-k", "1"}) == tokens({}));
  CHECK(tokens({"--top-p", "0"}) == tokens({"--seed", "5", "--temperature", "0"}));
  CHECK(tokens({"--seed", "5", "--stop", join("1,", drawn[1].get<int>())}) == json{drawn[0], drawn[1]});
  CHECK_THAT(run_generate("tiny", {"--ids", "2", "--max-tokens", "3"}).output, Matches("\\d+ \\d+ \\d+\n"));
}

TEST_CASE("bad ids and settings get one line that names the cause") {
  fixture("generate_tiny.ingot");
  const auto refusal = [](const std::vector<Path>& arguments) {
    const Outcome outcome = run_generate("tiny", arguments);
    CHECK((outcome.status == 1 && outcome.output.empty()));
    return outcome.errors;
  };
  CHECK_THAT(refusal({"Hello"}), ContainsSubstring("use --ids"));
  CHECK_THAT(refusal({"--ids", ""}), ContainsSubstring("no ids"));
  CHECK_THAT(refusal({"--ids", "2,x"}), ContainsSubstring("'x' is not a whole number"));
  CHECK_THAT(refusal({"--ids", "50272"}), ContainsSubstring("the token 50272"));
  CHECK_THAT(refusal({"--ids", "4294967296"}), ContainsSubstring("too large"));
  CHECK_THAT(refusal({"--ids", "2", "--temperature", "nan"}), ContainsSubstring("temperature"));
  CHECK_THAT(refusal({"--ids", "2", "--max-tokens", "-1"}), ContainsSubstring("--max-tokens"));
}

}  // namespace
TEST_CASE("the flag --progress counts the prompt and the new tokens") {
  const Outcome outcome = run_generate("tiny", {"--ids", "2,5", "--max-tokens", "2", "--ignore-end", "--progress"});
  CHECK_THAT(outcome.errors, Catch::Matchers::StartsWith("0%\n75%\n100%\n"));
}

}  // namespace ingot::test
