#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <utf8proc.h>

#include <ingot/import/plan.hpp>
#include <ingot/text/tokenizer.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace bpe {

/// A tokenizer as its files have it: each byte is spelled as one printable character.
struct Description {
  Json vocabulary;
  std::vector<std::pair<std::string, std::string>> merges{};
  std::map<std::string, std::uint64_t> special_tokens{};  ///< These are spelled plainly.
};

/// The byte that each character of that spelling stands for.
inline std::map<char32_t, char> spelled_bytes() {
  std::map<char32_t, char> bytes;
  char32_t stand_in = 256;
  for (char32_t byte = 0; byte < 256; ++byte) {
    const bool printable = (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
    bytes[printable ? byte : stand_in++] = static_cast<char>(byte);
  }
  return bytes;
}

/// A token that is not spelled this way stands for its own text.
inline std::string bytes_of(std::string_view token) {
  static const std::map<char32_t, char> spelling = spelled_bytes();
  std::string bytes;
  for (std::string_view rest = token; !rest.empty(); rest.remove_prefix(first_character(rest).size)) {
    const auto found = spelling.find(first_character(rest).code_point);
    if (found == spelling.end()) return std::string(token);
    bytes += found->second;
  }
  return bytes;
}

inline CharacterClass class_of(std::int32_t code_point) {
  const char category = utf8proc_category_string(code_point)[0];
  if (category == 'Z' || (code_point >= '\t' && code_point <= '\r') || code_point == 0x85) return CharacterClass::space;
  if (category == 'L') return CharacterClass::letter;
  return category == 'N' ? CharacterClass::number : CharacterClass::other;
}

inline std::vector<CharacterRun> character_runs() {
  constexpr std::int32_t last_code_point = 0x10ffff;
  std::vector<CharacterRun> runs;
  for (std::int32_t code_point = 0; code_point <= last_code_point; ++code_point) {
    const auto kind = static_cast<std::uint32_t>(class_of(code_point));
    if (runs.empty() || runs.back().kind != kind) runs.push_back({static_cast<std::uint32_t>(code_point), kind});
  }
  return runs;
}

inline Result<> add_merge(std::string_view line, Description& description) {
  const std::vector<std::string_view> parts = split(trimmed(line), " ");
  if (parts.size() != 2) return fail("the merge ", quote(line), " is not two tokens");
  description.merges.emplace_back(parts[0], parts[1]);
  return {};
}

inline Result<> add_special_token(const Json& token, std::uint64_t id, Description& description) {
  const std::string_view text = text_of(member(token, "content"));
  for (const std::string_view option : {"lstrip", "rstrip", "single_word"}) {
    if (member(token, option) == true) return fail(option, " on the token ", quote(text), " is not supported");
  }
  description.special_tokens[std::string(text)] = id;
  return {};
}

inline Result<Description> read_tokenizer_json(const Json& tokenizer) {
  const Json& model = member(tokenizer, "model");
  const Json& splitter = member(tokenizer, "pre_tokenizer");
  if (!member(tokenizer, "normalizer").is_null() || member(splitter, "type") != "ByteLevel" ||
      member(splitter, "add_prefix_space") == true || member(splitter, "use_regex") == false ||
      member(model, "ignore_merges") == true || !member(model, "merges").is_array()) {
    return fail("only GPT-2's byte-level BPE is supported, with no normaliser and no added space");
  }
  Description description{member(model, "vocab")};
  for (const Json& merge : member(model, "merges")) {
    const bool is_pair = merge.is_array() && merge.size() == 2;
    INGOT_CHECK(
        add_merge(is_pair ? join(text_of(merge[0]), " ", text_of(merge[1])) : join(text_of(merge)), description));
  }
  for (const Json& token : member(tokenizer, "added_tokens")) {
    INGOT_TRY(const std::uint64_t id, count_at(token, "id"));
    INGOT_CHECK(add_special_token(token, id, description));
  }
  return description;
}

inline Result<> read_merges_txt(std::string_view text, Description& description) {
  INGOT_CHECK(refuse_utf16(text));
  if (text.empty()) return fail("it is missing beside vocab.json");
  text = without_byte_order_mark(text);
  if (text.starts_with("#version")) text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  for (const std::string_view line : split(text, "\r\n")) {
    if (!line.empty()) INGOT_CHECK(add_merge(line, description));
  }
  return {};
}

/// Without a tokenizer.json, special tokens are spread over three files.
inline Result<> read_special_tokens(const Checkpoint& checkpoint, Description& description) {
  INGOT_TRY(const Json config, checkpoint.json("tokenizer_config.json"));
  INGOT_TRY(const Json roles, checkpoint.json("special_tokens_map.json"));
  INGOT_TRY(const Json added, checkpoint.json("added_tokens.json"));
  if (member(config, "add_prefix_space") == true)
    return fail("tokenizer_config.json: add_prefix_space is not supported");
  const auto add_if_known = [&](std::string_view text) {
    if (const auto id = count_at(description.vocabulary, text)) description.special_tokens[std::string(text)] = *id;
  };
  add_if_known("<|endoftext|>");
  for (const std::string_view role : {"bos_token", "eos_token", "unk_token", "pad_token"}) {
    for (const Json* token : {&member(config, role), &member(roles, role)}) {
      add_if_known(text_of(token->is_object() ? member(*token, "content") : *token));
    }
  }
  for (const auto& [text, id] : added.items()) {
    INGOT_TRY(description.special_tokens[text], about("added_tokens.json", count_at(added, text)));
  }
  for (const auto& [number, token] : member(config, "added_tokens_decoder").items()) {
    INGOT_TRY(const std::uint64_t id, about("tokenizer_config.json", parse_count(number)));
    INGOT_CHECK(about("tokenizer_config.json", add_special_token(token, id, description)));
  }
  return {};
}

/// Its vocabulary is null if the checkpoint has no tokenizer.
inline Result<Description> read_description(const Checkpoint& checkpoint) {
  INGOT_TRY(const Json tokenizer, checkpoint.json("tokenizer.json"));
  if (!tokenizer.is_null()) return about("tokenizer.json", read_tokenizer_json(tokenizer));
  Description description;
  INGOT_TRY(description.vocabulary, checkpoint.json("vocab.json"));
  if (description.vocabulary.is_null()) return description;
  INGOT_TRY(const Blob merges, checkpoint.file("merges.txt"));
  INGOT_CHECK(about("merges.txt", read_merges_txt(merges.text(), description)));
  INGOT_CHECK(read_special_tokens(checkpoint, description));
  return description;
}

inline Result<std::vector<std::string>> pieces_of(const Description& description, size_t vocabulary) {
  std::vector<std::string> pieces;
  const auto place = [&](std::uint64_t id, std::string bytes) -> Result<> {
    if (id >= vocabulary) return fail("it has the id ", id, ", but the model has only ", vocabulary, " tokens");
    if (id >= pieces.size()) pieces.resize(id + 1);
    pieces[id] = std::move(bytes);
    return {};
  };
  for (const auto& [token, number] : description.vocabulary.items()) {
    if (!number.is_number_unsigned()) return fail("the id of ", quote(token), " is not a whole number");
    INGOT_CHECK(place(number.get<std::uint64_t>(), bytes_of(token)));
  }
  for (const auto& [text, id] : description.special_tokens) INGOT_CHECK(place(id, text));
  return pieces;
}

inline Result<std::vector<TokenId>> byte_tokens_of(const Description& description) {
  std::map<unsigned char, TokenId> found;
  for (const auto& [token, id] : description.vocabulary.items()) {
    const std::string bytes = bytes_of(token);
    if (bytes.size() == 1 && !description.special_tokens.contains(token)) found[bytes[0]] = id.get<TokenId>();
  }
  if (found.size() != Tokenizer::byte_values) return fail("it has tokens for only ", found.size(), " of the 256 bytes");
  std::vector<TokenId> tokens;
  tokens.reserve(found.size());
  for (const auto& [byte, token] : found) tokens.push_back(token);
  return tokens;
}

inline Result<std::vector<Merge>> merges_of(const Description& description) {
  std::vector<Merge> merges;
  for (const auto& [left, right] : description.merges) {
    const std::array ids{&member(description.vocabulary, left), &member(description.vocabulary, right),
                         &member(description.vocabulary, left + right)};
    if (std::ranges::any_of(ids, &Json::is_null)) {
      return fail("the merge ", quote(join(left, " ", right)), " needs a token that the vocabulary lacks");
    }
    merges.push_back({ids[0]->get<TokenId>(), ids[1]->get<TokenId>(), static_cast<std::uint32_t>(merges.size()),
                      ids[2]->get<TokenId>()});
  }
  std::ranges::stable_sort(merges, {}, &Merge::pair);
  return merges;
}

inline Result<> add_assets(const Description& description, size_t vocabulary, Plan& plan) {
  INGOT_TRY(const auto pieces, pieces_of(description, vocabulary));
  INGOT_TRY(auto byte_tokens, byte_tokens_of(description));
  INGOT_TRY(auto merges, merges_of(description));
  std::vector<TokenId> special_tokens;
  special_tokens.reserve(description.special_tokens.size());
  for (const auto& [text, id] : description.special_tokens) special_tokens.push_back(static_cast<TokenId>(id));
  plan.add_strings(join(Tokenizer::pieces_asset), pieces);
  plan.assets[join(Tokenizer::byte_tokens_asset)] = Blob::holding(std::move(byte_tokens));
  plan.assets[join(Tokenizer::special_tokens_asset)] = Blob::holding(std::move(special_tokens));
  plan.assets[join(Tokenizer::merges_asset)] = Blob::holding(std::move(merges));
  plan.assets[join(Tokenizer::character_runs_asset)] = Blob::holding(character_runs());
  return {};
}

}  // namespace bpe

/// Adds the assets of a `Tokenizer`, from tokenizer.json or else from vocab.json and merges.txt.
inline Result<> plan_byte_level_bpe(const Checkpoint& checkpoint, size_t vocabulary, Plan& plan) {
  INGOT_TRY(const bpe::Description description, bpe::read_description(checkpoint));
  if (description.vocabulary.is_object()) return about("the tokenizer", bpe::add_assets(description, vocabulary, plan));
  if (!description.vocabulary.is_null()) return fail("the tokenizer's vocabulary does not map tokens to ids");
  plan.notes.emplace_back("there is no tokenizer.json or vocab.json beside the weights, so the model takes ids only");
  return {};
}

}  // namespace ingot::inline INGOT_ABI::import
