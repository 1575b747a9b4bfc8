#pragma once

#include <catch2/catch_message.hpp>

#include <ingot/simd/target.hpp>

namespace ingot::test {

/// Runs `body` on every target that this CPU has; a failure names the target.
template <class Body>
void for_each_target(const Body& body) {
  struct Restore {
    Target target = active_target();
    ~Restore() { cap_target(target); }
  } const restore;
  for (const Target target : all_targets) {
    if (!is_available(target)) continue;
    INFO("on the target " << name_of(cap_target(target)));
    body();
  }
}

}  // namespace ingot::test
