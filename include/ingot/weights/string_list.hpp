#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <ingot/core/mapped_file.hpp>
#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

/// Labels or a vocabulary, read in place: a u32 count, the u32 end of each string, then their bytes.
class StringList {
 public:
  StringList() = default;

  /// No bytes are an empty list.
  static Result<StringList> parse(Bytes bytes) {
    StringList list;
    if (bytes.empty()) return list;
    const size_t words = bytes.size() / word;
    if (words == 0 || read_as<std::uint32_t>(bytes.data()) >= words) return fail("a list of strings is cut short");
    list.ends_ = bytes.subspan(word, read_as<std::uint32_t>(bytes.data()) * word);
    list.text_ = as_text(bytes.subspan(word + list.ends_.size()));
    for (size_t index = 0; index < list.size(); ++index) {
      const Range range = list.range(index);
      if (range.begin > range.end || range.end > list.text_.size()) return fail("a list of strings is damaged");
    }
    return list;
  }

  static std::string encode(std::span<const std::string> strings) {
    std::string head = field_bytes(static_cast<std::uint32_t>(strings.size()));
    std::string text;
    for (const std::string& each : strings) head += field_bytes(static_cast<std::uint32_t>((text += each).size()));
    return head + text;
  }

  [[nodiscard]] size_t size() const noexcept { return ends_.size() / word; }

  /// Empty past the end.
  std::string_view operator[](size_t index) const noexcept {
    return index < size() ? text_.substr(range(index).begin, range(index).size()) : std::string_view();
  }

 private:
  static constexpr size_t word = sizeof(std::uint32_t);

  [[nodiscard]] Range range(size_t index) const noexcept {
    const auto end = [&](size_t of) -> size_t { return read_as<std::uint32_t>(&ends_[of * word]); };
    return {index == 0 ? 0 : end(index - 1), end(index)};
  }

  Bytes ends_;
  std::string_view text_;
};

}  // namespace ingot::inline INGOT_ABI
