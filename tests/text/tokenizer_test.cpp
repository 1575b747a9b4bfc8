#include <map>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include <ingot/import/byte_level_bpe.hpp>
#include <ingot/text/detokenizer.hpp>

#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/random.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Files = std::map<std::string, std::string>;
using Ids = std::vector<TokenId>;

Result<import::Plan> plan_of(const Files& files, size_t vocabulary = 60000) {
  import::Checkpoint checkpoint("test");
  for (const auto& [name, text] : files) checkpoint.files[name] = import::Blob::holding(text);
  import::Plan plan;
  INGOT_CHECK(plan_byte_level_bpe(checkpoint, vocabulary, plan));
  return plan;
}

/// The imported assets, back to back and so unaligned.
struct ImportedTokenizer {
  explicit ImportedTokenizer(const Files& files) : plan(*plan_of(files)) {}

  Weights lay_out() {
    Directory directory;
    for (const auto& [name, blob] : plan.assets) {
      directory.assets.push_back({.name = name, .size = blob.size(), .offset = bytes.size()});
      bytes += blob.text();
    }
    return Weights({directory, std::as_bytes(std::span(bytes))});
  }

  import::Plan plan;
  std::string bytes;
  Weights weights = lay_out();
  Tokenizer tokenizer{weights};
};

/// Each byte is its own id; the `extra` tokens follow from 256.
std::string vocabulary_with(const std::vector<std::string>& extra) {
  std::string json;
  for (const auto& [character, byte] : import::bpe::spelled_bytes()) {
    json += fmt::format(R"(,"\u{:04x}":{})", static_cast<unsigned>(character), static_cast<unsigned char>(byte));
  }
  for (size_t index = 0; index < extra.size(); ++index) json += join(",\"", extra[index], "\":", 256 + index);
  return join("{", json.substr(1), "}");
}

Files small_files() {
  return {{"vocab.json", vocabulary_with({"aa", "##", "aaaa", "Ġb", "ab", "</s>"})},
          {"merges.txt", "#version: 0.2\na a\n# #\naa aa\nĠ b\na b\n"},
          {"special_tokens_map.json", R"({"eos_token": {"content": "</s>"}})"},
          {"added_tokens.json", R"({"</s>!": 262})"}};
}

}  // namespace

TEST_CASE("merges apply by rank, leftmost first, within words and around special tokens") {
  Files files = small_files();
  if (GENERATE(false, true)) files["merges.txt"] = "\xEF\xBB\xBF#version: 0.2\ra a\r\n# #\r\naa aa\r\nĠ b\r\na b";
  const ImportedTokenizer imported(files);
  const Tokenizer& tokenizer = imported.tokenizer;
  CHECK(tokenizer.encode("")->empty());
  CHECK(*tokenizer.encode("aaaaaab") == Ids{258, 256, 'b'});
  CHECK(*tokenizer.encode("aaab###") == Ids{256, 260, 257, '#'});
  CHECK(*tokenizer.encode("a  b") == Ids{'a', ' ', 259});
  CHECK(*tokenizer.encode("a</s>a</s>!</s") == Ids{'a', 261, 'a', 262, '<', '/', 's'});
  CHECK(*tokenizer.encode(std::string(400'000, 'a')) == Ids(100'000, 258));
}

TEST_CASE("invalid UTF-8 is refused with its place") {
  const ImportedTokenizer imported(small_files());
  for (const char* bad :
       {"\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF0\x9F\x98", "\xE9 "}) {
    CHECK_THAT(imported.tokenizer.encode(join("é", bad)).error().message,
               ContainsSubstring("not valid UTF-8 at byte 2"));
  }
  CHECK(imported.tokenizer.encode("\xED\x9F\xBF\xF4\x8F\xBF\xBF\xE0\xA0\x80"));
}

TEST_CASE("streaming never splits a character, never allocates, and passes over ids that the tokenizer lacks") {
  const ImportedTokenizer imported(small_files());
  Detokenizer detokenizer(imported.tokenizer);
  for (const TokenId token : {0xF0, 0x9F, 50271, 0x98}) CHECK(detokenizer.push(token).empty());
  CHECK(detokenizer.push(0x80) == "😀");
  CHECK(detokenizer.decode(Ids{0xF0, 0x9F, 'a', 0x80, 0xED, 0xA0, 261, 0xE2, 0x82}) ==
        "\uFFFDa\uFFFD\uFFFD\uFFFD</s>\uFFFD");
  Random random;
  bool all_valid = true;
  const size_t allocations = allocations_in([&] {
    for (size_t count = 0; count < 20'000; ++count) {
      const std::string_view text = detokenizer.push(static_cast<TokenId>(random.between(120, 270)));
      all_valid = all_valid && valid_utf8_size(text) == text.size();
    }
  });
  CHECK(allocations == 0);
  CHECK(all_valid);
}

TEST_CASE("a tokenizer that is damaged or of another kind is refused with the cause") {
  const auto refusal = [](const std::string& name, const std::string& text) {
    Files files = small_files();
    files[name] = text;
    return plan_of(files).error().message;
  };
  CHECK_THAT(refusal("merges.txt", ""), ContainsSubstring("merges.txt: it is missing"));
  CHECK_THAT(refusal("merges.txt", "a b c"), ContainsSubstring("not two tokens"));
  CHECK_THAT(refusal("merges.txt", "x y"), ContainsSubstring("the vocabulary lacks"));
  CHECK_THAT(refusal("vocab.json", R"({"a": 0})"), ContainsSubstring("only 1 of the 256"));
  CHECK_THAT(refusal("vocab.json", R"({"a": "0"})"), ContainsSubstring("not a whole number"));
  CHECK_THAT(refusal("vocab.json", "[]"), ContainsSubstring("does not map"));
  CHECK_THAT(refusal("tokenizer.json", R"({"model": {"type": "WordPiece"}})"), ContainsSubstring("only GPT-2's"));
  CHECK_THAT(refusal("tokenizer_config.json", R"({"add_prefix_space": true})"), ContainsSubstring("add_prefix_space"));
  CHECK_THAT(plan_of(small_files(), 262).error().message, ContainsSubstring("the model has only 262"));
  CHECK_THAT(ImportedTokenizer({}).tokenizer.encode("a").error().message, ContainsSubstring("without a tokenizer"));
}

TEST_CASE("GPT-2's tokenizer gives the ids of the tokenizers library, from either kind of file") {
  Files files;
  using Names = std::vector<std::string>;
  for (const std::string& name : GENERATE(Names{"tokenizer.json"}, Names{"vocab.json", "merges.txt"})) {
    files[name] = read_bytes(fixture("gpt2_tokenizer") / name);
  }
  const ImportedTokenizer imported(files);
  Detokenizer detokenizer(imported.tokenizer);
  const std::map<std::string, Ids> known{{"Hello world<|endoftext|>", {15496, 995, 50256}},
                                         {" Hello  world\n\n", {18435, 220, 995, 628}},
                                         {"a\n\nb", {64, 198, 198, 65}},
                                         {"naïve 😀", {2616, 38776, 30325, 222}},
                                         {"I'll pay 12345 DON'T", {40, 1183, 1414, 17031, 2231, 23917, 6, 51}}};
  for (const auto& [text, ids] : known) {
    CHECK(*imported.tokenizer.encode(text) == ids);
    CHECK(detokenizer.decode(ids) == text);
  }
}

}  // namespace ingot::test
