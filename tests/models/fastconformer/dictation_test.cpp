// Confidence, subtitles, phrases, pauses, the queue and progress. The manual quotes this file.

#include <array>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/audio/sample_queue.hpp>
#include <ingot/models/dictation.hpp>
#include <ingot/text/subtitles.hpp>

#include "heard.hpp"
#include "support/allocations.hpp"
#include "support/speech.hpp"

#ifdef INGOT_HAVE_SPEECH_STAND_IN
#include "speech_stand_in.hpp"
#endif

namespace ingot::test {

using namespace std::chrono_literals;

TEST_CASE("cues have at most two even lines, count characters and not bytes, and never overlap") {
  const auto texts = [](const std::vector<Word>& words) {
    std::vector<std::string> all;
    std::chrono::milliseconds end{};
    for (const Cue& cue : cues_of(words, {.line_length = 8})) {
      CHECK((cue.start >= end && cue.end > cue.start));
      end = cue.end;
      all.push_back(cue.text);
    }
    return all;
  };
  using Texts = std::vector<std::string>;
  CHECK(texts({{"été"}, {"déjà"}}) == Texts{"été déjà"});
  CHECK(texts({{"a"}, {"bc"}, {"de"}, {"fgh"}}) == Texts{"a bc\nde fgh"});
  CHECK(texts({{"first"}, {"second"}, {"third"}}) == Texts{"first\nsecond", "third"});
  CHECK(texts({{"一二三四五六七八九十一二三四五六七", 0s, 2s}}) == Texts{"一二三四五六七八\n九十一二三四五六", "七"});
  CHECK(texts({{"a", 0s, 1s}, {"b", 1799ms, 2s}, {"c", 2800ms, 3s}, {""}}) == Texts{"a b", "c"});
}

TEST_CASE("a queue keeps the order between two threads, and drops whole what does not fit") {
  SampleQueue queue(60);
  std::vector<float> sent(7000);
  std::iota(sent.begin(), sent.end(), 0.F);
  CHECK_FALSE(queue.write(std::span(sent).first(65)));
  CHECK(queue.dropped() == 65);
  std::thread writer([&] {
    for (size_t at = 0; at < sent.size(); at += 7) {
      while (!queue.write(std::span(sent).subspan(at, 7))) std::this_thread::yield();
    }
  });
  std::vector<float> received;
  for (std::array<float, 50> buffer{}; received.size() < sent.size(); std::this_thread::yield()) {
    for (const float sample : queue.read(buffer)) received.push_back(sample);
  }
  writer.join();
  CHECK(received == sent);
}

#ifdef INGOT_HAVE_SPEECH_STAND_IN
namespace {

using Recogniser = FastConformer<speech_stand_in>;

struct Dictated {
  Recogniser model = *load<Recogniser>(fixture("speech_stand_in.ingot"));
  std::vector<float> samples = clip("libri-1272-128104-0000.wav");
  Stream<Recogniser> stream{model};
  Heard plain = hear(stream, samples);
};

}  // namespace

TEST_CASE_METHOD(Dictated, "words are less certain in noise, and make subtitles") {
  ingot::Transcript transcript;
  stream.push(samples, transcript);
  stream.finish(transcript);
  const std::vector<ingot::Cue> cues = ingot::cues_of(transcript.words);
  REQUIRE(cues.size() == 2);
  CHECK(cues.back().end == transcript.words.back().end);

  const auto mean_confidence = [](const std::vector<Word>& words) {
    float sum = 0;
    for (const Word& word : words) {
      CHECK((word.confidence > 0 && word.confidence <= 1));
      sum += word.confidence;
    }
    return sum / static_cast<float>(words.size());
  };
  Random random;
  for (float& sample : samples) sample += 0.05F * random.uniform();
  CHECK(mean_confidence(transcript.words) > 0.9F);
  CHECK(mean_confidence(hear(stream, samples).words) < mean_confidence(transcript.words));
}

TEST_CASE_METHOD(Dictated, "phrases that are not said change nothing, and add nothing to silence") {
  const auto listen = [&]() -> Result<Heard> {
    const std::vector<std::string> names{"goethe", "del potro"};
    INGOT_TRY(const ingot::Phrases phrases, model.phrases(names));
    ingot::Stream boosted{model, {.phrases = &phrases}};
    CHECK(hear(boosted, std::vector<float>(40000)).ids.empty());
    return hear(boosted, samples, 3000);
  };
  CHECK(*listen() == plain);
  const Phrases foreign = *Phrases::of({}, Pieces(StringList()));
  CHECK_FALSE(model.check({.phrases = &foreign}));
}

TEST_CASE_METHOD(Dictated, "a streaming model takes up a phrase however it is pushed, without allocating") {
  // The stand-in knows its clips by heart, so only a strong boost sways it.
  const Phrases phrases = *model.phrases(std::vector<std::string>{"QUILTERS", "MIDDLE CLASH OF ARMS"}, 2);
  for (const auto latency : {80ms, 1120ms}) {
    Stream boosted{model, {.latency = latency, .pause = 800ms, .phrases = &phrases}};
    const Heard heard = hear(boosted, samples);
    CHECK(heard.text.starts_with("MISTER QUILTERS "));
    CHECK(heard.text.ends_with(plain.text.substr(plain.text.find(" MIDDLE CLASSES"))));
    CHECK(heard.utterance_ends.empty());
    CHECK(hear(boosted, samples, 1500) == heard);
    CHECK(allocations_in([&] {
            boosted.push(samples, [](const Token& /*token*/) {});
            boosted.finish([](const Token& /*token*/) {});
          }) == 0);
  }
}

TEST_CASE_METHOD(Dictated, "tokens that wait for a phrase come with the end of the input, even if no frame does") {
  const Phrases phrases = *model.phrases(std::vector<std::string>{"MISTER QUILTED ALL NIGHT LONG"}, 2);
  Stream boosted{model, {.latency = 80ms, .phrases = &phrases}};
  Stream unboosted{model, {.latency = 80ms}};
  const auto start = std::span(samples).first(1280 * (plain.words[1].end / 80ms) + 319);
  Heard heard;
  boosted.push(start, heard);
  const Heard before_the_end = heard;
  boosted.finish(heard);
  REQUIRE(heard.encoded == before_the_end.encoded);
  CHECK(heard.ids.size() > before_the_end.ids.size());
  CHECK(heard == hear(unboosted, start));
}

TEST_CASE_METHOD(Dictated, "a group's push reports progress, and carries on after it was cancelled") {
  StreamGroup group{model, 2};
  std::array<Heard, 2> heard;
  const auto receive = [&](size_t index, const Recognition& recognition) { heard[index](recognition); };
  const std::span<const float> all(samples);
  const size_t taken = group.push(std::array{all.first(20000), all}, receive, [&](Progress progress) {
    CHECK((progress.done == 71680 && progress.total == all.size()));
    return false;
  });
  group.push(std::array{all.first(0), all.subspan(taken)}, receive);
  group.finish({0, 2}, receive);
  CHECK(heard[0] == hear(stream, all.first(20000)));
  CHECK(heard[1] == plain);
}

TEST_CASE_METHOD(Dictated, "each utterance ends once, a pause after its last word, which changes no bit") {
  std::vector<float> twice = samples;
  twice.resize(size_t{1280} * 100);
  twice.insert(twice.end(), samples.begin(), samples.end());
  twice.resize(size_t{1280} * 240);
  Stream pausing{model, {.pause = 1200ms}};
  const Heard heard = hear(pausing, twice);
  CHECK(heard == hear(stream, twice));
  const size_t words = plain.words.size();
  REQUIRE(heard.words.size() == 2 * words);
  CHECK(heard.utterance_ends == std::vector{heard.words[words - 1].end + 1200ms, heard.words.back().end + 1200ms});
  CHECK(hear(pausing, twice, 3000).utterance_ends == heard.utterance_ends);
  CHECK(plain.utterance_ends.empty());
  CHECK_FALSE(model.check({.pause = -1ms}));
}

TEST_CASE_METHOD(Dictated, "dictation through a queue gives the text of the file") {
  std::string shown;
  const auto show = [&](const std::string& text, std::string_view draft) { shown = text + std::string(draft); };
  std::vector<float> buffer(4096);
  std::string text;
  samples.resize(1280 * size_t{110});

  ingot::SampleQueue queue(1 << 18);
  ingot::Dictation dictation(model, {.pause = 1200ms});
  const auto receive = [&](const ingot::Token& token) { text += token.ends_utterance ? "\n" : token.text; };
  for (size_t at = 0; at < samples.size(); at += 1280) {
    const std::span<const float> block(&samples[at], 1280);
    queue.write(block);  // In the audio callback.

    dictation.push(queue.read(buffer), receive);  // On another thread.
    show(text, dictation.draft());
  }
  CHECK(shown == plain.text + "\n");
}

TEST_CASE_METHOD(Dictated, "a long push reports progress, and carries on after it was cancelled") {
  Heard transcript;
  std::vector<size_t> reports;
  const bool cancelled = true;
  const auto show = [&](size_t done, size_t total) { reports.insert(reports.end(), {done, total}); };
  const auto watch = [&](ingot::Progress progress) {
    show(progress.done, progress.total);
    return !cancelled;
  };
  const size_t taken = stream.push(samples, transcript, watch);
  CHECK(taken == 71680);
  CHECK(stream.push(std::span(samples).subspan(taken), transcript, watch) == 22000);
  CHECK(reports == std::vector<size_t>{71680, 93680, 22000, 22000});
  stream.finish(transcript);
  CHECK(transcript == plain);
}
#endif

}  // namespace ingot::test
