#include "support.hpp"

namespace ingot::import {
namespace {

std::map<std::string, std::string> members_of(const Path& path) {
  std::map<std::string, std::string> members;
  for (const auto& [name, blob] : succeeded(ArchiveReader::read(succeeded(Blob::open(path))))) {
    members[name] = blob.text();
  }
  return members;
}

void check_pytorch_views(const Checkpoint& checkpoint) {
  CHECK(checkpoint.tensors().size() == 9);
  CHECK(values_of(checkpoint, "plain") == counting(12));
  CHECK(values_of(checkpoint, "transposed") == Values{0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11});
  CHECK(values_of(checkpoint, "sliced") == Values{5, 7, 9, 11});
  CHECK(values_of(checkpoint, "expanded") == Values{1, 2, 1, 2});
  CHECK(values_of(checkpoint, "half") == Values{1.5, -2});
  CHECK(values_of(checkpoint, "brain") == Values{1.5, -2});
  CHECK(values_of(checkpoint, "count") == Values{7});
  CHECK(values_of(checkpoint, "parameter") == Values{0.25});
  CHECK(shape_of(checkpoint, "empty") == "[0, 3]");
}

TEST_CASE("pytorch: strided, sliced and shared tensors, with and without zip") {
  check_pytorch_views(opened(sample(GENERATE("protocol2.pt", "protocol4.pt", "old.pt"))));
}

TEST_CASE("pytorch: a checkpoint that was zipped again, with compression") {
  const TemporaryFolder folder;
  check_pytorch_views(opened(folder.write("a.pt", packed_archive("zip", false, members_of(sample("protocol2.pt"))))));
}

TEST_CASE("pytorch: a training checkpoint gives its network alone") {
  const Checkpoint checkpoint = opened(sample("training.pt"));
  CHECK(checkpoint.tensors().size() == 1);
  CHECK(values_of(checkpoint, "weight") == Values{1, 2});
}

TEST_CASE("pytorch: what is not a dictionary of whole tensors is refused") {
  CHECK_THAT(refusal(open_checkpoint(sample("module.pt"))), ContainsSubstring("state_dict()"));
  const auto with = [](const std::string& name, const std::string& content) {
    auto members = members_of(sample("protocol2.pt"));
    members["protocol2/" + name] = content;
    return refusal_of_bytes(packed_archive("zip", false, members));
  };
  CHECK_THAT(with("data/0", "four"), ContainsSubstring("tensor 'plain': its view [3, 4] passes the end"));
  CHECK_THAT(with("byteorder", "big"), ContainsSubstring("big-endian"));
  CHECK_THAT(with("constants.pkl", "N."), ContainsSubstring("TorchScript"));
  CHECK_THAT(with("data.pkl", "I1\n."), ContainsSubstring("opcode 73"));
  CHECK_THAT(with("data.pkl", "R."), ContainsSubstring("lacks its operands"));
  CHECK_THAT(with("data.pkl", "N" + std::string(1000, '\x85') + "."), ContainsSubstring("nested"));
  CHECK_THAT(with("data.pkl", "]q\1h\1a."), ContainsSubstring("no tensors"));  // A list that holds itself.
  const std::string pickle = members_of(sample("protocol2.pt"))["protocol2/data.pkl"];
  CHECK_THAT(with("data.pkl", replaced(pickle, "K\2K\2\x86q\x1F", "J\1\1\1\x40K\2\x86q\x1F")),
             ContainsSubstring("repeats its data"));
}

std::string nemo_bytes(bool gzip, const std::string& configuration) {
  return packed_archive("pax", gzip,
                        {{"./model_config.yaml", configuration},
                         {"./model_weights.ckpt", read_bytes(sample("protocol2.pt"))},
                         {"./0123456789abcdef0123456789abcdef_tokenizer.model", "pieces"}});
}

TEST_CASE("nemo: weights, configuration and tokenizer, plain or gzipped") {
  const TemporaryFolder folder;
  const std::string yaml = "encoder:\r\n  context: [[70, -1]]\r\n  bias: false\r\nwords: ['1', no, 1.0e-05, null]\r\n";
  const Checkpoint checkpoint = opened(folder.write("a.nemo", nemo_bytes(GENERATE(false, true), yaml)));
  check_pytorch_views(checkpoint);
  CHECK(succeeded(checkpoint.file("tokenizer.model")).text() == "pieces");
  CHECK(dump(succeeded(checkpoint.json("model_config.json"))) ==
        R"({"encoder":{"bias":false,"context":[[70,-1]]},"words":["1","no",1e-05,null]})");
}

TEST_CASE("nemo: a damaged archive or configuration is refused") {
  const std::string good = nemo_bytes(GENERATE(false, true), "a: 1");
  CHECK_THAT(refusal_of_bytes(good.substr(0, 700)), ContainsSubstring("cut short"));
  CHECK_THAT(refusal_of_bytes(nemo_bytes(false, "a: [")), ContainsSubstring("model_config.yaml"));
  CHECK_THAT(refusal_of_bytes(nemo_bytes(false, std::string(5000, '['))), ContainsSubstring("nested"));
  CHECK_THAT(refusal_of_bytes(nemo_bytes(false, "&a [*a]")), ContainsSubstring("nested"));
}

}  // namespace
}  // namespace ingot::import
