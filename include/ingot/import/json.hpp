#pragma once

#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <ingot/import/lazy_tensor.hpp>
#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import {

using Json = nlohmann::json;

inline constexpr size_t max_json_size = 100'000'000;
inline constexpr size_t max_json_values = 4'000'000;  ///< Each takes up to 100 bytes once parsed.
inline constexpr size_t max_nesting = 64;

namespace detail {

/// Finds what the parser would let through or only throw: deep nesting, too many values, repeated keys and the
/// place of a syntax error.
class JsonChecker final : public Json::json_sax_t {
 public:
  [[nodiscard]] const Error& error() const noexcept { return error_; }

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_array(size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }

  bool start_object(size_t /*size*/) override {
    keys_.emplace_back();
    return keys_.size() <= max_nesting ? count() : refuse(fail("the JSON is nested over ", max_nesting, " deep"));
  }
  bool end_object() override {
    keys_.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    return keys_.back().insert(name).second || refuse(fail("the JSON has the key ", quote(name), " twice"));
  }
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& cause) override {
    const std::string_view text = cause.what();
    return refuse(fail("the JSON is cut short or damaged: ", text.substr(text.find(' ') + 1, 200)));
  }

 private:
  bool count() {
    return ++values_ <= max_json_values || refuse(fail("the JSON has over ", max_json_values, " values"));
  }

  bool refuse(Error error) {
    error_ = std::move(error);
    return false;
  }

  std::vector<std::set<std::string>> keys_;
  size_t values_ = 0;
  Error error_;
};

}  // namespace detail

inline Result<Json> parse_json(std::string_view text) {
  INGOT_CHECK(refuse_utf16(text));
  if (text.size() > max_json_size) return fail("the JSON has over ", max_json_size, " bytes");
  detail::JsonChecker checker;
  if (!Json::sax_parse(text, &checker)) return checker.error();
  return Json::parse(text);
}

/// JSON text on one line. Bytes that are not UTF-8 become U+FFFD.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// The value at the end of a path of keys; null if there is none.
template <class... Keys>
const Json& member(const Json& object, std::string_view key, Keys... further) {
  static const Json absent;
  const auto found = object.find(key);
  const Json& value = found == object.end() ? absent : *found;
  if constexpr (sizeof...(further) == 0) {
    return value;
  } else {
    return member(value, further...);
  }
}

/// Empty unless the value is a string.
inline std::string_view text_of(const Json& value) {
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : std::string_view();
}

inline Result<std::uint64_t> count_at(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  if (!value.is_number_unsigned()) return fail(key, " is ", quote(dump(value)), ", not a whole number");
  return value.get<std::uint64_t>();
}

inline Result<std::vector<std::uint64_t>> counts_at(const Json& object, std::string_view key) {
  const Json& list = member(object, key);
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_number_unsigned))) {
    return fail(key, " is ", quote(dump(list)), ", not a list of whole numbers");
  }
  return list.get<std::vector<std::uint64_t>>();
}

inline Result<Shape> shape_at(const Json& object, std::string_view key) {
  INGOT_TRY(const auto extents, counts_at(object, key));
  return make_shape(extents);
}

}  // namespace ingot::inline INGOT_ABI::import
