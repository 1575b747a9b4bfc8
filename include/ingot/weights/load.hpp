#pragma once

#include <optional>
#include <utility>
#include <variant>

#include <ingot/simd/denormals.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

template <class Model>
struct TableOf {
  static constexpr const WeightTable& table = Model::table;
};
template <template <const WeightTable&> class Model, const WeightTable& Table>
struct TableOf<Model<Table>> {
  static constexpr const WeightTable& table = Table;
};

template <class Model>
Result<Model> load(Bytes bytes, const MappedFile& mapping) {
  const DefaultFloatingPoint modes;  // What is packed and derived must not depend on the host's rounding.
  INGOT_TRY(WeightFile file, WeightFile::open(bytes, TableOf<Model>::table));
  const Weights weights(std::move(file), mapping);
  Model model{weights};
  INGOT_CHECK(weights.status());
  return model;
}

/// How alike a file and a table are, to report the mismatch of the likeliest candidate.
inline size_t likeness(Bytes file, const WeightTable& table) {
  const Result<Directory> directory = parse_directory(ingot_data(file));
  if (!directory) return 0;
  size_t score = 0;
  for (const Descriptor& want : table.tensors) {
    const Descriptor got = directory->table()[want.name];
    if (got.shape == want.shape) score += got.precision == want.precision ? 2 : 1;
  }
  return score;
}

template <class... Models>
Result<std::variant<Models...>> load_any(Bytes bytes, const MappedFile& mapping) {
  std::optional<std::variant<Models...>> loaded;
  Error error;
  size_t best = 0;
  const auto attempt = [&]<size_t Index, class Model>() {
    Result<Model> model = load<Model>(bytes, mapping);
    if (model) return loaded.emplace(std::in_place_index<Index>, *std::move(model)), true;
    if (const size_t score = 1 + likeness(bytes, TableOf<Model>::table); score > best) {
      best = score;
      error = model.error();
    }
    return false;
  };
  [&]<size_t... Index>(std::index_sequence<Index...>) {
    static_cast<void>((attempt.template operator()<Index, Models>() || ...));
  }(std::index_sequence_for<Models...>());
  if (!loaded) return error;
  return *std::move(loaded);
}

}  // namespace detail

/// Maps a file, checks it against the model's table, and binds the model. The file is a `.ingot` file, or the
/// original that the table points into. A model is a template over its table alone, or has a static member `table`;
/// it is constructed from a `Weights`, which it must keep.
template <class Model>
Result<Model> load(const Path& path) {
  INGOT_TRY(const MappedFile mapping, MappedFile::open(path));
  return about(to_string(path), detail::load<Model>(mapping.bytes(), mapping));
}

/// The same from memory that outlives the model. Tensors are copied unless `bytes` is aligned to 64.
template <class Model>
Result<Model> load(Bytes bytes) {
  return detail::load<Model>(bytes, {});
}

/// The same from a mapping, which the model then shares: `MappedFile::open(descriptor, offset, size)` makes one.
template <class Model>
Result<Model> load(const MappedFile& mapping) {
  return detail::load<Model>(mapping.bytes(), mapping);
}

/// Loads the first of `Models` that the file matches. An error describes the nearest miss.
template <class... Models>
Result<std::variant<Models...>> load_any(const Path& path) {
  INGOT_TRY(const MappedFile mapping, MappedFile::open(path));
  return about(to_string(path), detail::load_any<Models...>(mapping.bytes(), mapping));
}

template <class... Models>
Result<std::variant<Models...>> load_any(Bytes bytes) {
  return detail::load_any<Models...>(bytes, {});
}

template <class... Models>
Result<std::variant<Models...>> load_any(const MappedFile& mapping) {
  return detail::load_any<Models...>(mapping.bytes(), mapping);
}

}  // namespace ingot::inline INGOT_ABI
