#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include <ingot/import/blob.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A Python value as inert data: nothing that it names is imported or called.
struct PickleValue {
  enum class Kind : std::uint8_t {
    opaque,  ///< A value that no checkpoint needs, such as a float.
    none,
    integer,     ///< Booleans too.
    text,        ///< Bytes too.
    sequence,    ///< A tuple, list or set.
    dictionary,  ///< Its items are key, value, key, value...
    global,      ///< Its items are the module and the name.
    call,        ///< Its items are the callable and its arguments, as a sequence.
    persistent,  ///< Its item is the id of data that is stored outside the pickle.
  };

  Kind kind = Kind::opaque;
  std::int64_t integer = 0;
  std::string_view text{};
  std::vector<const PickleValue*> items{};

  /// An opaque value if there is no such item, so that a look-up can be checked once, at its end.
  const PickleValue& operator[](size_t index) const {
    static const PickleValue absent;
    return index < items.size() ? *items[index] : absent;
  }

  /// The value under a key of a dictionary, or an opaque one.
  [[nodiscard]] const PickleValue& at(std::string_view key) const {
    size_t index = kind == Kind::dictionary ? 0 : items.size();
    while (index < items.size() && items[index]->text != key) index += 2;
    return (*this)[index + 1];
  }

  [[nodiscard]] bool names(std::string_view module, std::string_view name) const {
    return kind == Kind::global && (*this)[0].text == module && (*this)[1].text == name;
  }
};

/// Python's pickle machine, protocols 2 to 5. Its values live as long as it and the bytes do.
class Unpickler {
 public:
  static constexpr size_t max_operations = 4'000'000;

  explicit Unpickler(std::string_view bytes) : input_(bytes) {}

  /// Reads the next pickle of the input.
  Result<const PickleValue*> load() {
    stack_.clear();
    marks_.clear();
    memo_.clear();
    for (size_t count = 0; count < max_operations; ++count) {
      const auto code = input_.read<std::uint8_t>();
      if (input_.overran()) return fail("the pickle is cut short");
      if (code == '.' && !stack_.empty()) return stack_.back();
      if (!push_scalar(code) && !build_container(code) && !build_object(code) && !use_memo(code) && !control(code)) {
        return fail("the pickle has the opcode ", code, ", which is out of place or not of protocols 2 to 5");
      }
      if (damaged_) return fail("the pickle is damaged: opcode ", code, " lacks its operands");
    }
    return fail("the pickle has more than ", max_operations, " operations");
  }

  /// The bytes after the last pickle.
  [[nodiscard]] std::string_view rest() const noexcept { return input_.rest(); }

  /// The ids of all data outside the pickles read so far.
  [[nodiscard]] std::vector<const PickleValue*> persistent_ids() const {
    Items ids;
    for (const PickleValue& value : values_) {
      if (value.kind == Kind::persistent) ids.push_back(&value[0]);
    }
    return ids;
  }

 private:
  using Kind = PickleValue::Kind;
  using Items = std::vector<const PickleValue*>;

  bool push_scalar(std::uint8_t code) {
    switch (code) {
      case 'N':
        return push({.kind = Kind::none});
      case 0x88:
        return push_integer(1);  // NEWTRUE
      case 0x89:
        return push_integer(0);  // NEWFALSE
      case 'K':
        return push_integer(input_.read<std::uint8_t>());
      case 'M':
        return push_integer(input_.read<std::uint16_t>());
      case 'J':
        return push_integer(input_.read<std::int32_t>());
      case 0x8A:
        return push_long(input_.counted<std::uint8_t>());
      case 0x8B:
        return push_long(input_.counted<std::uint32_t>());
      case 'G':
        return push({.text = input_.take(sizeof(double))});
      case 'C':
      case 'U':
      case 0x8C:
        return push_text(input_.counted<std::uint8_t>());
      case 'B':
      case 'T':
      case 'X':
        return push_text(input_.counted<std::uint32_t>());
      case 0x8D:
      case 0x8E:
      case 0x96:
        return push_text(input_.counted<std::uint64_t>());
      default:
        return false;
    }
  }

  bool build_container(std::uint8_t code) {
    switch (code) {
      case '}':
        return push({.kind = Kind::dictionary});
      case ')':
      case ']':
      case 0x8F:
        return push({.kind = Kind::sequence});
      case 0x85:  // TUPLE1 to TUPLE3
      case 0x86:
      case 0x87:
        return push({.kind = Kind::sequence, .items = pop(code - 0x84U)});
      case 't':
      case 0x91:
        return push({.kind = Kind::sequence, .items = pop_to_mark()});
      case 'a':
        return extend(Kind::sequence, pop(1));
      case 'e':
      case 0x90:
        return extend(Kind::sequence, pop_to_mark());
      case 's':
        return extend(Kind::dictionary, pop(2));
      case 'u':
        return extend(Kind::dictionary, pop_to_mark());
      default:
        return false;
    }
  }

  bool build_object(std::uint8_t code) {
    switch (code) {
      case 'c':  // GLOBAL
        push_text(input_.line());
        push_text(input_.line());
        [[fallthrough]];
      case 0x93:
        return push({.kind = Kind::global, .items = pop(2)});
      case 'R':  // REDUCE, NEWOBJ and NEWOBJ_EX
      case 0x81:
        return push({.kind = Kind::call, .items = pop(2)});
      case 0x92:
        return push({.kind = Kind::call, .items = pop(3)});
      case 'Q':
        return push({.kind = Kind::persistent, .items = pop(1)});
      default:
        return false;
    }
  }

  bool use_memo(std::uint8_t code) {
    switch (code) {
      case 'q':
        return remember(input_.read<std::uint8_t>());
      case 'r':
        return remember(input_.read<std::uint32_t>());
      case 0x94:
        return remember(memo_.size());
      case 'h':
        return recall(input_.read<std::uint8_t>());
      case 'j':
        return recall(input_.read<std::uint32_t>());
      default:
        return false;
    }
  }

  bool control(std::uint8_t code) {
    switch (code) {
      case 0x80:
        input_.take(1);
        break;  // PROTO
      case 0x95:
        input_.take(8);
        break;  // FRAME
      case '(':
        marks_.push_back(stack_.size());
        break;
      case 'b':  // BUILD: an object's state is dropped.
      case '0':
        pop(1);
        break;
      case '1':
        pop_to_mark();
        break;
      default:
        return false;
    }
    return true;
  }

  bool push(PickleValue value) {
    stack_.push_back(&values_.emplace_back(std::move(value)));
    return true;
  }
  bool push_integer(std::int64_t value) { return push({.kind = Kind::integer, .integer = value}); }
  bool push_text(std::string_view text) { return push({.kind = Kind::text, .text = text}); }

  bool push_long(std::string_view digits) {
    if (digits.size() > sizeof(std::int64_t)) return push({});
    std::int64_t value = !digits.empty() && static_cast<signed char>(digits.back()) < 0 ? -1 : 0;
    digits.copy(reinterpret_cast<char*>(&value), digits.size());
    return push_integer(value);
  }

  Items pop(size_t count) {
    if (count > stack_.size()) return note_damage();
    Items items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }

  Items pop_to_mark() {
    if (marks_.empty() || marks_.back() > stack_.size()) return note_damage();
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return pop(count);
  }

  /// A call that is given items made a container, as `OrderedDict()` does.
  bool extend(Kind kind, const Items& items) {
    if (stack_.empty()) return damaged_ = true;
    PickleValue& container = *stack_.back();
    if (container.kind == Kind::call) container = {.kind = kind};
    damaged_ |= container.kind != kind || (kind == Kind::dictionary && items.size() % 2 != 0);
    container.items.insert(container.items.end(), items.begin(), items.end());
    return true;
  }

  bool remember(size_t index) {
    if (stack_.empty()) return damaged_ = true;
    memo_[index] = stack_.back();
    return true;
  }

  bool recall(size_t index) {
    const auto found = memo_.find(index);
    if (found == memo_.end()) return damaged_ = true;
    stack_.push_back(found->second);
    return true;
  }

  Items note_damage() {
    damaged_ = true;
    return {};
  }

  ByteReader input_;
  std::deque<PickleValue> values_;
  std::vector<PickleValue*> stack_;
  std::vector<size_t> marks_;
  std::unordered_map<size_t, PickleValue*> memo_;
  bool damaged_ = false;
};

}  // namespace ingot::inline INGOT_ABI::import
