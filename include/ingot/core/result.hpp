#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <ingot/core/assert.hpp>

namespace ingot::inline INGOT_ABI {

/// What went wrong, as one line for a person.
struct Error {
  std::string message;
};

/// Joins text and integers.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// An error whose message joins text and integers: `return fail(name, " has ", count, " rows");`
template <class... Parts>
Error fail(const Parts&... parts) {
  return {join(parts...)};
}

/// A value or an `Error`, with the interface of `std::expected`. Taking the value of an error prints it and aborts.
template <class T = void>
class [[nodiscard]] Result {
  struct Nothing {};
  using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

 public:
  Result()
    requires std::is_void_v<T>
      : value_(Nothing{}) {}
  Result(const Value& value) : value_(value) {}
  Result(Value&& value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }
  explicit operator bool() const noexcept { return has_value(); }
  [[nodiscard]] const Error& error() const noexcept { return error_; }

  Value& operator*() & noexcept { return checked(*this); }
  const Value& operator*() const& noexcept { return checked(*this); }
  Value&& operator*() && noexcept { return std::move(checked(*this)); }
  Value* operator->() noexcept { return &checked(*this); }
  const Value* operator->() const noexcept { return &checked(*this); }

 private:
  static auto& checked(auto& self) noexcept {
    if (!self.value_) detail::assertion_failed(self.error_.message.c_str());
    return *self.value_;
  }

  std::optional<Value> value_;
  Error error_;
};

/// Puts `subject`, such as a file's name, before the message of an error.
template <class T>
Result<T> about(std::string_view subject, Result<T> result) {
  if (!result) return fail(subject, ": ", result.error().message);
  return result;
}

}  // namespace ingot::inline INGOT_ABI

/// Returns the error of a `Result` from the calling function.
#define INGOT_CHECK(...) \
  if (const auto& ingot_checked = (__VA_ARGS__); !ingot_checked) return ingot_checked.error()

/// The same, or else assigns the value: `INGOT_TRY(const auto file, MappedFile::open(path));`
#define INGOT_TRY(target, ...) INGOT_TRY_AS(INGOT_PASTE(ingot_tried_, __LINE__), target, __VA_ARGS__)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration
#define INGOT_TRY_AS(result, target, ...) \
  auto result = (__VA_ARGS__);            \
  if (!result) return result.error();     \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
