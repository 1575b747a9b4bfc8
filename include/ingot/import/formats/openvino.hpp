#pragma once

#include <map>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include <ingot/import/encodings.hpp>
#include <ingot/import/formats/side_files.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// Reads the layers of an IR. A compressed weight is a constant and the layers that restore it, which become one
/// tensor.
class OpenVinoReader {
 public:
  explicit OpenVinoReader(Checkpoint& checkpoint) : checkpoint_(checkpoint) {}

  Result<> read(pugi::xml_node net) {
    INGOT_CHECK(link(net));
    for (Layer* layer : order_) INGOT_CHECK(about(join("layer ", quote(layer->text("name"))), resolve(*layer)));
    for (Layer* layer : order_) {
      for (const auto& [slot, edge] : layer->inputs) {
        (layer->constant ? edge.from->folded : edge.from->needed) = true;
      }
    }
    for (Layer* layer : order_) {
      if (layer->constant && (layer->needed || !layer->folded)) INGOT_CHECK(add_tensor(*layer));
    }
    for (const Layer* layer : order_) {
      if (!layer->constant) add_operation(*layer);
    }
    describe_original(checkpoint_.original, "", end_);
    return {};
  }

 private:
  /// Convert, Subtract, Multiply, Reshape and Convert again.
  static constexpr size_t longest_restoration = 5;

  struct Layer;
  struct Edge {
    Layer* from = nullptr;
    std::string_view port;
  };
  struct Layer {
    pugi::xml_node node;
    std::map<std::string_view, Edge> inputs{};
    std::optional<LazyTensor> constant{};
    std::vector<std::string> names{};  ///< Of a constant; the first is its own.
    size_t steps = 0;                  ///< From the stored constant to here.
    bool quantized = false;
    bool folded = false;
    bool needed = false;

    [[nodiscard]] std::string_view text(const char* key) const { return node.attribute(key).value(); }
    [[nodiscard]] std::string_view data(const char* key) const { return node.child("data").attribute(key).value(); }
    [[nodiscard]] pugi::xml_node output() const { return node.child("output").child("port"); }

    [[nodiscard]] const Layer* constant_input(std::string_view slot) const {
      const auto found = inputs.find(slot);
      if (found == inputs.end()) return nullptr;
      const Layer* from = found->second.from;
      return from->constant && from->steps < longest_restoration ? from : nullptr;
    }
  };

  Result<> link(pugi::xml_node net) {
    for (const pugi::xml_node node : net.child("layers").children("layer")) {
      const auto [at, is_new] = layers_.emplace(node.attribute("id").value(), Layer{node});
      if (!is_new) return fail("two layers have the id ", quote(at->first));
      order_.push_back(&at->second);
    }
    for (const pugi::xml_node edge : net.child("edges").children("edge")) {
      const auto from = layers_.find(edge.attribute("from-layer").value());
      const auto to = layers_.find(edge.attribute("to-layer").value());
      if (from == layers_.end() || to == layers_.end()) return fail("an edge joins a layer that does not exist");
      to->second.inputs[edge.attribute("to-port").value()] = {&from->second, edge.attribute("from-port").value()};
    }
    return {};
  }

  /// OpenVINO writes a layer after its inputs, so one pass is enough.
  Result<> resolve(Layer& layer) {
    INGOT_CHECK(layer.text("type") == "Const" ? read_constant(layer) : restore(layer));
    if (!layer.constant) return {};
    std::string name;  // A comma inside a name is written "\,".
    for (const std::string_view part : split(layer.output().attribute("names").value(), ",")) {
      name += part;
      if (name.ends_with('\\')) {
        name.back() = ',';
      } else if (!name.empty()) {
        layer.names.push_back(std::exchange(name, {}));
      }
    }
    return {};
  }

  Result<> read_constant(Layer& layer) {
    INGOT_TRY(const Encoding encoding, encoding_named(&EncodingNames::openvino, layer.data("element_type")));
    INGOT_TRY(const Shape shape, parse_shape(split(layer.data("shape"), ",")));
    INGOT_TRY(const std::uint64_t offset, parse_count(layer.data("offset")));
    INGOT_TRY(const std::uint64_t size, parse_count(layer.data("size")));
    const auto length = std::min<std::uint64_t>(size, encoding.size_for(shape));  // OpenVINO accepts a larger size.
    INGOT_TRY(layer.constant, stored_tensor(shape, encoding, checkpoint_.original.bytes, offset, length));
    end_ = std::max(end_, offset + length);
    layer.quantized = encoding.type == DataType::i8 || encoding.type == DataType::u8;
    constexpr std::string_view suffix = "_compressed";
    const std::string_view name = layer.text("name");
    layer.names.emplace_back(name.substr(0, name.size() - (name.ends_with(suffix) ? suffix.size() : 0)));
    return {};
  }

  static Result<> restore(Layer& layer) {
    const std::string_view type = layer.text("type");
    const Layer* weight = layer.constant_input("0");
    const Layer* operand = layer.constant_input("1");
    if (weight == nullptr) return {};
    const bool narrow = weight->quantized || size_of(weight->constant->type) == 2;
    const bool scales = weight->quantized && operand != nullptr;
    if (type == "Convert" && narrow && layer.data("destination_type").find('f') != std::string_view::npos) {
      layer.constant = weight->constant;
    } else if (type == "Subtract" && scales) {
      INGOT_TRY(layer.constant, combined(*weight->constant, *operand->constant, std::minus()));
    } else if (type == "Multiply" && scales) {
      INGOT_TRY(layer.constant, combined(*weight->constant, *operand->constant, std::multiplies()));
    } else if (type == "Reshape" && scales) {
      std::vector<std::string_view> extents;
      for (const pugi::xml_node extent : layer.output().children("dim"))
        extents.push_back(trimmed(extent.text().get()));
      INGOT_TRY(const Shape shape, parse_shape(extents));
      INGOT_TRY(layer.constant, reshaped(*weight->constant, shape));
    } else {
      return {};
    }
    layer.constant->type_name = weight->constant->type_name;
    layer.names = weight->names;
    layer.quantized = weight->quantized;
    layer.steps = std::max(weight->steps, scales ? operand->steps : 0) + 1;
    return {};
  }

  Result<> add_tensor(Layer& layer) {
    std::string& name = layer.names.front();
    if (name.empty() || checkpoint_.contains(name)) name += join("#", layer.text("id"));
    INGOT_CHECK(checkpoint_.add(name, *layer.constant));
    for (const std::string& alias : layer.names) INGOT_CHECK(checkpoint_.alias_last(alias));
    return {};
  }

  static std::string value_name(const Layer& layer, std::string_view port) {
    return layer.constant ? layer.names.front() : join("#", layer.text("id"), ":", port);
  }

  void add_operation(const Layer& layer) {
    Operation operation{join(layer.text("name")), join(layer.text("type"))};
    for (const auto& [slot, edge] : layer.inputs) operation.inputs.emplace(slot, value_name(*edge.from, edge.port));
    for (const pugi::xml_node port : layer.node.child("output").children("port")) {
      operation.outputs.push_back(value_name(layer, port.attribute("id").value()));
    }
    for (const pugi::xml_attribute attribute : layer.node.child("data").attributes()) {
      operation.attributes.emplace(attribute.name(), attribute.value());
    }
    checkpoint_.graph.add(std::move(operation));
  }

  Checkpoint& checkpoint_;
  std::map<std::string_view, Layer> layers_;
  std::vector<Layer*> order_;
  std::uint64_t end_ = 0;
};

}  // namespace detail

/// OpenVINO IR: `X.xml`, with `X.bin` if it is there.
inline Result<Checkpoint> read_openvino(const Input& input) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(input.bytes.bytes().data(), input.bytes.size(), pugi::parse_default | pugi::parse_doctype);
  if (!parsed) return fail("the XML is cut short or damaged at byte ", parsed.offset, ": ", parsed.description());
  const pugi::xml_node net = document.child("net");
  if (net.empty()) return fail("this is XML or a web page, but not OpenVINO IR");
  if (document.first_child().type() == pugi::node_doctype) return fail("OpenVINO IR may not have a DOCTYPE");
  const std::string_view version = net.attribute("version").value();
  if (version != "10" && version != "11") return fail("IR version ", quote(version), " is neither 10 nor 11");

  Checkpoint checkpoint("openvino");
  INGOT_CHECK(open_weights(input, Path(input.path).replace_extension(".bin"), checkpoint));
  INGOT_CHECK(detail::OpenVinoReader(checkpoint).read(net));
  INGOT_CHECK(check_repetition(checkpoint, input));
  return checkpoint;
}

}  // namespace ingot::inline INGOT_ABI::import
