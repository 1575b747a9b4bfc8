#pragma once

#include <algorithm>
#include <concepts>
#include <type_traits>

#include <ingot/core/arena.hpp>
#include <ingot/core/executor.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// What one value costs a norm, an activation or the quantiser, in the multiply-adds that `Context::parts` counts.
inline constexpr size_t elementwise_cost = 16;

/// What it costs to multiply rows by so many weights. Fetching a weight takes as long as using it for a dozen rows.
constexpr size_t product_cost(size_t rows, size_t weights) noexcept { return std::max<size_t>(rows, 12) * weights; }

/// What a layer is lent for one call: scratch memory and threads. A `Workspace` or a `Stream` makes it.
struct Context {
  Arena* arena = nullptr;
  Executor executor{};
  /// The input ends with this call, so a streaming layer also returns the frames that it was holding back.
  bool last = false;
  /// This call only sizes the arena: `parallel` skips its work, and a layer must take and return the most that it can.
  bool dry = false;

  /// Uninitialised memory, which lasts until the innermost `scope` ends, or else until the model's next call.
  template <class T, size_t... Shape>
    requires std::is_trivially_copyable_v<T>
  [[nodiscard]] INGOT_INLINE View<T, Shape...> scratch(std::integral auto... dynamic) const noexcept {
    const Extents<Shape...> extents{dynamic...};
    return {reinterpret_cast<T*>(arena->take(extents.size() * sizeof(T))), extents};
  }

  /// Scratch for each of `parts` threads alone, as a function from a part to its view.
  template <class T, size_t... Shape>
    requires std::is_trivially_copyable_v<T>
  [[nodiscard]] auto rooms(size_t parts, std::integral auto... dynamic) const noexcept {
    const Extents<Shape...> extents{dynamic...};
    const size_t bytes = extents.size() * sizeof(T);
    const Arena::Pieces pieces =
        executor.concurrency() == 1 ? Arena::Pieces{arena->take(bytes), 0} : arena->take_in_rooms(bytes, parts);
    return [=](size_t part) {
      return View<T, Shape...>(reinterpret_cast<T*>(pieces.first + part * pieces.stride), extents);
    };
  }

  template <size_t Channels>
  [[nodiscard]] INGOT_INLINE Frames<Channels> frames(size_t count) const noexcept {
    return scratch<float, dynamic_extent, Channels>(count);
  }

  /// Take a layer's output first, then a scope for its temporaries.
  Arena::Scope scope() const noexcept { return Arena::Scope(*arena); }

  /// Into how many parts to split work of `cost` multiply-adds: handing a part over takes about a microsecond.
  [[nodiscard]] size_t parts(size_t cost) const noexcept {
    constexpr size_t least_cost_of_a_part = size_t{1} << 17U;
    return std::clamp<size_t>(cost / least_cost_of_a_part, 1, executor.concurrency());
  }

  /// Calls `work(part)` for each of `count` parts, at most one a thread. Take their `rooms` before, not inside.
  template <std::invocable<size_t> Work>
  void parallel(size_t count, const Work& work) const noexcept {
    if (dry) return;
    if (count == 1) return work(0);
    executor.run(count, [&](size_t part) {
      const FlushDenormals flush;
      work(part);
    });
  }

  /// Calls `work(range)` on ranges that cover `size` items, each of which costs `item_cost` multiply-adds.
  template <std::invocable<Range> Work>
  void parallel_for(size_t size, size_t item_cost, const Work& work) const noexcept {
    const size_t count = std::min(size, parts(size * item_cost));
    if (count != 0) parallel(count, [&](size_t part) { work(Range{0, size}.part(part, count)); });
  }
};

}  // namespace ingot::inline INGOT_ABI
