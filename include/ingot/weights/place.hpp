#pragma once

#include <string_view>
#include <type_traits>

#include <ingot/core/fixed_string.hpp>
#include <ingot/weights/table_builder.hpp>

namespace ingot::inline INGOT_ABI {

/// A name in a table, as a type: a tensor's, or the prefix of a layer's tensors. Made by `at` and `inside`.
template <const WeightTable& Table, FixedString Path>
struct Place {
  static constexpr const WeightTable& table = Table;
  static constexpr std::string_view name = Path;
  static constexpr bool exists = Table.contains(name);
  static constexpr Descriptor descriptor = Table[name];
};

/// One step of a path: text, or the index of a block.
struct PathStep {
  Name name;

  constexpr PathStep(const char* text) noexcept : name(Name::join(text)) {}
  constexpr PathStep(std::integral auto index) noexcept : name(Name::join(static_cast<size_t>(index))) {}
};

namespace detail {

/// `Text` in a string of its own size, which keeps symbols and messages short.
template <FixedString Text>
inline constexpr auto trimmed = FixedString<std::string_view(Text).size() + 1>::join(Text);

constexpr auto join_path(std::string_view path, std::initializer_list<PathStep> steps) noexcept {
  auto joined = FixedString<256>::join(path);
  for (const PathStep& step : steps) joined = FixedString<256>::join(joined, joined.text[0] == 0 ? "" : ".", step.name);
  return joined;
}

/// Clang prints only the first 35 characters of a string, so a longer name goes into a message in two parts.
template <FixedString... Parts>
struct Named {};

template <FixedString Tensor>
constexpr auto named() noexcept {
  constexpr std::string_view name = Tensor;
  constexpr size_t printed = 35;
  if constexpr (name.size() <= printed) {
    return Named<Tensor>();
  } else {
    constexpr size_t cut = name.size() - printed;
    return Named<FixedString<cut + 1>::join(name.substr(0, cut)), FixedString<printed + 1>::join(name.substr(cut))>();
  }
}

constexpr Name shape_text(std::string_view opening, const Shape& shape) noexcept {
  Name text;
  for (const size_t extent : shape) text = Name::join(text, text.text[0] == 0 ? "" : ", ", extent);
  return Name::join(opening, " [", text, "]");
}

/// A message, as a type that a compiler prints.
template <class Tensor, FixedString InTable, FixedString InLayer>
struct WrongShape {};

template <class Mistake>
inline constexpr bool is_allowed = false;

template <Shape Want, const WeightTable& Table, FixedString Tensor>
  requires(!Place<Table, Tensor>::exists || Place<Table, Tensor>::descriptor.shape != Want)
constexpr auto wrong_shape(Place<Table, Tensor> place) noexcept {
  constexpr Name in_table =
      decltype(place)::exists ? shape_text("the table has", Table[Tensor].shape) : Name::join("the table lacks it");
  return WrongShape<decltype(named<Tensor>()), trimmed<in_table>, trimmed<shape_text("the layer needs", Want)>>();
}

}  // namespace detail

/// The place below another: `inside<"layers", 3>(place)`.
template <PathStep... Steps, const WeightTable& Table, FixedString Path>
constexpr auto inside(Place<Table, Path> /*outer*/) noexcept {
  return Place<Table, detail::trimmed<detail::join_path(Path, {Steps...})>>();
}

/// A place in a table; its steps are joined by dots: `at<table, "blocks", 3, "expand">`.
template <const WeightTable& Table, PathStep... Steps>
inline constexpr auto at = inside<Steps...>(Place<Table, "">());

/// The descriptor of the `weight` of the layer at a place, and its precision.
template <class At>
inline constexpr Descriptor weight_at = decltype(inside<"weight">(At()))::descriptor;
template <class At>
inline constexpr Precision precision_at = weight_at<At>.precision;

/// Fails to compile, with the tensor's name and both shapes, unless the tensor at a place has the shape `Want`.
template <Shape Want, class At>
constexpr void require_shape(At place) noexcept {
  if constexpr (requires { detail::wrong_shape<Want>(place); }) {
    static_assert(detail::is_allowed<decltype(detail::wrong_shape<Want>(place))>,
                  "a tensor is missing, or has another shape");
  }
}

namespace detail {

/// Names no type if the tensor `Leaf` inside a place has the shape `Want`.
template <class At, PathStep Leaf, Shape Want>
using MistakeIn = decltype(wrong_shape<Want>(inside<Leaf>(At())));

}  // namespace detail

}  // namespace ingot::inline INGOT_ABI

/// Moves that error to the line that binds a layer of ours. Its last argument is the shape.
/// It declares deleted constructors, for one place and for two, which are the best match if the tensor `leaf` inside
/// the first lacks the shape. A constraint would not do: g++ drops its reasons from an error in a member's initializer.
#define INGOT_REFUSE_WRONG_SHAPE(Layer, leaf, ...)                                      \
  template <const WeightTable& Table, FixedString Prefix,                               \
            class Mistake = detail::MistakeIn<Place<Table, Prefix>, leaf, __VA_ARGS__>> \
  Layer(const Weights&, Place<Table, Prefix>, float = 0) = delete;                      \
  template <const WeightTable& Table, FixedString Prefix, class Next,                   \
            class Mistake = detail::MistakeIn<Place<Table, Prefix>, leaf, __VA_ARGS__>> \
    requires std::is_class_v<Next>                                                      \
  Layer(const Weights&, Place<Table, Prefix>, Next, float = 0) = delete
