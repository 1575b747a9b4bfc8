#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include <ingot/core/atomic_file.hpp>
#include <ingot/weights/directory.hpp>

namespace ingot::inline INGOT_ABI {

/// Writes a `.ingot` file: `begin`, then `add` for each tensor and each asset in order, then `end`.
class WeightWriter {
 public:
  explicit WeightWriter(AtomicFile& file) noexcept : file_(&file) {}

  Result<> begin(const Directory& directory) {
    const std::string encoded = encode(directory);
    INGOT_TRY(const std::string header, safetensors_header(directory, encoded.size()));
    add(std::as_bytes(std::span(header)));
    add(std::as_bytes(std::span(encoded)));
    return {};
  }

  void add(Bytes bytes) {
    const Bytes body = bytes.first(bytes.size() / alignment * alignment);
    std::array<std::byte, alignment> tail{};
    std::ranges::copy(bytes.subspan(body.size()), tail.begin());
    for (const Bytes part : {body, Bytes(tail).first(body.size() == bytes.size() ? 0 : alignment)}) {
      checksum_.add(part);
      file_->write(part);
    }
  }

  /// The caller then commits the file.
  void end() { file_->write(field_bytes(checksum_.value())); }

 private:
  /// The library proper has no JSON dependency, and this is all of JSON that needs care.
  static std::string json_string(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char character : text) {
      const auto code = static_cast<unsigned char>(character);
      if (character == '"' || character == '\\') quoted += '\\';
      quoted += code < ' ' ? join("\\u00", digits[code / 16], digits[code % 16]) : join(character);
    }
    return quoted + '"';
  }

  /// What makes the file a safetensors file. Its entries are flat, since each includes its padding.
  static Result<std::string> safetensors_header(const Directory& directory, size_t directory_size) {
    std::string json = R"({"__metadata__":{"format":"ingot"})";
    std::set<std::string> names{"__metadata__"};
    std::optional<std::string> repeated;
    std::uint64_t offset = 0;
    const auto add = [&](const std::string& name, bool floats, std::uint64_t size) {
      if (!names.insert(name).second) repeated = name;
      json += join(",", json_string(name), R"(:{"dtype":")", floats ? "F32" : "U8", R"(","shape":[)",
                   floats ? size / 4 : size, R"(],"data_offsets":[)", offset, ",", offset + size, "]}");
      offset += size;
    };
    add("ingot.directory", false, round_up(directory_size, alignment));
    for (const Descriptor& tensor : directory.tensors) {
      add(join(tensor.name), tensor.is_plain(DataType::f32), round_up(stored_size(tensor), alignment));
    }
    for (const Asset& asset : directory.assets) add(join("ingot.", asset.name), false, round_up(asset.size, alignment));
    add("ingot.checksum", false, Checksum::size);
    if (repeated) return fail("the tensor name '", *repeated, "' is already taken in a .ingot file");
    json += "}";
    json.resize(round_up(sizeof(std::uint64_t) + json.size(), alignment) - sizeof(std::uint64_t), ' ');
    return field_bytes<std::uint64_t>(json.size()) + json;
  }

  AtomicFile* file_;
  Checksum checksum_;
};

}  // namespace ingot::inline INGOT_ABI
