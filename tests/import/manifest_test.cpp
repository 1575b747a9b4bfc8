#include "support.hpp"

namespace ingot::import {
namespace {

constexpr const char* small_manifest = R"({"format": "wg-weights-manifest", "version": 1, "endianness": "little",
  "tensors": {"a": {"dataType": "float32", "shape": [2], "byteOffset": 8, "byteLength": 8, "layout": "row-major"},
              "b": {"dataType": "float32", "shape": [], "byteOffset": 16, "byteLength": 4, "layout": null}}})";

TEST_CASE("manifest: alone, it describes the same file as it does with its weights") {
  const TemporaryFolder folder;
  const Path path = folder.write("net.manifest.json", small_manifest);
  const Plan alone = succeeded(make_plan(opened(path)));
  CHECK_FALSE(alone.has_data());
  CHECK(alone.is_in_place());

  folder.write(GENERATE("net.weights", "net.WEIGHTS"), join(wg_weights_header, bytes_of({1, 2, 3})));
  const Checkpoint checkpoint = opened(path);
  CHECK(values_of(checkpoint, "b") == Values{3});
  CHECK(header_text(succeeded(make_plan(checkpoint)), "net") == header_text(alone, "net"));
}

TEST_CASE("manifest: weights that begin at 0 have no header") {
  const TemporaryFolder folder;
  folder.write("model.weights", bytes_of({1, 2, 0, 0, 3}));
  const Path path = folder.write("manifest.json", replaced(small_manifest, "Offset\": 8", "Offset\": 0"));
  CHECK(values_of(opened(path), "a") == Values{1, 2});
}

TEST_CASE("manifest: bad offsets and bad weights are refused with their cause") {
  const TemporaryFolder folder;
  const std::string weights = join(wg_weights_header, bytes_of({1, 2, 3}));
  const auto refused = [&](std::string_view manifest, std::string_view bytes) {
    folder.write("net.weights", bytes);
    return refusal(open_checkpoint(folder.write("net.manifest.json", manifest)));
  };
  CHECK_THAT(refused(replaced(small_manifest, "16", "12"), weights), ContainsSubstring("'a' and 'b' overlap"));
  CHECK_THAT(refused(replaced(small_manifest, "16", "20"), weights), ContainsSubstring("pass the end"));
  CHECK_THAT(refused(replaced(small_manifest, "16", "4"), weights), ContainsSubstring("WGWT header"));
  CHECK_THAT(refused(replaced(small_manifest, "16", "-4"), weights), ContainsSubstring("not a whole number"));
  CHECK_THAT(refused(replaced(small_manifest, "1,", "2,"), weights), ContainsSubstring("version 2"));
  CHECK_THAT(refused(small_manifest, weights.substr(0, 19)), ContainsSubstring("cut short"));
  CHECK_THAT(refused(small_manifest, ""), ContainsSubstring("net.weights: the file is empty"));
  CHECK_THAT(refused(small_manifest, replaced(weights, "WGWT", "XXXX")), ContainsSubstring("WGWT"));
  CHECK_THAT(refusal_of_bytes(weights), ContainsSubstring(".manifest.json"));
}

}  // namespace
}  // namespace ingot::import
