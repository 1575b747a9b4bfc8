#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ingot/tensor/view.hpp>
#include <ingot/weights/place.hpp>
#include <ingot/weights/string_list.hpp>
#include <ingot/weights/tensor_store.hpp>

namespace ingot::inline INGOT_ABI {

/// A model's values. Copies share them, and keep alive all that a layer was given.
///
/// Layers bind in their constructors, while `load` runs. A tensor is used in place if the file has it in the form
/// asked for, and is converted otherwise. Either way it is aligned, and readable up to the next `alignment`.
class Weights {
 public:
  /// `mapping` is kept alive, for a `file` that borrows from it.
  explicit Weights(WeightFile file, MappedFile mapping = {})
      : store_(std::make_shared<detail::TensorStore>(std::move(file), std::move(mapping))) {}

  /// The f32 tensor at `place`, which must have these extents.
  template <size_t... Extent, class At>
  [[nodiscard]] View<const float, Extent...> tensor(At place) const {
    require_shape<Shape{Extent...}>(place);
    return View<const float, Extent...>(store_->floats(plain(At::name)));
  }

  /// The row-major values of the tensor at `place`, for a layer that keeps only what it derives from them.
  template <Shape Want, class At>
  [[nodiscard]] std::vector<float> copy_of(At place) const {
    require_shape<Want>(place);
    return store_->unpacked(plain(At::name));
  }

  /// The elements of the tensor at `place`, which must have the shape `Want`, as `float` or `hwy::float16_t`.
  template <class T, Shape Want, class At>
  [[nodiscard]] std::span<const T> flat(At place) const {
    require_shape<Want>(place);
    if constexpr (std::is_same_v<T, float>) {
      return {store_->floats(plain(At::name)), Want.size()};
    } else {
      return {store_->halves(plain(At::name)), Want.size()};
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
    const Descriptor& tensor = plain(At::name);
    const std::byte* const stored = store_->file.bytes_of(tensor).data();
    if (tensor.layout == Layout::row_major) return {tensor.type, false, stored};
    if (tensor.layout == Layout::panels && tensor.precision == Precision::f32) return {DataType::f32, true, stored};
    return {DataType::f32, false, reinterpret_cast<const std::byte*>(store_->floats(tensor))};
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
    PackedMatrix bound = store_->packed(index_of(Weight::name));
    // A bias that is missing or misshapen along with its weight would only repeat that error.
    if constexpr (HasBias && Weight::descriptor.shape == Want) bound.bias = tensor<Want[0]>(bias).data();
    return bound;
  }

  /// A setting as the file has it, which may differ from the table's unless it is fixed.
  [[nodiscard]] double setting(std::string_view name, double otherwise) const noexcept {
    return store_->file.directory.table().setting(name, otherwise);
  }

  /// Empty if the file has no such asset.
  [[nodiscard]] Bytes asset(std::string_view name) const noexcept {
    for (const Asset& each : store_->file.directory.assets) {
      if (each.name == name) return store_->file.bytes_of(each);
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
    return {store_->aligned<T>(bytes), count};
  }

  /// Zeroed memory that lives as long as the weights, for what a layer derives from them.
  template <class T>
  [[nodiscard]] std::span<T> allocate(size_t count) const {
    return store_->allocate<T>(count);
  }

  /// Packs row-major values that a layer derived.
  [[nodiscard]] PackedMatrix packed(std::span<const float> values, const Shape& shape, Precision precision) const {
    return store_->packed(values, shape, precision);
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
    const Bytes data = store_->file.data;
    const volatile std::byte* const bytes = data.data();
    for (size_t page = 0; !data.empty() && page <= divide_up(data.size(), smallest_page); ++page) {
      [[maybe_unused]] const std::byte read = bytes[std::min(page * smallest_page, data.size() - 1)];
    }
  }

  /// Makes `load` fail. Binding goes on, so that constructors need no error path.
  void refuse(const Error& error) const { store_->refuse(error); }
  [[nodiscard]] const Result<>& status() const noexcept { return store_->status; }

 private:
  friend Result<> save(const Weights& weights, const Path& path);

  [[nodiscard]] INGOT_NOINLINE size_t index_of(std::string_view wanted) const {
    std::string name(wanted);
    for (const auto& [from, to] : redirections_) {
      if (name.starts_with(from)) name.replace(0, from.size(), to);
    }
    const size_t index = store_->file.directory.table().index_of(name);
    INGOT_ASSERT(index < store_->uses.size(), "a layer is bound to another table than its model was loaded with");
    return index;
  }

  [[nodiscard]] const Descriptor& plain(std::string_view name) const { return store_->read_plain(index_of(name)); }

  std::shared_ptr<detail::TensorStore> store_;
  std::vector<std::pair<std::string, std::string>> redirections_;  ///< The innermost first.
};

}  // namespace ingot::inline INGOT_ABI
