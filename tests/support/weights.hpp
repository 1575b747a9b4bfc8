#pragma once

#include <cmath>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include <ingot/weights/load.hpp>

#include "support/random.hpp"

namespace ingot::test {

/// Random values for a table, and a weight file in memory that holds them unpacked.
class RandomWeights {
 public:
  /// A matrix keeps the size of its input, roughly; any other tensor lies within ±0.5.
  explicit RandomWeights(const WeightTable& table, std::uint32_t seed = 1) : directory_{table.model} {
    directory_.settings.assign(table.settings.begin(), table.settings.end());
    Random random(seed);
    for (const Descriptor& tensor : table.tensors) {
      const size_t size = tensor.shape.size();
      const float bound =
          tensor.shape.rank < 2 ? 0.5F : std::sqrt(3 * static_cast<float>(tensor.shape[0]) / static_cast<float>(size));
      values_[std::string(tensor.name)] = random.values(size, -bound, bound);
      directory_.tensors.push_back({tensor.name, tensor.shape, tensor.precision});
    }
  }

  /// Row-major; may be changed before `file` or `load`.
  std::vector<float>& operator[](const std::string& name) { return values_.at(name); }

  /// The file's bytes, which this object keeps. Its safetensors header is blank, since `load` does not read it.
  Bytes file() {
    const std::string encoded = encode(directory_);
    file_ = Buffer(alignment + directory_.place(encoded.size()) + Checksum::size);
    file_.data()[0] = std::byte{alignment - sizeof(std::uint64_t)};
    std::byte* const data = file_.data() + alignment;
    std::memcpy(data, encoded.data(), encoded.size());
    for (const Descriptor& tensor : directory_.tensors) {
      std::memcpy(data + tensor.offset, (*this)[std::string(tensor.name)].data(), stored_size(tensor));
    }
    return {file_.data(), file_.size()};
  }

  /// For binding single layers. This object must outlive the result, as it must that of `load`.
  Weights weights() { return Weights(*WeightFile::open(file(), directory_.table())); }

  template <class Model>
  Model load() {
    return *ingot::load<Model>(file());
  }

 private:
  Directory directory_;
  std::map<std::string, std::vector<float>> values_;
  Buffer file_;
};

/// A matrix packed for a kernel, with a bias if one is given.
class Packed {
 public:
  Packed(std::span<const float> values, const Shape& shape, Precision precision, std::vector<float> bias = {})
      : format_(format_of(shape, precision)), bytes_(format_.bytes()), bias_(std::move(bias)) {
    pack(values, shape, precision, {bytes_.data(), bytes_.size()});
    bias_.resize(round_up(bias_.size(), panel_width));
  }

  [[nodiscard]] PackedMatrix matrix() const { return {format_, bytes_.data(), bias_.empty() ? nullptr : bias_.data()}; }

 private:
  MatrixFormat format_;
  Buffer bytes_;
  std::vector<float> bias_;
};

}  // namespace ingot::test
