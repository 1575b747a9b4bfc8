#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include <ingot/core/result.hpp>
#include <ingot/import/byte_reader.hpp>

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
      if (!run(code))
        return fail("the pickle has the opcode ", code, ", which is out of place or not of protocols 2 to 5");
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

  /// False for an unknown opcode. The names are those of Python's `pickletools`.
  bool run(std::uint8_t code) {
    // clang-format off
    switch (code) {
      case 'N': push(Kind::none); break;                                                  // NONE
      case 0x88: push_integer(1); break;                                                  // NEWTRUE
      case 0x89: push_integer(0); break;                                                  // NEWFALSE
      case 'K': push_integer(input_.read<std::uint8_t>()); break;                         // BININT1
      case 'M': push_integer(input_.read<std::uint16_t>()); break;                        // BININT2
      case 'J': push_integer(input_.read<std::int32_t>()); break;                         // BININT
      case 0x8A: push_long(input_.counted<std::uint8_t>()); break;                        // LONG1
      case 0x8B: push_long(input_.counted<std::uint32_t>()); break;                       // LONG4
      case 'G': push({.text = input_.take(sizeof(double))}); break;                       // BINFLOAT
      case 'C': case 'U': case 0x8C: push_text(input_.counted<std::uint8_t>()); break;    // SHORT_BIN*
      case 'B': case 'T': case 'X': push_text(input_.counted<std::uint32_t>()); break;    // BIN{BYTES,STRING,UNICODE}
      case 0x8D: case 0x8E: case 0x96: push_text(input_.counted<std::uint64_t>()); break;  // BIN*8, BYTEARRAY8
      case '}': push(Kind::dictionary); break;                                            // EMPTY_DICT
      case ')': case ']': case 0x8F: push(Kind::sequence); break;                         // EMPTY_{TUPLE,LIST,SET}
      case 0x85: case 0x86: case 0x87: push(Kind::sequence, pop(code - 0x84U)); break;    // TUPLE{1,2,3}
      case 't': case 0x91: push(Kind::sequence, pop_to_mark()); break;                    // TUPLE, FROZENSET
      case 'a': extend(Kind::sequence, pop(1)); break;                                    // APPEND
      case 'e': case 0x90: extend(Kind::sequence, pop_to_mark()); break;                  // APPENDS, ADDITEMS
      case 's': extend(Kind::dictionary, pop(2)); break;                                  // SETITEM
      case 'u': extend(Kind::dictionary, pop_to_mark()); break;                           // SETITEMS
      case 'c': push_global(); break;                                                     // GLOBAL
      case 0x93: push(Kind::global, pop(2)); break;                                       // STACK_GLOBAL
      case 'R': case 0x81: push(Kind::call, pop(2)); break;                               // REDUCE, NEWOBJ
      case 0x92: push(Kind::call, pop(3)); break;                                         // NEWOBJ_EX
      case 'Q': push(Kind::persistent, pop(1)); break;                                    // BINPERSID
      case 'q': remember(input_.read<std::uint8_t>()); break;                             // BINPUT
      case 'r': remember(input_.read<std::uint32_t>()); break;                            // LONG_BINPUT
      case 0x94: remember(memo_.size()); break;                                           // MEMOIZE
      case 'h': recall(input_.read<std::uint8_t>()); break;                               // BINGET
      case 'j': recall(input_.read<std::uint32_t>()); break;                              // LONG_BINGET
      case 0x80: input_.take(1); break;                                                   // PROTO
      case 0x95: input_.take(8); break;                                                   // FRAME
      case '(': marks_.push_back(stack_.size()); break;                                   // MARK
      case '0': case 'b': pop(1); break;                                                  // POP; BUILD drops the state
      case '1': pop_to_mark(); break;                                                     // POP_MARK
      default: return false;
    }
    // clang-format on
    return true;
  }

  void push(Kind kind, Items items = {}) { push({.kind = kind, .items = std::move(items)}); }
  void push(PickleValue value) { stack_.push_back(&values_.emplace_back(std::move(value))); }
  void push_integer(std::int64_t value) { push({.kind = Kind::integer, .integer = value}); }
  void push_text(std::string_view text) { push({.kind = Kind::text, .text = text}); }

  void push_long(std::string_view digits) {
    if (digits.size() > sizeof(std::int64_t)) return push(Kind::opaque);
    std::int64_t value = !digits.empty() && static_cast<signed char>(digits.back()) < 0 ? -1 : 0;
    digits.copy(reinterpret_cast<char*>(&value), digits.size());
    push_integer(value);
  }

  void push_global() {
    push_text(input_.line());
    push_text(input_.line());
    push(Kind::global, pop(2));
  }

  /// Notes damage unless `condition` holds.
  bool require(bool condition) {
    damaged_ = damaged_ || !condition;
    return condition;
  }

  Items pop(size_t count) {
    if (!require(count <= stack_.size())) return {};
    Items items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }

  Items pop_to_mark() {
    if (!require(!marks_.empty() && marks_.back() <= stack_.size())) return {};
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return pop(count);
  }

  /// A call that is given items made a container, as `OrderedDict()` does.
  void extend(Kind kind, const Items& items) {
    if (!require(!stack_.empty())) return;
    PickleValue& container = *stack_.back();
    if (container.kind == Kind::call) container = {.kind = kind};
    require(container.kind == kind && (kind != Kind::dictionary || items.size() % 2 == 0));
    container.items.insert(container.items.end(), items.begin(), items.end());
  }

  void remember(size_t index) {
    if (require(!stack_.empty())) memo_[index] = stack_.back();
  }

  void recall(size_t index) {
    if (require(memo_.contains(index))) stack_.push_back(memo_[index]);
  }

  ByteReader input_;
  std::deque<PickleValue> values_;
  std::vector<PickleValue*> stack_;
  std::vector<size_t> marks_;
  std::unordered_map<size_t, PickleValue*> memo_;
  bool damaged_ = false;
};

}  // namespace ingot::inline INGOT_ABI::import
