#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <ingot/core/buffer.hpp>
#include <ingot/weights/weight_file.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// The memory behind `Weights`: gives a file's tensors, by their index, in the form that a layer asks for.
class TensorStore {
 public:
  /// How the layers bound a tensor, which `save` repeats.
  struct Use {
    const std::byte* packed = nullptr;  ///< If that had to be done while loading.
    bool read_plain = false;            ///< Other than to pack it.
  };

  TensorStore(WeightFile opened, MappedFile mapping)
      : file(std::move(opened)), uses(file.directory.tensors.size()), mapping_(std::move(mapping)) {}

  WeightFile file;
  std::vector<Use> uses;
  Result<> status;

  void refuse(const Error& error) {
    if (status) status = error;
  }

  template <class T>
  std::span<T> allocate(size_t count) {
    return {reinterpret_cast<T*>(derived_.emplace_back(round_up(count * sizeof(T), alignment)).data()), count};
  }

  /// A part of the file where it lies, or a copy if it is not aligned or not readable up to the next `alignment`.
  template <class T>
  const T* aligned(Bytes part) {
    const auto left = static_cast<size_t>(file.data.data() + file.data.size() - part.data());
    if (reinterpret_cast<std::uintptr_t>(part.data()) % alignment != 0 || round_up(part.size(), alignment) > left) {
      const std::span<std::byte> copy = allocate<std::byte>(part.size());
      std::ranges::copy(part, copy.begin());
      part = copy;
    }
    return reinterpret_cast<const T*>(part.data());
  }

  /// For a layer that reads a tensor's values, and does not multiply by it.
  const Descriptor& read_plain(size_t index) {
    uses[index].read_plain = true;
    return file.directory.tensors[index];
  }

  [[nodiscard]] INGOT_NOINLINE std::vector<float> unpacked(const Descriptor& tensor) const {
    std::vector<float> values(tensor.shape.size());
    unpack(tensor, file.bytes_of(tensor).data(), values);
    return values;
  }

  INGOT_NOINLINE const float* floats(const Descriptor& tensor) {
    if (tensor.is_plain(DataType::f32)) return aligned<float>(file.bytes_of(tensor));
    const std::span<float> values = allocate<float>(tensor.shape.size());
    unpack(tensor, file.bytes_of(tensor).data(), values);
    return values.data();
  }

  INGOT_NOINLINE const hwy::float16_t* halves(const Descriptor& tensor) {
    if (tensor.is_plain(DataType::f16)) return aligned<hwy::float16_t>(file.bytes_of(tensor));
    const std::span<hwy::float16_t> values = allocate<hwy::float16_t>(tensor.shape.size());
    std::ranges::transform(unpacked(tensor), values.begin(), [](float value) { return hwy::F16FromF32(value); });
    return values.data();
  }

  INGOT_NOINLINE PackedMatrix packed(std::span<const float> values, const Shape& shape, Precision precision) {
    const MatrixFormat format = format_of(shape, precision);
    const std::span<std::byte> bytes = allocate<std::byte>(format.bytes());
    if (all_finite(values)) {
      pack(values, shape, precision, bytes);
    } else {
      refuse(fail("the weights hold an infinity or a NaN"));
    }
    return {format, bytes.data()};
  }

  INGOT_NOINLINE PackedMatrix packed(size_t index) {
    const Descriptor& tensor = file.directory.tensors[index];
    const MatrixFormat format = format_of(tensor.shape, tensor.precision);
    if (tensor.layout == Layout::panels) return {format, aligned<std::byte>(file.bytes_of(tensor))};
    const std::byte*& once = uses[index].packed;
    if (once == nullptr) once = packed(unpacked(tensor), tensor.shape, tensor.precision).panels;
    return {format, once};
  }

 private:
  MappedFile mapping_;
  std::vector<Buffer> derived_;
};

}  // namespace ingot::inline INGOT_ABI::detail
