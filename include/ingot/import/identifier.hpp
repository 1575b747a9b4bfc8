#pragma once

#include <string>
#include <string_view>

#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Whether a global variable may have this name.
inline bool is_free_identifier(std::string_view name) {
  constexpr std::string_view taken =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
      " compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype"
      " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
      " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
      " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template"
      " this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t"
      " while xor xor_eq hwy ingot main std xsimd ";
  return !name.empty() && name.find_first_not_of(identifier_characters) == std::string_view::npos &&
         (name[0] < '0' || name[0] > '9') && taken.find(join(" ", name, " ")) == std::string_view::npos;
}

/// An identifier that is close to a file's stem.
inline std::string identifier_like(std::string_view stem) {
  std::string name;
  for (const char character : stem) {
    const bool allowed = character != '_' && identifier_characters.find(character) != std::string_view::npos;
    if (allowed || (!name.empty() && name.back() != '_')) name += allowed ? character : '_';
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return "model";
  return is_free_identifier(name) ? name : "model_" + name;
}

}  // namespace ingot::inline INGOT_ABI::import
