#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/text/speller.hpp>

namespace ingot::test {
namespace {

/// Each piece is emitted two frames after the one before, and lasts one.
Transcript spelled(const std::vector<std::string>& pieces) {
  const std::string encoded = StringList::encode(pieces);
  const Speller speller(*StringList::parse(std::as_bytes(std::span(encoded))), std::chrono::milliseconds(80));
  Speller::State state;
  Transcript transcript;
  for (size_t id = 0; id < pieces.size(); ++id) transcript(speller(id, {2 * id, 2 * id + 1}, state));
  return transcript;
}

}  // namespace

TEST_CASE("pieces join into text without a first, last or double space") {
  CHECK(spelled({"▁", "▁It", "▁", "▁is", "▁", "4", "2", ".", "▁"}).text == "It is 42.");
  CHECK(spelled({"▁▁a▁▁b▁", "c"}).text == "a b c");
  CHECK(spelled({"▁", "<0xC3>", "<0xA9>", "<0x20>", "<", "3"}).text == "é <3");
}

TEST_CASE("tags have no text, and one that names a language is reported") {
  const Transcript transcript = spelled({"<unk>", "▁ja", "▁", "<de-DE>", "<|nospeech|>", "<EOU>", "▁nein", "<pad>"});
  CHECK(transcript.text == "ja nein");
  CHECK(transcript.language == "de-DE");
  CHECK(transcript.ids.size() == 8);
}

TEST_CASE("a word lasts from its first piece to its last, which a late full stop does not prolong") {
  const Transcript transcript = spelled({"▁good", "▁morn", "ing", "."});
  REQUIRE(transcript.words.size() == 2);
  CHECK(transcript.words[1].text == "morning.");
  CHECK(transcript.words[1].start.count() == 160);
  CHECK(transcript.words[1].end.count() == 400);
}

}  // namespace ingot::test
