#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("what is no checkpoint is refused with its cause") {
  CHECK_THAT(refusal_of_bytes(""), ContainsSubstring("empty"));
  CHECK_THAT(refusal_of_bytes("version https://git-lfs.github.com/spec/v1\n"), ContainsSubstring("Git LFS"));
  CHECK_THAT(refusal_of_bytes("<!DOCTYPE html><html></html>"), ContainsSubstring("web page"));
  CHECK_THAT(refusal_of_bytes("{\"model_type\": 1}"), ContainsSubstring("neither"));
  CHECK_THAT(refusal_of_bytes("\xFF\xFE{"), ContainsSubstring("UTF-16"));
  CHECK_THAT(refusal_of_bytes("hello"), ContainsSubstring("not a checkpoint"));
  CHECK_THAT(refusal(open_checkpoint(sample("absent"))), ContainsSubstring("absent: cannot be read"));
}

TEST_CASE("a file of any format that is cut short says so") {
  const char* name = GENERATE("awkward.safetensors", "protocol2.pt", "old.pt", "inside.onnx", "ir.xml", "fortran.npy");
  const std::string whole = read_bytes(sample(name));
  for (size_t size = 3; size + 16 < whole.size(); size += whole.size() / 23) {
    CAPTURE(name, size);
    CHECK_THAT(refusal_of_bytes(whole.substr(0, size)), ContainsSubstring("cut short"));
  }
}

}  // namespace
}  // namespace ingot::import
