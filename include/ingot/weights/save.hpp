#pragma once

#include <vector>

#include <ingot/weights/weight_writer.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// Writes a loaded model's weights as a `.ingot` file, whole or not at all, with each matrix packed as a layer bound
/// it. The file loads with the same table, uses those matrices where they lie, and gives identical output.
///
///     INGOT_CHECK(save(model.weights, "packed.ingot"));
inline Result<> save(const Weights& weights, const Path& path) {
  INGOT_CHECK(weights.status());
  const WeightFile& source = weights.store_->file;
  Directory directory = source.directory;
  std::vector<Bytes> parts;
  for (size_t index = 0; index < directory.tensors.size(); ++index) {
    Descriptor& tensor = directory.tensors[index];
    const auto [packed, read_plain] = weights.store_->uses[index];
    // An Embedding that is tied to a narrow Linear must go on reading values that are not rounded.
    if (packed != nullptr && (!read_plain || tensor.precision == Precision::f32)) {
      tensor.layout = Layout::panels;
      tensor.type = DataType::f32;
      parts.emplace_back(packed, stored_size(tensor));
    } else {
      parts.push_back(source.bytes_of(tensor));
    }
  }
  for (const Asset& asset : directory.assets) parts.push_back(source.bytes_of(asset));

  AtomicFile file(path);
  WeightWriter writer(file);
  INGOT_CHECK(about(to_string(path), writer.begin(directory)));
  for (const Bytes part : parts) writer.add(part);
  writer.end();
  return file.commit();
}

/// The same for a model whose `weights` are public.
template <class Model>
  requires std::same_as<decltype(Model::weights), Weights>
Result<> save(const Model& model, const Path& path) {
  return save(model.weights, path);
}

}  // namespace ingot::inline INGOT_ABI
