#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include <ingot/import/formats/npy.hpp>
#include <ingot/models/decoder.hpp>
#include <ingot/models/generator.hpp>
#include <ingot/text/detokenizer.hpp>

#include "program.hpp"

#ifdef CHECKPOINT_FILE
#include "checkpoint.hpp"
#endif

namespace {

using ingot::Finish;
using ingot::Result;
using ingot::TokenId;
using Tokens = std::vector<TokenId>;

template <ingot::decoder::Config Config>
using Known = ingot::Decoder<ingot::decoder::table<Config>>;

struct Options {
  std::string prompt;
  bool ids = false;
  ingot::GenerationOptions generation;
  Tokens stop_tokens;
  ingot::Path logits;
};

Result<std::string> read_prompt(const std::string& argument) {
  if (argument != "-") return argument;
  constexpr std::size_t limit = 1 << 22;
  std::string text;
  for (char byte = 0; text.size() <= limit && std::cin.get(byte);) text += byte;
  if (text.size() > limit) return ingot::fail("the prompt has over ", limit, " bytes");
  INGOT_CHECK(ingot::import::refuse_utf16(text));
  return std::string(ingot::import::without_byte_order_mark(text));
}

Result<Tokens> parse_ids(std::string_view text) {
  Tokens tokens;
  for (const std::string_view word : ingot::import::split(text, ", \t\r\n")) {
    if (word.empty()) continue;
    INGOT_TRY(const std::uint64_t id, ingot::import::parse_count(word));
    if (id > std::numeric_limits<TokenId>::max()) return ingot::fail(id, " is too large for a token");
    tokens.push_back(static_cast<TokenId>(id));
  }
  return tokens;
}

/// Prints tokens as they come, and keeps them for --json. Without a tokenizer it prints their ids.
class Printer {
 public:
  Printer(example::Program& program, const ingot::Tokenizer& tokenizer)
      : program_(program), detokenizer_(tokenizer), has_text_(tokenizer.size() != 0) {}

  void operator()(const ingot::GeneratedToken& token) { waiting_ = token; }

  [[nodiscard]] bool has_begun() const { return !tokens_.empty(); }

  /// Apart from receiving, so that a slow terminal is not counted as the model's time.
  void flush() {
    if (!waiting_) return;
    const ingot::GeneratedToken token = *std::exchange(waiting_, std::nullopt);
    if (!has_text_) program_.print(fmt::format("{}{}", tokens_.empty() ? "" : " ", token.id));
    if (token.finish != Finish::stop_token) print(detokenizer_.push(token.id));
    tokens_.push_back(token.id);
    log_probabilities_.push_back(token.log_probability);
  }

  void finish(std::string_view input, const Tokens& prompt, Finish cause, double prompt_seconds, double later_seconds) {
    constexpr std::array causes{"", "stop_token", "max_tokens", "context_full", "cancelled"};
    print(detokenizer_.finish());
    program_.print("\n");
    program_.report(input, prompt_seconds + later_seconds,
                    {{"text", text_},
                     {"tokens", tokens_},
                     {"log_probabilities", log_probabilities_},
                     {"finish", causes[static_cast<std::size_t>(cause)]},
                     {"prompt_ids", prompt},
                     {"prompt_tokens", prompt.size()},
                     {"prompt_seconds", prompt_seconds}});
    std::string speed = fmt::format("{} prompt tokens at {:.0f} a second, {} new", prompt.size(),
                                    static_cast<double>(prompt.size()) / prompt_seconds, tokens_.size());
    // The first new token comes with the prompt.
    if (tokens_.size() > 1)
      speed += fmt::format(" at {:.1f} a second", static_cast<double>(tokens_.size() - 1) / later_seconds);
    program_.close(cause == Finish::cache_full ? speed + "; stopped because the model's context is full" : speed);
  }

 private:
  void print(std::string_view text) {
    text_ += text;
    program_.print(text);
  }

  example::Program& program_;
  ingot::Detokenizer detokenizer_;
  bool has_text_;
  std::optional<ingot::GeneratedToken> waiting_;
  std::string text_;
  Tokens tokens_;
  std::vector<float> log_probabilities_;
};

template <class Model>
Result<> save_logits(ingot::Generator<Model>& generator, typename Model::Cache& cache, const Tokens& prompt,
                     const ingot::Path& path) {
  std::vector<float> logits;
  const typename Model::Feed feed{&cache, prompt, prompt.size()};
  INGOT_CHECK(generator.read({&feed, 1}, [&](const auto& output) {
    logits.insert(logits.end(), output.logits.begin(), output.logits.end());
  }));
  cache.truncate(0);
  return ingot::import::write_npy(path, {prompt.size(), Model::vocabulary}, logits);
}

template <class Model>
Result<> generate(example::Program& program, const Options& options, const Model& model, ingot::Executor executor) {
  if (!options.ids && model.tokenizer().size() == 0)
    return ingot::fail("the weights came without a tokenizer; use --ids");
  INGOT_CHECK(options.generation.sampling.check());
  INGOT_TRY(const std::string text, read_prompt(options.prompt));
  INGOT_CHECK(program.progress(0));
  INGOT_TRY(const Tokens prompt, ingot::about("the prompt", options.ids ? parse_ids(text) : model.prompt(text)));
  if (prompt.empty()) return ingot::fail("the prompt has no ids");

  ingot::Generator generator(model, {.executor = executor});
  typename Model::Cache cache(prompt.size() + std::min(options.generation.max_tokens, Model::config.positions));
  if (!options.logits.empty()) INGOT_CHECK(save_logits(generator, cache, prompt, options.logits));

  ingot::Continuation continuation(cache, prompt, options.generation);
  Printer printer(program, model.tokenizer());
  std::array<double, 2> seconds{};
  auto start = std::chrono::steady_clock::now();
  const auto watch = [&](ingot::Progress progress) {
    const std::chrono::duration<double> pass = std::chrono::steady_clock::now() - start;
    seconds[printer.has_begun() ? 1 : 0] += pass.count();
    printer.flush();
    const bool wanted = program.progress(progress) && std::cout;
    start = std::chrono::steady_clock::now();
    return wanted;
  };
  INGOT_CHECK(generator.generate({&continuation, 1}, printer, watch));
  if (example::interrupted && !printer.has_begun()) return ingot::fail("cancelled");
  printer.finish(text, prompt, continuation.finish(), seconds[0], seconds[1]);
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  example::Program program("generate", "Continues a text, by GPT-2 or OPT.",
                           "-m gpt2.ingot \"Once upon a time\" --temperature 0.8 --top-k 40");
  Options options;
  ingot::GenerationOptions& generation = options.generation;
  CLI::App& flags = program.flags();
  flags.add_option("PROMPT", options.prompt, "UTF-8 text; - reads standard input")->required();
  flags.add_flag("--ids", options.ids, "PROMPT is a list of token ids, such as 2,100,7");
  flags.add_option("--max-tokens", generation.max_tokens, "The most new tokens")
      ->capture_default_str()
      ->check(CLI::NonNegativeNumber);
  const CLI::Option* temperature = flags.add_option("--temperature", generation.sampling.temperature,
                                                    "0 is greedy, and the default; with one of the next three, 1 is");
  const std::array random_flags{
      flags.add_option("--top-k", generation.sampling.top_k, "Draw from the K likeliest tokens")
          ->check(CLI::NonNegativeNumber),
      flags.add_option("--top-p", generation.sampling.top_p, "Draw from the fewest that have this probability"),
      flags.add_option("--seed", generation.seed, "The same seed draws the same text; the default is 0")};
  flags.add_option("--stop", options.stop_tokens, "Also stop at these token ids")
      ->delimiter(',')
      ->allow_extra_args(false);
  flags.add_flag("!--ignore-end", generation.stop_at_end_token, "Go on after the model's end-of-text token");
  flags.add_option("--logits", options.logits, "Save the logits, [prompt tokens, vocabulary]")->type_name("OUT.npy");

  const auto work = [&](const auto& model, ingot::Executor executor) {
    if (temperature->empty() && !std::ranges::all_of(random_flags, &CLI::Option::empty))
      generation.sampling.temperature = 1;
    generation.stop_tokens = options.stop_tokens;
    return generate(program, options, model, executor);
  };
#ifdef CHECKPOINT_FILE
  return program.run<ingot::Decoder<checkpoint>>(argc, argv, work);
#else
  using namespace ingot::decoder;
  return program.run<Known<gpt2>, Known<gpt2.in(ingot::Precision::f32)>, Known<distilgpt2>, Known<opt_tiny>,
                     Known<opt_125m>, Known<opt_350m>, Known<opt_1_3b>, Known<opt_2_7b>>(argc, argv, work);
#endif
}
