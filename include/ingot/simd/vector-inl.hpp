// The vocabulary of kernel bodies. Every target has vectors of a fixed size, so arrays of them and operators work.

inline constexpr hn::ScalableTag<float> floats;
inline constexpr hn::ScalableTag<std::int32_t> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
inline constexpr size_t lanes = hn::MaxLanes(floats);

/// Whether an instruction converts between floats of 16 and 32 bits.
inline constexpr bool converts_halves = !HWY_ARCH_X86 || this_target != Target::baseline;

template <size_t Value>
using Constant = std::integral_constant<size_t, Value>;

template <class Body, size_t... Index>
INGOT_INLINE void unroll(const Body& body, std::index_sequence<Index...> /*indices*/) {
  (body(Constant<Index>()), ...);
}

/// Calls `body` with each `Constant` below `Count`, so that arrays indexed by it stay in registers.
template <size_t Count, class Body>
INGOT_INLINE void unroll(const Body& body) {
  unroll(body, std::make_index_sequence<Count>());
}

/// Calls `body` with the `Constant` that equals `value`, which lies between 1 and `Max`.
template <size_t Max, class Body>
INGOT_INLINE void with_constant(size_t value, const Body& body) {
  unroll<Max>([&](auto index) INGOT_INLINE_LAMBDA {
    if (value == index + 1) body(Constant<index + 1>());
  });
}

/// The same pointer, of which the compiler forgets the origin. g++ otherwise keeps a register for each of its offsets.
template <class T>
INGOT_INLINE T* opaque(T* pointer) {
#if HWY_COMPILER_GCC_ACTUAL
  asm("" : "+r"(pointer));
#endif
  return pointer;
}

/// What is fetched ahead may lie past the end of a matrix, where a pointer may not point.
INGOT_INLINE std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }
INGOT_INLINE void prefetch(std::uintptr_t address) {
  hwy::Prefetch(reinterpret_cast<const std::byte*>(address));  // NOLINT(*-int-to-ptr)
}

INGOT_INLINE Floats splat(float value) { return hn::Set(floats, value); }

/// `sum + factor * vector`. Arm reads the factor from one lane; spreading it first would take a multiplier's turn.
INGOT_INLINE Floats add_scaled(Floats sum, float factor, Floats vector) {
#if HWY_ARCH_ARM_A64 && !HWY_COMPILER_MSVC
  asm("fmla %0.4s, %1.4s, %2.s[0]" : "+w"(sum.raw) : "w"(vector.raw), "w"(factor));
  return sum;
#else
  return hn::MulAdd(splat(factor), vector, sum);
#endif
}

/// The registers that each row of a tile needs beside its sums: for Arm, compilers load all of a step's factors first.
inline constexpr size_t registers_of_a_factor = HWY_ARCH_X86 ? 0 : 1;

/// Loads and stores of a whole vector, at any alignment.
struct WholeVector {
  static constexpr size_t count = lanes;

  template <class Tag = decltype(floats)>
  INGOT_INLINE static hn::Vec<Tag> load(const hn::TFromD<Tag>* from, Tag tag = {}) {
    return hn::LoadU(tag, from);
  }
  /// `filler` takes the place of lanes past the end.
  INGOT_INLINE static Floats load_or(Floats /*filler*/, const float* from) { return load(from); }
  template <class Vector>
  INGOT_INLINE static void store(Vector value, hn::TFromV<Vector>* to) {
    hn::StoreU(value, hn::DFromV<Vector>(), to);
  }
};

/// Loads and stores that touch only the first `count` lanes; the others load as zero.
struct PartialVector {
  size_t count;

  template <class Tag = decltype(floats)>
  INGOT_INLINE hn::Vec<Tag> load(const hn::TFromD<Tag>* from, Tag tag = {}) const {
    return hn::LoadN(tag, from, count);
  }
  INGOT_INLINE Floats load_or(Floats filler, const float* from) const {
    return hn::LoadNOr(filler, floats, from, count);
  }
  template <class Vector>
  INGOT_INLINE void store(Vector value, hn::TFromV<Vector>* to) const {
    hn::StoreN(value, hn::DFromV<Vector>(), to, count);
  }
};

/// Covers `size` elements with calls of `body(offset, access)`; `access` is a `WholeVector`, or last a `PartialVector`.
template <size_t Lanes = lanes, class Body>
INGOT_INLINE void for_each_vector(size_t size, const Body& body) {
  size_t at = 0;
  for (; at + Lanes <= size; at += Lanes) body(at, WholeVector());
  if (size % Lanes != 0) body(at, PartialVector{size % Lanes});
}

/// Joins each `term(offset, access)` to `start`, lane by lane, in several chains so that no `join` waits for the last.
template <class Vector, class Term, class Join>
INGOT_INLINE Vector reduce_vectors(size_t size, Vector start, const Term& term, const Join& join) {
  Vector chains[]{start, start, start, start};
  size_t at = 0;
  for (; at + 4 * lanes <= size; at += 4 * lanes) {
    INGOT_UNROLL_FOR(i, 4) chains[i] = join(chains[i], term(at + i * lanes, WholeVector()));
  }
  Vector all = join(join(chains[0], chains[1]), join(chains[2], chains[3]));
  for_each_vector(size - at,
                  [&](size_t rest, auto access) INGOT_INLINE_LAMBDA { all = join(all, term(at + rest, access)); });
  return all;
}

/// Joins for that. Those of the standard library are not compiled for the target.
struct Add {
  INGOT_INLINE Floats operator()(Floats a, Floats b) const { return a + b; }
};
struct Larger {
  template <class Vector>
  INGOT_INLINE Vector operator()(Vector a, Vector b) const {
    return hn::Max(a, b);
  }
};
