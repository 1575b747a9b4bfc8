#include "awkward.hpp"
#ifdef INGOT_HAVE_MANIFEST_ALONE
#include "manifest_alone.hpp"
#endif
#include "support.hpp"
#include "support/program.hpp"

namespace ingot::import {
namespace {

using test::run_program;

Values loaded_values(const Path& path, const WeightTable& table, std::string_view name) {
  const Blob bytes = succeeded(Blob::open(path));
  const WeightFile file = succeeded(WeightFile::open(bytes.bytes(), table));
  const Descriptor tensor = file.directory.table()[name];
  Values values(tensor.shape.size());
  unpack(tensor, &file.data[tensor.offset], values);
  return values;
}

TEST_CASE("one header loads both the .ingot file and the original, whatever the tensors are called") {
  const Path path = GENERATE(test::fixture("awkward.ingot"), sample("awkward.safetensors"));
  STATIC_CHECK(awkward["fc.weight"].shape == Shape{2, 3});
  CHECK(loaded_values(path, awkward, "fc.weight") == counting(6));
  CHECK(loaded_values(path, awkward, "\"}}; #error ?\?/ \\ \xC3\xA9") == Values{7});
}

TEST_CASE("the header of a manifest alone is the well-known table, and points into the weights") {
  const Path weights = test::shared("data/mobilenetv2/mobilenetv2.weights");
#ifdef INGOT_HAVE_MANIFEST_ALONE
  succeeded(compare_tables(manifest_alone, mobilenet_v2::table<mobilenet_v2::Config{}>));
  const Checkpoint checkpoint = opened(weights.parent_path());
  CHECK(loaded_values(weights, manifest_alone, "blocks.16.project.bias") == values_of(checkpoint, "operand_246"));
#else
  SKIP("the shared data was absent when CMake ran");
#endif
}

TEST_CASE("a .ingot file is a safetensors file whose entries are all aligned") {
  const Path path = test::fixture("awkward.ingot");
  const Checkpoint checkpoint = succeeded(read_safetensors({path, succeeded(Blob::open(path))}));
  CHECK(checkpoint.tensors().size() == 4);
  for (const NamedTensor& each : checkpoint.tensors()) CHECK(each.tensor.stored->offset % alignment == 0);
  CHECK(values_of(checkpoint, "fc.weight")[5] == 5);
}

TEST_CASE("every flipped bit of a .ingot file is found") {
  std::string bytes = read_bytes(test::fixture("awkward.ingot"));
  succeeded(verify_ingot(Blob::holding(bytes)));
  size_t missed = 0;
  for (size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string flipped = bytes;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    missed += verify_ingot(Blob::holding(flipped)) ? 1 : 0;
  }
  CHECK(missed == 0);
  bytes.pop_back();
  CHECK_THAT(refusal_of_bytes(bytes), ContainsSubstring("cut short"));
}

TEST_CASE("a file's settings are compared in one pass, however many it claims") {
  std::vector<std::string> names(300'000);
  std::vector<Setting> settings;
  settings.reserve(names.size());
  for (std::string& name : names) settings.push_back({name = join(settings.size()), 0});
  settings.back().value = 1;
  CHECK_THAT(refusal(compare_tables({"generic", settings}, {"generic"})), ContainsSubstring("299999 is 1 in the file"));
}

TEST_CASE("a user's matrices take the chosen precision, and importing the result changes no byte") {
  const std::string precision = GENERATE("f32", "16bit", "int8");
  const TemporaryFolder folder;
  const Path source =
      folder.write("net", safetensors_bytes(
                              R"({"fc.weight": {"dtype": "F32", "shape": [3, 16], "data_offsets": [0, 192]},
          "fc.bias": {"dtype": "F32", "shape": [3], "data_offsets": [192, 204]}})",
                              counting(51)));
  const Path labels = folder.write("labels", "a\nb\nc\n");
  REQUIRE(run_program("ingot", {"import", source, "-o", folder / "a", "--precision", precision, "--labels", labels})
              .status == 0);
  const Checkpoint checkpoint = opened(folder / "a.ingot");
  CHECK(succeeded(checkpoint.tensor("fc.weight")).type_name == precision);
  CHECK(values_of(checkpoint, "fc.bias") == Values{48, 49, 50});
  const Values weights = values_of(checkpoint, "fc.weight");
  for (size_t i = 0; i < 48; ++i) {
    CHECK(std::abs(weights[i] - static_cast<float>(i)) <= (precision == "int8" ? 1 : 0.01));
  }
  CHECK(succeeded(find_labels(checkpoint, {})) == Labels{"a", "b", "c"});

  REQUIRE(run_program("ingot", {"import", folder / "a.ingot", "-o", folder / "b"}).status == 0);
  CHECK(read_bytes(folder / "a.ingot") == read_bytes(folder / "b.ingot"));
  CHECK(run_program("ingot", {"verify", folder / "b.ingot"}).status == 0);
  CHECK(run_program("ingot", {"verify", source}).status == 1);
}

TEST_CASE("a weight that is not finite is refused by name, and the old outputs stay") {
  const TemporaryFolder folder;
  const Path source = folder.write("net", safetensors_vector("gain", {1, GENERATE(NAN, -INFINITY)}));
  folder.write("out.ingot", "old");
  folder.write("out.hpp", "old");
  const test::Outcome outcome = run_program("ingot", {"import", source, "-o", folder / "out"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("net: tensor 'gain': element 1 is NaN or infinite"));
  CHECK(read_bytes(folder / "out.ingot") + read_bytes(folder / "out.hpp") == "oldold");
  CHECK(names_in(folder) == "net out.hpp out.ingot");
}

TEST_CASE("a description alone gives the header alone, and says so") {
  const TemporaryFolder folder;
  const Path source = folder.write("net.xml", read_bytes(sample("ir.xml")));
  CHECK_THAT(run_program("ingot", {"import", source, "-o", folder / "out"}).output, ContainsSubstring("header alone"));
  CHECK(names_in(folder) == "net.xml out.hpp");
  CHECK_THAT(run_program("ingot", {"inspect", source, "--json"}).output, ContainsSubstring(R"("sum": null)"));
  run_program("ingot", {"import", source, "--weights", sample("ir.bin"), "-o", folder / "out"});
  CHECK(values_of(opened(folder / "out.ingot"), "tied,weight") == counting(6));
}

TEST_CASE("inspect prints the format, the model and the tensors") {
  const auto output = run_program("ingot", {"inspect", sample("training.pt"), "--json"}).output;
  CHECK(
      dump(succeeded(parse_json(output))) ==
      R"({"format":"pytorch","model":"generic","tensors":[{"dtype":"f32","name":"weight","shape":[1,2],"sum":3.0}]})");
  CHECK_THAT(run_program("ingot", {"inspect", sample("training.pt")}).output,
             ContainsSubstring("weight  f32     [1, 2]"));
}

TEST_CASE("mistakes on the command line are named, and write nothing") {
  const TemporaryFolder folder;
  const auto errors = [&](const char* flag, const char* value) {
    const test::Outcome outcome = run_program("ingot", {"import", flag, value, sample("old.pt"), "-o", folder / "out"});
    CHECK(outcome.status == 1);
    return outcome.errors;
  };
  CHECK_THAT(errors("--name", "a;b"), ContainsSubstring("C++ identifier"));
  CHECK_THAT(errors("--name", "class"), ContainsSubstring("C++ identifier"));
  CHECK_THAT(errors("--precision", "f8"), ContainsSubstring("16bit"));
  CHECK_THAT(errors("--mean", "0.5"), ContainsSubstring("--mean does not apply to a generic model"));
  CHECK_THAT(errors("--weights", "other"), ContainsSubstring("--weights does not apply"));
  CHECK_THAT(errors("--model", "other"), ContainsSubstring("mobilenetv2"));
  CHECK_THAT(errors("--model", "mobilenetv2"), ContainsSubstring("not those of a MobileNetV2"));
  CHECK(names_in(folder).empty());
}

TEST_CASE("a stem becomes an identifier") {
  CHECK(identifier_like("mobilenet-v2 (1.0)") == "mobilenet_v2_1_0");
  CHECK(identifier_like("my_net") == "my_net");
  CHECK(identifier_like("2fast") == "model_2fast");
  CHECK(identifier_like("new") == "model_new");
}

}  // namespace
}  // namespace ingot::import
