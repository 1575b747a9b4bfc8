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
  CHECK_THAT(refusal(parse_labels("caf\xE9\n")), ContainsSubstring("not UTF-8"));
  CHECK_THAT(refusal(parse_labels(R"({"id2label": {"0": "a", "2": "b"}})")), ContainsSubstring("class 1"));
}

}  // namespace
}  // namespace ingot::import
