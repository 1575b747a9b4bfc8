#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <ingot/core/mapped_file.hpp>
#include <ingot/import/text.hpp>

/// Vocabularies have "é" as one character, and some editors save it as two.
inline ingot::Result<std::string> with_composed_accents(std::string_view text) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return ingot::fail("this is not UTF-8; save it as that");
  return std::string(bytes, bytes + size);
}

/// A phrase for each line that is not blank, with single spaces.
inline ingot::Result<std::vector<std::string>> phrases_in(std::string_view file) {
  constexpr std::size_t most_bytes = 4'000'000;
  if (file.size() > most_bytes) return ingot::fail("it has ", file.size(), " bytes; the most is ", most_bytes);
  INGOT_CHECK(ingot::import::refuse_utf16(file));
  INGOT_TRY(const std::string text, with_composed_accents(ingot::import::without_byte_order_mark(file)));
  std::vector<std::string> phrases;
  for (const std::string_view line : ingot::import::split(text, "\r\n")) {
    std::vector<std::string_view> words = ingot::import::split(line, " \t");
    std::erase(words, "");
    if (!words.empty()) phrases.push_back(fmt::to_string(fmt::join(words, " ")));
  }
  return phrases;
}

inline ingot::Result<std::vector<std::string>> read_phrases(const ingot::Path& path) {
  INGOT_TRY(const auto file, ingot::MappedFile::open(path));
  return ingot::about(ingot::to_string(path), phrases_in(ingot::as_text(file.bytes())));
}
