#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("hub: a folder of links into a cache is read with its shards and configuration") {
  const TemporaryFolder cache;
  const Path snapshot = cache / "snapshot";
  std::filesystem::create_directory(snapshot);
  auto link = [&, count = 0](const char* name, std::string_view bytes) mutable {
    std::filesystem::create_symlink(".." / cache.write(join("blob", ++count), bytes).filename(), snapshot / name);
  };
  link("config.json", "\xEF\xBB\xBF{\r\n\"size\": 3}\r\n");
  link("one.safetensors", safetensors_vector("a", {1, 2}));
  link("two.bin", read_bytes(sample("protocol2.pt")));
  link("model.safetensors.index.json", R"({"weight_map": {"a": "one.safetensors", "half": "two.bin"}})");

  const Checkpoint checkpoint = opened(GENERATE(true, false) ? snapshot : snapshot / "model.safetensors.index.json");
  CHECK(values_of(checkpoint, "a") == Values{1, 2});
  CHECK(values_of(checkpoint, "half") == Values{1.5, -2});
  CHECK(succeeded(checkpoint.json("config.json"))["size"].get<int>() == 3);
  CHECK(succeeded(checkpoint.json("absent.json")).is_null());
  CHECK_FALSE(succeeded(make_plan(checkpoint)).is_in_place());
}

TEST_CASE("hub: a shard must exist, hold its tensor and lie inside the folder") {
  const TemporaryFolder folder;
  folder.write("one", safetensors_vector("b", {1}));
  const auto with_shard = [&](std::string_view name) {
    return refusal(open_checkpoint(folder.write("index", join(R"({"weight_map": {"a": ")", name, "\"}}"))));
  };
  CHECK_THAT(with_shard("one"), ContainsSubstring("lacks the tensor a"));
  CHECK_THAT(with_shard("two"), ContainsSubstring("two: cannot be read"));
  CHECK_THAT(with_shard("../one"), ContainsSubstring("not inside its folder"));
  CHECK_THAT(with_shard("/one"), ContainsSubstring("not inside its folder"));
}

TEST_CASE("hub: a folder without the usual names must hold one checkpoint") {
  const TemporaryFolder folder;
  CHECK_THAT(refusal(open_checkpoint(folder.path())), ContainsSubstring("holds no checkpoint"));
  folder.write("A.SAFETENSORS", safetensors_vector("a", {1}));
  CHECK(opened(folder.path()).contains("a"));
  folder.write("b.safetensors", safetensors_vector("b", {1}));
  CHECK_THAT(refusal(open_checkpoint(folder.path())), ContainsSubstring("several checkpoints"));
}

}  // namespace
}  // namespace ingot::import
