#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("labels are read as people save them") {
  const char* text =
      GENERATE("cat\nsea lion",
               "\xEF\xBB\xBF"
               "cat \r\nsea lion\r\n\r\n",
               "cat\rsea lion\r", R"(["cat", "sea lion"])", R"({"id2label": {"1": "sea lion", "0": "cat"}})",
               R"({"label_names": ["cat", "sea lion"]})");
  CHECK(succeeded(parse_labels(text)) == Labels{"cat", "sea lion"});
}

TEST_CASE("labels in another encoding, or with a gap, are refused") {
  CHECK_THAT(refusal(parse_labels("\xFF\xFEx")), ContainsSubstring("UTF-16"));
  for (const char* text : {"caf\xE9\n", "cut \xE2\x96", "overlong \xC0\xAF", "surrogate \xED\xA0\x80"}) {
    CHECK_THAT(refusal(parse_labels(text)), ContainsSubstring("not UTF-8"));
  }
  CHECK_THAT(refusal(parse_labels(R"({"id2label": {"0": "a", "2": "b"}})")), ContainsSubstring("class 1"));
}

TEST_CASE("labels in faulty JSON are not taken for lines") {
  const char* text = GENERATE(R"(["cat", "dog",])", "[\n\"cat\",\n\"dog\"", "['cat', 'dog']", "// classes\n[\"cat\"]",
                              "```json\n{\n\"label_names\": [\"cat\"]}\n```");
  CHECK_THAT(refusal(parse_labels(text)), ContainsSubstring("the JSON is cut short or damaged"));
}

TEST_CASE("labels must be text, which may have brackets") {
  CHECK_THAT(refusal(parse_labels(R"(["cat", 7])")), ContainsSubstring("class 1 is '7', not text"));
  CHECK(succeeded(parse_labels("[noise]\na\nb\n[\n")) == Labels{"[noise]", "a", "b", "["});
}

}  // namespace
}  // namespace ingot::import
