#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("onnx: raw, typed, external and Constant tensors") {
  const Checkpoint checkpoint = opened(sample(GENERATE("inside.onnx", "outside.onnx")));
  CHECK(values_of(checkpoint, "onnx::MatMul_7") == counting(6));
  CHECK(values_of(checkpoint, "table") == counting(12));
  CHECK(values_of(checkpoint, "floats") == Values{1.5, -2});
  CHECK(values_of(checkpoint, "halves") == Values{1.5, -2});
  CHECK(values_of(checkpoint, "longs") == Values{300, -2});
  CHECK(values_of(checkpoint, "nibbles") == Values{-8, 7, -1});
  CHECK(values_of(checkpoint, "half") == Values{0.5});
  const Operation* product = checkpoint.graph.consumers("onnx::MatMul_7").at(0);
  CHECK(product->attribute("transB") == "1");
  CHECK(product->attribute("alpha") == "0.5");
}

TEST_CASE("onnx: external data must be whole, and inside the folder") {
  const TemporaryFolder folder;
  const std::string model = read_bytes(sample("outside.onnx"));
  const Path path = folder.write("net.onnx", model);
  CHECK_THAT(refusal(open_checkpoint(path)), ContainsSubstring("outside.data: cannot be read"));
  folder.write("outside.data", "short");
  CHECK_THAT(refusal(open_checkpoint(path)), ContainsSubstring("cut short"));
  CHECK_THAT(refusal_of_bytes(replaced(model, "outside.data", "../side.data")), ContainsSubstring("not inside"));
}

std::string small_burn_table() { return read_bytes(sample("table.rs")); }

TEST_CASE("burn: a table points into the ONNX file that it names") {
  const TemporaryFolder folder;
  const Path path = folder.write("weights.rs", small_burn_table());
  CHECK_FALSE(succeeded(opened(path).tensor("linear")).has_data());
  folder.write("encoder.onnx", read_bytes(sample("inside.onnx")));
  const Checkpoint checkpoint = opened(path);
  CHECK(values_of(checkpoint, "linear") == counting(6));
  CHECK(shape_of(checkpoint, "floats") == "[2, 1]");
  CHECK(values_of(checkpoint, "middle") == Values{3, 4, 5, 6, 7, 8});
  CHECK(values_of(checkpoint, "rows") == Values{0, 3, 1, 4, 2, 5});
  CHECK(values_of(checkpoint, "sum") == Values{4, 6});
  CHECK(values_of(checkpoint, "steps") == Values{3, -1});
  CHECK(values_of(checkpoint, "zeros") == Values{0, 0});
  CHECK(succeeded(make_plan(checkpoint)).tensors.size() == 7);

  const Path other = folder.write("other.rs", replaced(small_burn_table(), "floats", "absent"));
  CHECK_THAT(refusal(open_checkpoint(other)), ContainsSubstring("lacks the tensor absent"));
}

TEST_CASE("burn: an exported encoder's table is read whole") {
  const Checkpoint checkpoint = opened(test::shared("seeds/fastconformer_weights.rs"));
  CHECK(checkpoint.tensors().size() == 656);
  CHECK(shape_of(checkpoint, "encoder.layers.7.self_attn.pos_bias_u") == "[8, 128]");
}

}  // namespace
}  // namespace ingot::import
