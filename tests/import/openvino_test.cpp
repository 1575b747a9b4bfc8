#include "support.hpp"

namespace ingot::import {
namespace {

TEST_CASE("openvino: compressed constants are restored, and the graph tells their roles") {
  const Checkpoint checkpoint = opened(sample("ir.xml"));
  CHECK(checkpoint.tensors().size() == 2);
  CHECK(values_of(checkpoint, "fc.weight") == counting(6));
  CHECK(values_of(checkpoint, "tied,weight") == counting(6));
  CHECK(values_of(checkpoint, "codes") == Values{0, 0.5, 0, 24});

  const auto users = checkpoint.graph.consumers("fc.weight");
  REQUIRE(users.size() == 1);
  CHECK(users[0]->name == "first");
  CHECK(users[0]->attribute("transpose_b") == "true");
  const Operation* second = checkpoint.graph.consumers("codes").at(0);
  CHECK(checkpoint.graph.producer(second->input("0")) == users[0]);
}

TEST_CASE("openvino: odd offsets are read, and a .bin that is absent or short is noticed") {
  const TemporaryFolder folder;
  const std::string xml = R"(<net version="11"><layers>
    <layer id="0" name="a" type="Const"><data element_type="f32" shape="2" offset="1" size="8"/></layer>
    <layer id="1" name="a" type="Const"><data element_type="f32" shape="" offset="5" size="4"/></layer>
    </layers><edges/></net>)";
  const Path path = folder.write("net.xml", xml);
  CHECK_FALSE(opened(path).tensors()[0].tensor.has_data());
  folder.write("net.bin", "?" + bytes_of({1, 2}));
  CHECK(values_of(opened(path), "a") == Values{1, 2});
  CHECK(values_of(opened(path), "a#1") == Values{2});
  folder.write("net.bin", bytes_of({1, 2}));
  CHECK_THAT(refusal(open_checkpoint(path)), ContainsSubstring("cut short"));

  CHECK_THAT(refusal_of_bytes(replaced(xml, "11", "7")), ContainsSubstring("version '7'"));
  CHECK_THAT(refusal_of_bytes(replaced(xml, "id=\"1\"", "id=\"0\"")), ContainsSubstring("two layers"));
  CHECK_THAT(refusal_of_bytes(replaced(xml, "size=\"8\"", "size=\"7\"")), ContainsSubstring("takes 8 bytes"));
  CHECK_THAT(refusal_of_bytes(replaced(xml, "<edges/>", "<edges><edge/></edges>")), ContainsSubstring("an edge"));
  CHECK_THAT(refusal_of_bytes("<!DOCTYPE net>" + xml), ContainsSubstring("DOCTYPE"));
}

TEST_CASE("openvino: an f16 constant and its Convert are one tensor, in its place") {
  const TemporaryFolder folder;
  folder.write("net.bin", field_bytes<std::uint16_t>(0x3E00));
  const Checkpoint checkpoint = opened(folder.write("net.xml", R"(<net version="11"><layers>
    <layer id="0" name="w_compressed" type="Const"><data element_type="f16" shape="1" offset="0" size="2"/></layer>
    <layer id="1" name="w" type="Convert"><data destination_type="f32"/></layer>
    </layers><edges><edge from-layer="0" from-port="0" to-layer="1" to-port="0"/></edges></net>)"));
  CHECK(checkpoint.tensors().size() == 1);
  CHECK(values_of(checkpoint, "w") == Values{1.5});
  CHECK(succeeded(checkpoint.tensor("w")).stored->type == DataType::f16);
}

TEST_CASE("openvino: an exported decoder's merged and nameless constants are found") {
  const Checkpoint checkpoint = opened(test::shared("data/opt-tiny"));
  CHECK(checkpoint.tensors().size() == 248);
  CHECK(succeeded(checkpoint.tensor("model.decoder.layers.1.final_layer_norm.weight")).stored->offset == 1674388);
  CHECK(checkpoint.graph.consumers("onnx::MatMul_617").at(0)->name == "/decoder/layers.0/self_attn/q_proj/MatMul");
  CHECK(checkpoint.original.source.size == 3289476);
}

}  // namespace
}  // namespace ingot::import
