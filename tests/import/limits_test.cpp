// The `ingot` program under a shell's limits.

#include "support.hpp"
#include "support/program.hpp"

#ifdef __linux__

namespace ingot::import {
namespace {

test::Outcome import_under(std::string_view limits, const Path& source, const Path& stem) {
  return test::run_program("/bin/sh", {"-c", join("ulimit -c 0; ", limits, R"(; exec "$0" "$@")"),
                                       test::build_folder() / "bin/ingot", "import", source, "-o", stem});
}

std::string repeated_text(std::string_view text, size_t count) {
  std::string all;
  for (size_t index = 0; index < count; ++index) all += text;
  return all;
}

/// An IR whose constants all lie at the start of its .bin.
std::string ir_of_constants(size_t count, std::string_view shape, size_t size) {
  std::string layers;
  for (size_t id = 0; id < count; ++id) {
    layers += join(R"(<layer type="Const" id=")", id, R"("><data element_type="f32" offset="0" shape=")", shape,
                   R"(" size=")", size, R"("/></layer>)");
  }
  return join(R"(<net version="11"><layers>)", layers, "</layers></net>");
}

std::string nemo_with(const std::string& yaml) {
  return packed_archive("pax", true,
                        {{"model_config.yaml", yaml}, {"model_weights.ckpt", read_bytes(sample("old.pt"))}});
}

TEST_CASE("files that claim too much are refused within 1 GB and a second of CPU time") {
  const TemporaryFolder folder;
  folder.write("net.bin", std::string(size_t{1} << 20, '\0'));
  const auto refused = [&](std::string_view bytes) {
    const test::Outcome outcome =
        import_under("ulimit -v 1000000; ulimit -t 1", folder.write("net", bytes), folder / "out");
    CHECK(outcome.status == 1);
    return outcome.errors;
  };
  CHECK_THAT(refused(ir_of_constants(1, "4294967296,4294967296", 0)), ContainsSubstring("has over"));
  CHECK_THAT(
      refused(safetensors_bytes(R"({"a":{"dtype":"F32","shape":[4611686018427387904],"data_offsets":[0,0]}})", {})),
      ContainsSubstring("has over"));
  CHECK_THAT(refused(repeated_text(R"({"a":)", 100'000)), ContainsSubstring("nested"));
  CHECK_THAT(refused(join(R"(<net version="11">)", repeated_text("<a>", 500'000))), ContainsSubstring("cut short"));
  CHECK_THAT(refused(join(R"({"a":[)", repeated_text("{},", max_json_values), "0]}")), ContainsSubstring("values"));
  CHECK_THAT(refused(nemo_with(join("[", repeated_text("a,", 4'000'000), "]"))), ContainsSubstring("items"));
  CHECK_THAT(refused(packed_archive("zip", false, {{"a/data/0", std::string(size_t{72} << 20, '\0')}})),
             ContainsSubstring("unpacks to"));
  CHECK_THAT(refused(ir_of_constants(400, "262144", size_t{1} << 20)), ContainsSubstring("repeat their data"));
  CHECK_THAT(refused(R"(&[Weight] = &[Weight { path: "a", shape: Some(&[60000000]), source: Zeros },
                                      Weight { path: "b", shape: Some(&[60000000]), source: Zeros }])"),
             ContainsSubstring("repeat their data"));
  std::string names;
  for (size_t index = 0; index < 400; ++index) names += join("layer", index, ".weight,");
  CHECK_THAT(refused(replaced(ir_of_constants(1, "262144", size_t{1} << 20), "</layer>",
                              join(R"(<output><port names=")", names, R"("/></output></layer>)"))),
             ContainsSubstring("repeat their data"));
  for (const char* outside : {"../net.bin", "/net.bin", R"(a\\..\\..\\net.bin)", "C:net.bin"}) {
    CHECK_THAT(refused(join(R"({"weight_map": {"a": ")", outside, "\"}}")), ContainsSubstring("not inside"));
  }
}

TEST_CASE("an import that runs out of memory says so, and leaves nothing") {
  const TemporaryFolder folder;
  const Path source =
      folder.write("net", R"(&[Weight] = &[Weight { path: "a", shape: Some(&[67000000]), source: Zeros }])");
  CHECK_THAT(import_under("ulimit -v 250000", source, folder / "out").errors, ContainsSubstring("net: out of memory"));
  CHECK(names_in(folder) == "net");
}

TEST_CASE("an import that fills the disk leaves the old outputs whole, and nothing else") {
  const TemporaryFolder folder;
  const Path source = folder.write("net", safetensors_vector("gain", Values(100'000)));
  folder.write("out.ingot", "old");
  folder.write("out.hpp", "old");
  const test::Outcome full = import_under("trap '' XFSZ; ulimit -f 100", source, folder / "out");
  CHECK(full.status == 1);
  CHECK_THAT(full.errors, ContainsSubstring("out.ingot: cannot be written"));
  CHECK(read_bytes(folder / "out.ingot") + read_bytes(folder / "out.hpp") == "oldold");
  CHECK(names_in(folder) == "net out.hpp out.ingot");
}

}  // namespace
}  // namespace ingot::import

#endif
