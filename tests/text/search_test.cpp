// The search for phrases, on scores that are written out, and read as CTC reads them.

#include <map>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/text/search.hpp>

namespace ingot::test {
namespace {

/// The pieces that a frame has a score for; "" is the blank. All others are out of reach.
using Scored = std::map<std::string, float>;

struct Scripted {
  std::vector<std::string> vocabulary{"▁G", "▁Go", "▁go", "o", "ethe", "ld", "r", "▁the", ".", "▁é", "▁ж"};
  std::string encoded = StringList::encode(vocabulary);
  Pieces pieces{*StringList::parse(std::as_bytes(std::span(encoded)))};

  struct Memory {
    size_t previous = 0;

    void reset() noexcept { previous = 11; }
    void take(size_t id) noexcept { previous = id; }
  };

  /// The text, with a '|' after what each frame made final if `marked`.
  [[nodiscard]] std::string decoded(const std::vector<std::string>& list, const std::vector<Scored>& frames,
                                    bool marked = false) const {
    const Phrases phrases = *Phrases::of(list, pieces);
    Search<Memory> search(&phrases, 1, 8);
    search.reset();
    std::vector<Emission> room(search.most_emissions(1));
    std::string text;
    Pieces::State state;
    for (size_t frame = 0; frame < frames.size(); ++frame) {
      std::vector<float> scores(vocabulary.size() + 1, -1000);
      for (const auto& [piece, score] : frames[frame]) {
        scores[std::ranges::find(vocabulary, piece) - vocabulary.begin()] = score;
      }
      const auto judge = [&](size_t /*index*/, const Memory& memory) {
        return Verdict{.scores = VectorView<const float>(scores.data(), scores.size()), .repeat = memory.previous};
      };
      for (const Emission& each : search({frame, frame + 1}, judge, room)) text += pieces.text(each.id, state);
      if (marked) text += '|';
    }
    for (const Emission& each : search.finish(room)) text += pieces.text(each.id, state);
    return text;
  }
};

}  // namespace

TEST_CASE_METHOD(Scripted, "a phrase wins a close call however it is split, but not a clear one") {
  const Scored close{{"ld", 0}, {"ethe", -5}};
  CHECK(decoded({}, {{{"▁Go", 0}}, close}) == "Gold");
  CHECK(decoded({"Goethe"}, {{{"▁Go", 0}}, close}) == "Goethe");
  CHECK(decoded({"Goethe"}, {{{"▁G", 0}}, {{"o", 0}}, {{"o", 0}}, {{"", 0}}, close, {{".", 0}}}) == "Goethe.");
  CHECK(decoded({"Goethe"}, {{{"▁the", 0}, {"▁Go", -3}}, {{"", 0}, {"ethe", -3}}}) == "Goethe");
  CHECK(decoded({"Goethe"}, {{{"▁Go", 0}}, {{"ld", 0}, {"ethe", -30}}}) == "Gold");
}

TEST_CASE_METHOD(Scripted, "a phrase counts only if it is whole and ends its word, and none begins in silence") {
  const Scored begun{{"▁the", 0}, {"▁Go", -1}};
  CHECK(decoded({"Goethe"}, {begun, {{".", 0}}}) == "the.");
  CHECK(decoded({"Goethe"}, {begun}) == "the");
  CHECK(decoded({"Goethe"}, {{{"▁Go", 0}}, {{"ld", 0}, {"ethe", -1}}, {{"r", 0}}}) == "Goldr");
  CHECK(decoded({"Goethe"}, {{{"", 0}, {"▁Go", -1}}, {{"", 0}, {"ethe", -1}}}).empty());
}

TEST_CASE_METHOD(Scripted, "tokens wait only while a phrase is on trial, which six silent frames end") {
  std::vector<Scored> frames(9, {{"", 0}});
  frames[0] = {{"▁go", 0}};
  frames[1] = {{"▁the", 0}, {"▁Go", -1}};
  CHECK(decoded({"Goethe"}, frames, true) == "go||||||| the||");
}

TEST_CASE_METHOD(Scripted, "a phrase leaves a word in another case alone, and takes the case that the model has") {
  CHECK(decoded({"Gold"}, {{{"▁go", 0}, {"▁Go", -7}}, {{"ld", 0}}}) == "gold");
  CHECK(decoded({"Gold"}, {{{"▁go", 0}, {"▁Go", -1}}, {{"ld", 0}}}) == "Gold");
  CHECK(decoded({"gold"}, {{{"▁Go", 0}, {"▁go", -7}}, {{"ld", 0}}}) == "Gold");
  CHECK(decoded({"ÉR Ж"}, {{{"▁é", 0}}, {{"o", 0}, {"r", -2}}, {{"▁ж", 0}}}) == "ér ж");
}

TEST_CASE_METHOD(Scripted, "a phrase that cannot be used is refused with the cause") {
  const auto error_of = [&](const std::string& phrase) { return Phrases::of({&phrase, 1}, pieces).error().message; };
  CHECK(error_of("Goat") == "phrase 1: the model's vocabulary cannot spell 'Goat'");
  CHECK(error_of("G\xE9") == "phrase 1: it is not UTF-8");
  CHECK(error_of(std::string(201, 'o')) == "phrase 1: it has 201 bytes; the most is 200");
  CHECK_FALSE(Phrases::of({}, pieces, -1));
}

}  // namespace ingot::test
