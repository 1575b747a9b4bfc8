#pragma once

#include <cstdio>
#include <cstdlib>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI::detail {

[[noreturn]] INGOT_NOINLINE inline void assertion_failed(const char* message) noexcept {
  std::fprintf(stderr, "ingot: %s\n", message);
  std::abort();
}

}  // namespace ingot::inline INGOT_ABI::detail

/// Stops a program that broke a precondition, in every build. Bad files and inputs are a `Result` instead.
#define INGOT_ASSERT(condition, message) ((condition) ? void() : ::ingot::detail::assertion_failed(message))

/// The same for checks too frequent for a release build.
#ifdef NDEBUG
#define INGOT_DEBUG_ASSERT(condition, message) static_cast<void>(sizeof(condition))
#else
#define INGOT_DEBUG_ASSERT(condition, message) INGOT_ASSERT(condition, message)
#endif
