// tests/reference imports whole files in each of the makers' formats, and listens to the result.

#include <ingot/models/hift_table.hpp>

#include "support.hpp"

namespace ingot::import {
namespace {

/// A narrow HiFT under a prefix, without the tensor `left_out`.
Checkpoint narrow_hift(std::string_view prefix, std::string_view left_out = {}) {
  Checkpoint checkpoint("test");
  const TableBuilder table = hift::describe({.mel_bands = 5, .channels = 16, .pitch_channels = 8});
  for (const auto& [name, shape, precision] : table.entries()) {
    if (std::string_view(name) != left_out) succeeded(checkpoint.add(join(prefix, name), filled(shape, 1)));
  }
  return checkpoint;
}

}  // namespace

TEST_CASE("weight norm is folded along the first axis, under either of its names") {
  const auto [lengths, directions] = GENERATE(table<std::string, std::string>(
      {{"up.weight_g", "up.weight_v"},
       {"up.parametrizations.weight.original0", "up.parametrizations.weight.original1"}}));
  Checkpoint checkpoint("test");
  succeeded(checkpoint.add(directions, derive({2, 1, 2}, [] { return Values{3, 4, 0, -2}; })));
  CHECK_THAT(refusal(folded_weight(checkpoint, "up.weight")), ContainsSubstring("lacks the tensor " + lengths));
  succeeded(checkpoint.add(lengths, derive({2, 1, 1}, [] { return Values{10, 7}; })));
  CHECK(succeeded(folded_weight(checkpoint, "up.weight")).read() == Values{6, 8, 0, -7});
}

TEST_CASE("the vocoder is picked out of a larger file, and its prefix tells whose it is") {
  Checkpoint chatterbox = narrow_hift("mel2wav.");
  succeeded(chatterbox.add("flow.conv_pre.weight", filled({3}, 1)));
  const Plan plan = succeeded(make_plan(chatterbox));
  CHECK(plan.tensors.size() == 246);
  CHECK(plan.notes == std::vector<std::string>{"assumed --vocoder chatterbox"});
  CHECK((plan.settings[0].value == 0 && plan.settings[1].value == 1));
  for (const Plan& other : {succeeded(make_plan(narrow_hift(""))), succeeded(make_plan(narrow_hift("generator."))),
                            succeeded(make_plan(chatterbox, {.flags = {{"--vocoder", "cosyvoice2"}}}))}) {
    CHECK((other.settings[0].value == 1 && other.settings[1].value == 0));
  }
}

TEST_CASE("what HiFT cannot be is refused by name") {
  CHECK_THAT(refusal(make_plan(narrow_hift(""), {.precision = Precision::int8})), ContainsSubstring("f32 only"));
  CHECK_THAT(refusal(make_plan(narrow_hift(""), {.flags = {{"--vocoder", "kokoro"}}})), ContainsSubstring("kokoro"));
  Checkpoint other = narrow_hift("", "ups.1.weight");
  CHECK_THAT(refusal(make_plan(other)), ContainsSubstring("lacks the tensor ups.1.weight"));
  succeeded(other.add("ups.1.weight", filled({8, 4, 16}, 1)));
  CHECK_THAT(refusal(make_plan(other)),
             ContainsSubstring("ups.1.weight is [8, 4, 16]") && ContainsSubstring("[8, 4, 11]"));
}

}  // namespace ingot::import
