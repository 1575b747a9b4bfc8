#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/core/hash.hpp>
#include <ingot/core/mapped_file.hpp>
#include <ingot/weights/packing.hpp>
#include <ingot/weights/table.hpp>

namespace ingot::inline INGOT_ABI {

inline constexpr std::uint32_t format_version = 1;

/// Bytes that travel with the weights but are no part of the table, such as labels.
struct Asset {
  std::string_view name;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
};

/// The last 8 bytes of a `.ingot` file: the hash of all 64-bit words before them.
class Checksum {
 public:
  /// Takes whole words.
  void add(Bytes bytes) noexcept {
    for (size_t at = 0; at + size <= bytes.size(); at += size) hash_.add(read_as<std::uint64_t>(&bytes[at]));
  }
  [[nodiscard]] std::uint64_t value() const noexcept { return hash_.value; }

  static constexpr size_t size = sizeof(std::uint64_t);

 private:
  Hash hash_;
};

/// The first tensor of a `.ingot` file, which says what the others are; docs/file-format.md has the bytes.
/// The file's data is this directory, the tensors and the assets, each padded to `alignment`, then the checksum.
/// Offsets count from the start of the directory. Names are borrowed.
struct Directory {
  std::string_view model;
  std::vector<Setting> settings{};
  std::vector<Descriptor> tensors{};
  std::vector<Asset> assets{};

  [[nodiscard]] WeightTable table() const noexcept { return {model, settings, tensors}; }

  /// Gives each tensor and asset its offset, and returns that of the checksum.
  std::uint64_t place(size_t encoded_size) noexcept {
    std::uint64_t offset = round_up(encoded_size, alignment);
    const auto take = [&](size_t size) { return std::exchange(offset, offset + round_up(size, alignment)); };
    for (Descriptor& tensor : tensors) tensor.offset = take(stored_size(tensor));
    for (Asset& asset : assets) asset.offset = take(asset.size);
    return offset;
  }
};

namespace detail {

inline constexpr std::string_view directory_magic{"INGOT\0\0\0", 8};
inline constexpr size_t max_directory_entries = size_t{1} << 20;

/// Walks a directory's fields in file order, for both writing and reading.
template <class Archive, class AnyDirectory>
void serialize(Archive& archive, AnyDirectory& directory) {
  archive.text(directory.model);
  archive.list(directory.settings, [&](auto& setting) {
    archive.text(setting.name);
    archive.real(setting.value);
    archive.number(setting.fixed, 1);
  });
  archive.list(directory.tensors, [&](auto& tensor) {
    archive.text(tensor.name);
    archive.number(tensor.precision, precision_names.size() - 1);
    archive.number(tensor.type, data_type_names.size() - 1);
    archive.number(tensor.layout, layout_names.size() - 1);
    archive.number(tensor.shape.rank, Shape::max_rank);
    for (size_t axis = 0; axis < tensor.shape.rank; ++axis) archive.number(tensor.shape.extents[axis], Shape::max_size);
  });
  archive.list(directory.assets, [&](auto& asset) {
    archive.text(asset.name);
    archive.number(asset.size, Shape::max_size);
  });
}

struct DirectoryWriter {
  std::string bytes{directory_magic};

  void number(auto value, std::uint64_t /*limit*/ = 0) { bytes += field_bytes(static_cast<std::uint64_t>(value)); }
  void real(double value) { number(std::bit_cast<std::uint64_t>(value)); }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
  void list(const auto& items, const auto& visit) {
    number(items.size());
    for (const auto& item : items) visit(item);
  }
};

/// After a value that is out of range or past the end, it reads only zeros.
struct DirectoryReader {
  Bytes left;
  bool damaged = false;

  template <class T>
  void number(T& value, std::uint64_t limit = UINT64_MAX) noexcept {
    constexpr size_t word = sizeof(std::uint64_t);
    damaged = damaged || left.size() < word || read_as<std::uint64_t>(left.data()) > limit;
    value = static_cast<T>(damaged ? 0 : read_as<std::uint64_t>(take(word).data()));
  }
  void real(double& value) noexcept {
    std::uint64_t bits = 0;
    number(bits);
    value = std::bit_cast<double>(bits);
  }
  void text(std::string_view& value) noexcept {
    size_t size = 0;
    number(size, left.size() - std::min(left.size(), sizeof(std::uint64_t)));
    value = as_text(take(size));
  }
  void list(auto& items, const auto& visit) {
    size_t count = 0;
    number(count, max_directory_entries);
    while (items.size() < count && !damaged) visit(items.emplace_back());
  }
  Bytes take(size_t size) noexcept { return std::exchange(left, left.subspan(size)).first(size); }
};

}  // namespace detail

/// The bytes of the first tensor, without padding. Offsets are not stored: `place` derives them.
inline std::string encode(const Directory& directory) {
  detail::DirectoryWriter writer;
  writer.number(format_version);
  detail::serialize(writer, directory);
  return std::move(writer.bytes);
}

/// What follows the safetensors header of a `.ingot` file; empty for any other file.
inline Bytes ingot_data(Bytes file) noexcept {
  constexpr size_t length_size = sizeof(std::uint64_t);
  if (file.size() < length_size || read_as<std::uint64_t>(file.data()) > file.size() - length_size) return {};
  const Bytes data = file.subspan(length_size + read_as<std::uint64_t>(file.data()));
  return as_text(data).starts_with(detail::directory_magic) ? data : Bytes();
}

/// Reads the directory at the start of `ingot_data`, and checks that all it lists is there.
inline Result<Directory> parse_directory(Bytes data) {
  if (!as_text(data).starts_with(detail::directory_magic)) return fail("not a .ingot file");
  detail::DirectoryReader reader{data.subspan(detail::directory_magic.size())};
  std::uint64_t version = 0;
  reader.number(version);
  if (version > format_version) {
    return fail("format version ", version, " needs a newer ingot; this one reads up to ", format_version);
  }
  Directory directory;
  detail::serialize(reader, directory);
  if (reader.damaged || version == 0) return fail("the directory is cut short or damaged");
  for (Descriptor& tensor : directory.tensors) {
    const bool needs_matrix = tensor.layout != Layout::row_major || tensor.precision != Precision::f32;
    if (!tensor.shape.within_limits() || (needs_matrix && !is_packable(tensor.shape, tensor.precision))) {
      return fail("the directory is damaged: a tensor cannot have the shape ", to_string(tensor.shape));
    }
    tensor.key = hash_of(tensor.name);
  }
  const std::uint64_t expected = directory.place(data.size() - reader.left.size()) + Checksum::size;
  if (data.size() < expected) return fail("the file is cut short: ", expected - data.size(), " bytes are missing");
  if (data.size() > expected) return fail("the file is damaged: ", data.size() - expected, " bytes follow its end");
  return directory;
}

}  // namespace ingot::inline INGOT_ABI
