#pragma once

#include <concepts>

#include <ingot/layers/context.hpp>
#include <ingot/simd/target.hpp>

namespace ingot::inline INGOT_ABI {

/// The scratch memory and threads of one caller, on which a model then runs without allocating.
///
///     const auto run = [&](Context context) { return model(input, context); };
///     Workspace workspace(run);
///     const auto output = workspace(run);  // Valid until the next call.
class Workspace {
 public:
  /// Sizes itself by a dry run of the largest call that it is to serve.
  template <std::invocable<Context> Call>
  explicit Workspace(const Call& largest, Executor executor = {})
      : arena_(Arena::measure([&](Arena& arena) {
          const FlushDenormals flush;
          largest(Context{&arena, executor, true, true});
        })),
        executor_(executor) {
    active_target();  // Reads the environment now, and not on a real-time thread.
  }

  template <std::invocable<Context> Call>
  INGOT_INLINE decltype(auto) operator()(const Call& call) noexcept {
    const FlushDenormals flush;
    const Arena::Scope scope(arena_);
    return call(Context{&arena_, executor_});
  }

  [[nodiscard]] size_t bytes() const noexcept { return arena_.capacity(); }

 private:
  Arena arena_;
  Executor executor_;
};

}  // namespace ingot::inline INGOT_ABI
