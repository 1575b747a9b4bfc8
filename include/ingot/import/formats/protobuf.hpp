#pragma once

#include <climits>
#include <cstdint>
#include <string_view>
#include <vector>

#include <google/protobuf/io/coded_stream.h>

#include <ingot/core/result.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The fields of a protocol buffer message, read without its schema. It borrows the bytes.
class Message {
 public:
  static constexpr size_t max_fields = 4'000'000;

  static Result<Message> parse(std::string_view bytes) {
    if (bytes.size() > INT_MAX) return fail("a protocol buffer cannot pass 2 GiB");
    Message message;
    Stream stream = stream_over(bytes);
    while (!rest(stream, bytes).empty()) {
      if (message.fields_.size() == max_fields) return fail("a protocol buffer has over ", max_fields, " fields");
      if (!read_field(stream, bytes, message.fields_.emplace_back())) return damaged();
    }
    return message;
  }

  /// Each value of a field: a string, a message, or the encoding of one or more numbers.
  [[nodiscard]] std::vector<std::string_view> all(std::uint32_t number) const {
    std::vector<std::string_view> values;
    for (const Field& field : fields_) {
      if (field.number == number) values.push_back(field.bytes);
    }
    return values;
  }

  /// The last of them; empty if there is none.
  [[nodiscard]] std::string_view last(std::uint32_t number) const {
    const std::vector<std::string_view> values = all(number);
    return values.empty() ? std::string_view() : values.back();
  }

  /// The values of an integer field, packed or not. Negative ones are in two's complement.
  Result<std::vector<std::uint64_t>> integers(std::uint32_t number) const {
    std::vector<std::uint64_t> values;
    for (const std::string_view bytes : all(number)) {
      Stream stream = stream_over(bytes);
      while (!rest(stream, bytes).empty()) {
        if (!stream.ReadVarint64(&values.emplace_back())) return damaged();
      }
    }
    return values;
  }

  /// 0 if there is none.
  Result<std::uint64_t> integer(std::uint32_t number) const {
    INGOT_TRY(const auto values, integers(number));
    return values.empty() ? 0 : values.back();
  }

 private:
  using Stream = google::protobuf::io::CodedInputStream;
  enum Wire : std::uint8_t { varint = 0, fixed64 = 1, counted = 2, fixed32 = 5 };

  struct Field {
    std::uint32_t number = 0;
    std::string_view bytes;
  };

  static Error damaged() { return fail("the protocol buffer is cut short or damaged"); }

  static Stream stream_over(std::string_view bytes) {
    return Stream(reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  }

  static std::string_view rest(const Stream& stream, std::string_view bytes) {
    return bytes.substr(static_cast<size_t>(stream.CurrentPosition()));
  }

  static bool read_field(Stream& stream, std::string_view bytes, Field& field) {
    const std::uint32_t tag = stream.ReadTag();
    const std::uint32_t wire = tag & 7;
    int size = wire == fixed64 ? 8 : 4;
    if (wire == counted && !stream.ReadVarintSizeAsInt(&size)) return false;
    const std::string_view before = rest(stream, bytes);
    std::uint64_t ignored = 0;
    const bool known = wire == fixed64 || wire == counted || wire == fixed32;
    const bool whole = wire == varint ? stream.ReadVarint64(&ignored) : known && stream.Skip(size);
    field = {tag >> 3, before.substr(0, before.size() - rest(stream, bytes).size())};
    return whole && field.number != 0;
  }

  std::vector<Field> fields_;
};

}  // namespace ingot::inline INGOT_ABI::import
