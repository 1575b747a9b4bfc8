#include <set>

#include "support.hpp"

namespace ingot::import {
namespace {

Checkpoint exported(const char* name) { return opened(Path("tests/import/exports") / name); }

Plan generic_plan(const Checkpoint& checkpoint, Precision precision = Precision::f32) {
  return succeeded(make_plan(checkpoint, {.precision = precision}));
}

/// OpenVINO keeps only the sum of a gate's two biases, but for a GRU's third.
void check_summed_biases(const Plan& plan, const std::string& name, const Checkpoint& original,
                         const std::string& own) {
  const Values input = values_of(original, replaced(own, "bias_hh", "bias_ih"));
  const Values recurrent = values_of(original, own);
  const Values got_input = planned(plan, replaced(name, "bias_hh", "bias_ih")).read();
  const Values got_recurrent = planned(plan, name).read();
  REQUIRE(got_input.size() == input.size());
  for (size_t at = 0; at < input.size(); ++at) {
    CHECK(got_input[at] + got_recurrent[at] == input[at] + recurrent[at]);
    if (own.starts_with("gru") && at >= 8) CHECK(got_recurrent[at] == recurrent[at]);
  }
}

/// `renamed` has the modules that the plan calls otherwise. The second layer of an unnamed GRU is a module of its own.
void check_export(const char* file, const std::map<std::string, std::string>& renamed = {}) {
  const Checkpoint original = exported("network.safetensors");
  const Plan plan = generic_plan(exported(file));
  const bool is_openvino = std::string_view(file).ends_with(".xml");
  for (const auto& [own, tensor, aliases] : original.tensors()) {
    std::string name = own;
    for (const auto& [from, to] : renamed) {
      if (own.starts_with(from)) name = to + own.substr(from.size());
    }
    if (name.starts_with("unnamed") && name.ends_with("_l1"))
      name = replaced(replaced(name, "_l1", "_l0"), ".2.", ".3.");
    CAPTURE(file, own, name);
    if (is_openvino && own == "mix") continue;
    CHECK(planned(plan, name).shape == tensor.shape);
    if (is_openvino && own.find("bias_hh") != std::string::npos) check_summed_biases(plan, name, original, own);
    if (!is_openvino || own.find(".bias_") == std::string::npos) CHECK(planned(plan, name).read() == tensor.read());
  }
}

std::set<std::string> narrowed_in(const Plan& plan) {
  std::set<std::string> names;
  for (const PlannedTensor& tensor : plan.tensors) {
    if (tensor.precision != Precision::f32) names.insert(tensor.name);
  }
  return names;
}

Checkpoint checkpoint_with(std::initializer_list<std::pair<const char*, Shape>> tensors) {
  Checkpoint checkpoint("test");
  for (const auto& [name, shape] : tensors) succeeded(checkpoint.add(name, counted(shape)));
  return checkpoint;
}

TEST_CASE("PyTorch's names, layouts and gate orders come back from both ONNX exporters, and through OpenVINO") {
  check_export("traced.onnx");
  check_export("exported.onnx");
  check_export("from_onnx.xml");
}

TEST_CASE("layers whose names the exporter lost are numbered, listed, and still have PyTorch's layouts") {
  check_export("from_torch.xml",
               {{"grouped", "unnamed.0"}, {"blocks.0.norm", "unnamed.1"}, {"gru", "unnamed.2"}, {"lstm", "unnamed.4"}});
  const Plan plan = generic_plan(exported("from_torch.xml"));
  CHECK_THAT(dump(plan.notes), ContainsSubstring("LSTMSequence' with a weight of [1, 16, 4]: it is unnamed.4"));
  const LazyTensor mix = succeeded(exported("network.safetensors").tensor("mix"));
  CHECK(planned(plan, "unnamed.5.weight").read() == succeeded(transposed(mix)).read());
}

TEST_CASE("a GRU that computes something else than PyTorch's gets no names to bind, and a note") {
  const auto [key, value, cause] =
      GENERATE(table<std::string, std::string, std::string>({{"linear_before_reset", "0", "reset gate"},
                                                             {"clip", "3.0", "clips"},
                                                             {"activations", "Sigmoid,Relu", "other activations"},
                                                             {"direction", "reverse", "backwards"},
                                                             {"hidden_size", "3", "does not fit"}}));
  Checkpoint checkpoint = checkpoint_with({{"val_1", {1, 6, 2}}, {"val_2", {1, 6, 2}}});
  Operation gru{"/gru/GRU", "GRU", {{"1", "val_1"}, {"2", "val_2"}}, {"y"}};
  gru.attributes = {{"hidden_size", "2"}, {"linear_before_reset", "1"}};
  gru.attributes[key] = value;
  checkpoint.graph.add(gru);
  const Plan plan = generic_plan(checkpoint);
  CHECK_THAT(dump(plan.notes), ContainsSubstring("'/gru/GRU' is no PyTorch layer") && ContainsSubstring(cause));
  CHECK(plan.tensors.size() == 2);
  CHECK(planned(plan, "val_1").read() == counting(12));
}

TEST_CASE("a bias that the exporter shared between layers does not lend its name to the wrong matrix") {
  Checkpoint checkpoint = checkpoint_with({{"b.bias", {2}}, {"val_1", {2, 2}}, {"val_2", {3, 2}}});
  checkpoint.graph.add({"/a/MatMul", "MatMul", {{"1", "val_1"}}, {"p"}});
  checkpoint.graph.add({"/a/Add", "Add", {{"0", "p"}, {"1", "b.bias"}}, {"q"}});
  checkpoint.graph.add({"/b/MatMul", "MatMul", {{"1", "val_2"}}, {"r"}});
  checkpoint.graph.add({"/b/Add", "Add", {{"0", "r"}, {"1", "b.bias"}}, {"s"}});
  const Plan plan = generic_plan(checkpoint);
  CHECK(planned(plan, "a.weight").read() == Values{0, 2, 1, 3});
  CHECK(planned(plan, "b.weight").shape == Shape{2, 3});
  CHECK(planned(plan, "a.bias").read() == planned(plan, "b.bias").read());
}

TEST_CASE("OpenVINO's names for a traced model, and nested Sequentials, give their modules") {
  CHECK(detail::module_of({"__module.blocks.0.fc/aten::linear/MatMul"}) == "blocks.0.fc");
  CHECK(detail::parameter_name("self.blocks.0.fc.weight") == "blocks.0.fc.weight");
  CHECK(detail::module_of({"/features/features.0/features.0.1/conv/Conv"}) == "features.0.1.conv");
}

TEST_CASE("a precision narrows only what a layer multiplies narrow") {
  const Checkpoint checkpoint = checkpoint_with({{"fc.weight", {4, 4}},
                                                 {"time_embed.weight", {4, 4}},
                                                 {"time_embed.bias", {4}},
                                                 {"gru.weight_hh_l0", {12, 4}},
                                                 {"attention.in_proj_weight", {12, 4}},
                                                 {"conv2d.weight", {4, 4, 3, 3}},
                                                 {"depthwise.weight", {4, 1, 3, 3}},
                                                 {"conv1d.weight", {4, 4, 3}},
                                                 {"embeddings.0.weight", {9, 4}},
                                                 {"norm.weight", {4, 4}},
                                                 {"norm.bias", {4, 4}},
                                                 {"mix", {4, 4}}});
  CHECK(narrowed_in(generic_plan(checkpoint, Precision::int8)) ==
        std::set<std::string>{"fc.weight", "time_embed.weight", "gru.weight_hh_l0", "attention.in_proj_weight",
                              "conv2d.weight"});
  const std::set<std::string> from_graph = narrowed_in(generic_plan(exported("traced.onnx"), Precision::int16));
  CHECK(from_graph.contains("blocks.0.mlp.2.weight"));
  CHECK(!from_graph.contains("table.weight"));
  Checkpoint grouped = checkpoint_with({{"conv.weight", {4, 2, 3, 3}}});
  grouped.graph.add({"/conv/Conv", "Conv", {{"1", "conv.weight"}}, {"y"}, {{"group", "2"}}});
  CHECK(narrowed_in(generic_plan(grouped, Precision::int8)).empty());
}

TEST_CASE("weight norm is folded, in both of PyTorch's spellings") {
  const Plan plan = generic_plan(checkpoint_with({{"old.weight_g", {2, 1}},
                                                  {"old.weight_v", {2, 2}},
                                                  {"new.parametrizations.weight.original0", {2, 1}},
                                                  {"new.parametrizations.weight.original1", {2, 2}},
                                                  {"other_axis.weight_g", {1, 2}},
                                                  {"other_axis.weight_v", {2, 2}}}));
  for (const char* name : {"old.weight", "new.weight"}) {
    CHECK(std::abs(planned(plan, name).read()[3] - 3 / std::sqrt(13.0)) < 1e-6);
  }
  CHECK(planned(plan, "other_axis.weight_v").read() == counting(4));
}

}  // namespace
}  // namespace ingot::import
