#include "support.hpp"

namespace ingot::import {
namespace {

std::string small_program() { return read_bytes(sample("model.mil")); }

TEST_CASE("mil: inline and stored constants, and the operations that use them") {
  const TemporaryFolder folder;
  folder.write("model.mil", small_program());
  CHECK(succeeded(opened(folder.path()).tensor("w")).stored->offset == 128);

  std::string weights = std::string(64, '\0') + field_bytes<std::uint32_t>(0xDEADBEEF) + field_bytes<std::uint32_t>(2) +
                        field_bytes<std::uint64_t>(8) + field_bytes<std::uint64_t>(128);
  weights.resize(128);
  std::filesystem::create_directory(folder / "weights");
  folder.write("weights/weight.bin", weights + bytes_of({1, 2}));
  const Checkpoint checkpoint = opened(folder.path());
  CHECK(values_of(checkpoint, "w") == Values{1, 2});
  CHECK(values_of(checkpoint, "b") == Values{-1.5, 0.25});
  const Operation* convolution = checkpoint.graph.consumers("b").at(0);
  CHECK(convolution->input("values.1") == "w");
  CHECK(checkpoint.graph.producer(convolution->input("pad_type"))->attribute("val") == "same");

  folder.write("weights/weight.bin", weights + bytes_of({1}));
  CHECK_THAT(refusal(open_checkpoint(folder.path())), ContainsSubstring("cut short"));
  folder.write("weights/weight.bin", std::string(200, '\0'));
  CHECK_THAT(refusal(open_checkpoint(folder.path())), ContainsSubstring("no f32 blob at offset 64"));
}

TEST_CASE("mil: mistakes are reported with their line") {
  CHECK_THAT(refusal_of_bytes(replaced(small_program(), ", 0x1p-2", "")), ContainsSubstring("line 6: tensor 'b'"));
  CHECK_THAT(refusal_of_bytes(replaced(small_program(), "weights/", "../")),
             ContainsSubstring("not inside its folder"));
  const std::string whole = small_program();
  for (size_t size = 20; size < whole.find("->"); size += 7) {
    CHECK_THAT(refusal_of_bytes(whole.substr(0, size)), ContainsSubstring("line "));
  }
}

TEST_CASE("mil: an exported vocoder's blobs end where its weights do") {
  const Checkpoint checkpoint = opened(test::shared("seeds/hift_model.mil"));
  CHECK(std::ranges::count_if(checkpoint.tensors(), [](const auto& each) { return !each.tensor.has_data(); }) == 323);
  CHECK(checkpoint.original.source.size == 43133760);
}

}  // namespace
}  // namespace ingot::import
