#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ingot/tensor/view.hpp>
#include <ingot/weights/place.hpp>
#include <ingot/weights/string_list.hpp>
#include <ingot/weights/weight_file.hpp>

namespace ingot::inline INGOT_ABI {

/// A model's values. Copies share them, and keep alive all that a layer was given.
///
/// Layers bind in their constructors, while `load` runs. A tensor is used in place if the file has it in the form
/// asked for, and is converted otherwise. Either way it is aligned, and readable up to the next `alignment`.
class Weights {
 public:
  /// `mapping` is kept alive, for a `file` that borrows from it.
  explicit Weights(WeightFile file, MappedFile mapping = {})
      : shared_(std::make_shared<Shared>(Shared{std::move(file), std::move(mapping)})) {
    shared_->uses.resize(shared_->file.directory.tensors.size());
  }

  /// The f32 tensor at `place`, which must have these extents.
  template <size_t... Extent, class At>
  [[nodiscard]] View<const float, Extent...> tensor(At place) const {
    require_shape<Shape{Extent...}>(place);
    return View<const float, Extent...>(values(At::name));
  }

  /// The row-major values of the tensor at `place`, for a layer that keeps only what it derives from them.
  template <Shape Want, class At>
  [[nodiscard]] std::vector<float> copy_of(At place) const {
    require_shape<Want>(place);
    return unpacked(At::name);
  }

  /// The elements of the tensor at `place`, which must have the shape `Want`, as `float` or `hwy::float16_t`.
  template <class T, Shape Want, class At>
  [[nodiscard]] std::span<const T> flat(At place) const {
    require_shape<Want>(place);
    if constexpr (std::is_same_v<T, float>) {
      return {values(At::name), Want.size()};
    } else {
      return {halves(At::name), Want.size()};
    }
  }

  /// Elements at any alignment: row-major in any type, or else packed as an f32 matrix.
  struct Elements {
    DataType type;
    bool packed;
    const std::byte* bytes;
  };

  /// The tensor at `place` as the file has it, for a layer that converts only the few elements that it reads.
  template <size_t... Extent, class At>
  [[nodiscard]] Elements elements(At place) const {
    require_shape<Shape{Extent...}>(place);
    const auto [tensor, stored] = find(At::name);
    if (tensor.layout == Layout::row_major) return {tensor.type, false, stored};
    if (tensor.layout == Layout::panels && tensor.precision == Precision::f32) return {DataType::f32, true, stored};
    return {DataType::f32, false, reinterpret_cast<const std::byte*>(values(At::name))};
  }

  /// The packed `weight` inside `layer`, which must have the shape `Want`, with its `bias` if `HasBias`.
  template <Shape Want, bool HasBias, class At>
  [[nodiscard]] PackedMatrix matrix(At layer) const {
    return matrix<Want, HasBias>(inside<"weight">(layer), inside<"bias">(layer));
  }

  /// The same for a weight and a bias with names of their own.
  template <Shape Want, bool HasBias = true, class Weight, class Bias>
  [[nodiscard]] PackedMatrix matrix(Weight weight, [[maybe_unused]] Bias bias) const {
    require_shape<Want>(weight);
    PackedMatrix bound = packed(Weight::name);
    // A bias that is missing or misshapen along with its weight would only repeat that error.
    if constexpr (HasBias && Weight::descriptor.shape == Want) bound.bias = tensor<Want[0]>(bias).data();
    return bound;
  }

  /// A setting as the file has it, which may differ from the table's unless it is fixed.
  [[nodiscard]] double setting(std::string_view name, double otherwise) const noexcept {
    return shared_->file.directory.table().setting(name, otherwise);
  }

  /// Empty if the file has no such asset.
  [[nodiscard]] Bytes asset(std::string_view name) const noexcept {
    for (const Asset& each : shared_->file.directory.assets) {
      if (each.name == name) return shared_->file.data.subspan(each.offset, each.size);
    }
    return {};
  }

  [[nodiscard]] StringList strings(std::string_view name) const {
    const Result<StringList> list = about(name, StringList::parse(asset(name)));
    if (!list) refuse(list.error());
    return list ? *list : StringList();
  }

  /// An asset that is an array of `T`.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  [[nodiscard]] std::span<const T> records(std::string_view name) const {
    const Bytes bytes = asset(name);
    const size_t count = bytes.size() / sizeof(T);
    if (count == 0) return {};
    if (usable_in_place(bytes.data(), bytes.size())) return {reinterpret_cast<const T*>(bytes.data()), count};
    const std::span<T> aligned = allocate<T>(count);
    std::memcpy(aligned.data(), bytes.data(), aligned.size_bytes());
    return aligned;
  }

  /// Zeroed memory that lives as long as the weights, for what a layer derives from them.
  template <class T>
  [[nodiscard]] std::span<T> allocate(size_t count) const {
    Buffer& buffer = shared_->derived.emplace_back(round_up(count * sizeof(T), alignment));
    return {reinterpret_cast<T*>(buffer.data()), count};
  }

  /// Packs row-major values that a layer derived.
  [[nodiscard]] PackedMatrix packed(std::span<const float> values, const Shape& shape, Precision precision) const {
    const MatrixFormat format = format_of(shape, precision);
    const std::span<std::byte> bytes = allocate<std::byte>(format.bytes());
    if (check_finite(values)) pack(values, shape, precision, bytes);
    return {format, bytes.data()};
  }

  /// The same weights, in which the tensors below `from` are those below `to`. They must have equal shapes.
  [[nodiscard]] INGOT_NOINLINE Weights redirected(std::string_view from, std::string_view to) const {
    Weights other = *this;
    other.redirections_.emplace(other.redirections_.begin(), join(from, "."), join(to, "."));
    return other;
  }

  /// Reads every page of the file now, so that a first run does not wait for the disk. It does not lock them.
  void prefault() const noexcept {
    constexpr size_t smallest_page = 4096;
    const Bytes data = shared_->file.data;
    const volatile std::byte* const bytes = data.data();
    for (size_t page = 0; !data.empty() && page <= divide_up(data.size(), smallest_page); ++page) {
      [[maybe_unused]] const std::byte read = bytes[std::min(page * smallest_page, data.size() - 1)];
    }
  }

  /// Makes `load` fail. Binding goes on, so that constructors need no error path.
  void refuse(const Error& error) const {
    if (shared_->status) shared_->status = error;
  }
  [[nodiscard]] const Result<>& status() const noexcept { return shared_->status; }

 private:
  friend Result<> save(const Weights& weights, const Path& path);

  /// How the layers bound a tensor.
  struct Use {
    const std::byte* packed = nullptr;  ///< If that had to be done while loading.
    bool read_plain = false;            ///< Other than to pack it.
  };

  struct Shared {
    WeightFile file;
    MappedFile mapping;
    std::vector<Buffer> derived{};
    Result<> status{};
    std::vector<Use> uses{};  ///< One for each tensor of the file.
  };

  [[nodiscard]] size_t index_of(std::string_view wanted) const {
    std::string name(wanted);
    for (const auto& [from, to] : redirections_) {
      if (name.starts_with(from)) name.replace(0, from.size(), to);
    }
    const size_t index = shared_->file.directory.table().index_of(name);
    INGOT_ASSERT(index < shared_->uses.size(), "a layer is bound to another table than its model was loaded with");
    return index;
  }

  struct Stored {
    const Descriptor& tensor;
    const std::byte* bytes;

    [[nodiscard]] std::vector<float> unpacked() const {
      std::vector<float> plain(tensor.shape.size());
      unpack(tensor, bytes, plain);
      return plain;
    }
  };

  [[nodiscard]] Stored stored_at(size_t index) const {
    const Descriptor& tensor = shared_->file.directory.tensors[index];
    return {tensor, shared_->file.data.data() + tensor.offset};
  }

  /// For a layer that reads a tensor's values, and does not multiply by it.
  [[nodiscard]] Stored find(std::string_view name) const {
    const size_t index = index_of(name);
    shared_->uses[index].read_plain = true;
    return stored_at(index);
  }

  [[nodiscard]] bool usable_in_place(const std::byte* stored, size_t size) const noexcept {
    const Bytes data = shared_->file.data;
    return reinterpret_cast<std::uintptr_t>(stored) % alignment == 0 &&
           round_up(size, alignment) <= data.size() - static_cast<size_t>(stored - data.data());
  }

  [[nodiscard]] bool check_finite(std::span<const float> values) const {
    const bool finite = std::ranges::all_of(values, is_finite);
    if (!finite) refuse(fail("the weights hold an infinity or a NaN"));
    return finite;
  }

  [[nodiscard]] INGOT_NOINLINE const float* values(std::string_view name) const {
    const auto [tensor, stored] = find(name);
    const bool plain = tensor.layout == Layout::row_major && tensor.type == DataType::f32;
    if (plain && usable_in_place(stored, stored_size(tensor))) return reinterpret_cast<const float*>(stored);
    const std::span<float> converted = allocate<float>(tensor.shape.size());
    unpack(tensor, stored, converted);
    return converted.data();
  }

  [[nodiscard]] INGOT_NOINLINE std::vector<float> unpacked(std::string_view name) const {
    return find(name).unpacked();
  }

  [[nodiscard]] INGOT_NOINLINE const hwy::float16_t* halves(std::string_view name) const {
    const auto [tensor, stored] = find(name);
    const bool plain = tensor.layout == Layout::row_major && tensor.type == DataType::f16;
    if (plain && usable_in_place(stored, stored_size(tensor))) return reinterpret_cast<const hwy::float16_t*>(stored);
    const std::span<hwy::float16_t> converted = allocate<hwy::float16_t>(tensor.shape.size());
    std::ranges::transform(std::span(values(name), converted.size()), converted.begin(), hwy::F16FromF32);
    return converted.data();
  }

  [[nodiscard]] INGOT_NOINLINE PackedMatrix packed(std::string_view name) const {
    const size_t index = index_of(name);
    const auto [tensor, stored] = stored_at(index);
    const MatrixFormat format = format_of(tensor.shape, tensor.precision);
    if (tensor.layout != Layout::panels) {
      const std::byte*& once = shared_->uses[index].packed;
      if (once == nullptr) once = packed(stored_at(index).unpacked(), tensor.shape, tensor.precision).panels;
      return {format, once};
    }
    if (usable_in_place(stored, format.bytes())) return {format, stored};
    const std::span<std::byte> aligned = allocate<std::byte>(format.bytes());
    std::memcpy(aligned.data(), stored, aligned.size());
    return {format, aligned.data()};
  }

  std::shared_ptr<Shared> shared_;
  std::vector<std::pair<std::string, std::string>> redirections_;  ///< The innermost first.
};

}  // namespace ingot::inline INGOT_ABI
