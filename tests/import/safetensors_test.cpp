#include "support.hpp"

namespace ingot::import {
namespace {

constexpr const char* two_vectors = R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},)"
                                    R"("b":{"dtype":"F32","shape":[1],"data_offsets":[8,12]}})";

TEST_CASE("safetensors: data is read at any alignment") {
  const TemporaryFolder folder;
  for (size_t spaces = 0; spaces < 8; ++spaces) {
    const auto bytes = safetensors_bytes(two_vectors + std::string(spaces, ' '), {1, 2, 3});
    const Checkpoint checkpoint = opened(folder.write("any.name", bytes));
    CHECK(values_of(checkpoint, "a") == Values{1, 2});
    CHECK(values_of(checkpoint, "b") == Values{3});
  }
}

TEST_CASE("safetensors: a damaged header is refused with its cause") {
  const auto with = [](std::string_view old, std::string_view replacement) {
    return refusal_of_bytes(safetensors_bytes(replaced(two_vectors, old, replacement), {1, 2, 3}));
  };
  CHECK_THAT(with("[8,12]", "[4,8]"), ContainsSubstring("'a' and 'b' overlap"));
  CHECK_THAT(with("[8,12]", "[12,16]"), ContainsSubstring("pass the end"));
  CHECK_THAT(with("[8,12]", "[12,8]"), ContainsSubstring("not a begin and an end"));
  CHECK_THAT(with("[2]", "[3]"), ContainsSubstring("takes 12 bytes, not 8"));
  CHECK_THAT(with("[2]", "[2.0]"), ContainsSubstring("whole numbers"));
  CHECK_THAT(with("[2]", "[4294967296,4294967296]"), ContainsSubstring("elements"));
  CHECK_THAT(with("[2]", "[1,1,1,1,1,1,2]"), ContainsSubstring("7 axes"));
  CHECK_THAT(with("[2]", std::string(100, '[') + std::string(100, ']')), ContainsSubstring("nested"));
  CHECK_THAT(with("F32", "F8_E5M2"), ContainsSubstring("tensor 'a': the element type 'F8_E5M2'"));
  CHECK_THAT(with("\"b\"", "\"a\""), ContainsSubstring("'a' twice"));
  CHECK_THAT(with("\"b\"", R"("b\n")"), ContainsSubstring("printable"));
  CHECK_THAT(refusal_of_bytes(safetensors_bytes(two_vectors, {1, 2, 3, 4})), ContainsSubstring("belong to no tensor"));
}

}  // namespace
}  // namespace ingot::import
