#pragma once

#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>
#include <ingot/import/formats/protobuf.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// A BPE model maps pieces to ids; a unigram model lists pairs of a piece and its score.
inline std::vector<std::string> pieces_of_tokenizer(const Json& tokenizer, size_t count) {
  std::vector<std::string> pieces(count);
  const auto put = [&](const Json& id, std::string_view piece) {
    if (id.is_number_unsigned() && id.get<std::uint64_t>() < count) pieces[id.get<size_t>()] = piece;
  };
  const Json& vocabulary = member(tokenizer, "model", "vocab");
  size_t index = 0;
  for (const auto& [key, value] : vocabulary.items()) {
    if (vocabulary.is_object()) put(value, key);
    if (value.is_array() && !value.empty()) put(index++, text_of(value[0]));
  }
  for (const Json& added : member(tokenizer, "added_tokens"))
    put(member(added, "id"), text_of(member(added, "content")));
  return pieces;
}

inline Result<std::vector<std::string>> pieces_of_model(std::string_view bytes, size_t count) {
  constexpr std::uint32_t pieces_field = 1;
  constexpr std::uint32_t text_field = 1;
  INGOT_TRY(const Message model, Message::parse(bytes));
  std::vector<std::string> pieces;
  for (const std::string_view encoded : model.all(pieces_field)) {
    INGOT_TRY(const Message piece, Message::parse(encoded));
    pieces.emplace_back(piece.last(text_field));
  }
  if (pieces.size() != count) return fail("it has ", pieces.size(), " pieces, but the model has ", count);
  return pieces;
}

}  // namespace detail

/// The first `count` pieces of the SentencePiece vocabulary that came with a checkpoint.
inline Result<std::vector<std::string>> find_pieces(const Checkpoint& checkpoint, size_t count) {
  INGOT_TRY(const Json tokenizer, checkpoint.json("tokenizer.json"));
  if (tokenizer.is_null()) {
    INGOT_TRY(const Blob model, checkpoint.file("tokenizer.model"));
    if (model.size() == 0) return fail("the vocabulary is missing: there is no tokenizer.json or tokenizer.model");
    return about("tokenizer.model", detail::pieces_of_model(model.text(), count));
  }
  std::vector<std::string> pieces = detail::pieces_of_tokenizer(tokenizer, count);
  if (const auto gap = std::ranges::find(pieces, ""); gap != pieces.end()) {
    return fail("tokenizer.json has no piece with the id ", gap - pieces.begin(), ", but the model has ", count);
  }
  return pieces;
}

}  // namespace ingot::inline INGOT_ABI::import
