/// The Hadamard transform of one vector's lanes.
template <class Vector>
INGOT_INLINE Vector rotate_lanes(Vector v) {
  const hn::DFromV<Vector> tag;
  // The lower lane of a pair becomes their sum, the upper one their difference.
  const auto butterfly = [&](Vector partners, int distance) INGOT_INLINE_LAMBDA {
    const auto upper = hn::RebindMask(tag, hn::TestBit(hn::Iota(ints, 0), hn::Set(ints, distance)));
    v = hn::MulAdd(v, hn::IfThenElse(upper, splat(-1), splat(1)), partners);
  };
  butterfly(hn::Reverse2(tag, v), 1);
  butterfly(hn::Shuffle1032(v), 2);
  if constexpr (lanes > 4) butterfly(hn::SwapAdjacentBlocks(v), 4);
  if constexpr (lanes > 8) butterfly(hn::ConcatLowerUpper(tag, v, v), 8);
  return v;
}

/// The Hadamard transform of `Vectors` vectors, which stay in registers as far as there are enough.
template <size_t Vectors>
INGOT_INLINE void rotate_block(const float* x, const float* signs, Floats* v) {
  if constexpr (Vectors == 1) {
    *v = rotate_lanes(WholeVector::load(x) * WholeVector::load(signs));
  } else {
    constexpr size_t half = Vectors / 2;
    rotate_block<half>(x, signs, v);
    rotate_block<half>(x + half * lanes, signs + half * lanes, v + half);
    unroll<half>([&](auto i) INGOT_INLINE_LAMBDA {
      const Floats difference = v[i] - v[i + half];
      v[i] = v[i] + v[i + half];
      v[i + half] = difference;
    });
  }
}

template <size_t Block = 128>
void rotate(const float* x, size_t size, size_t block, float* y) {
  if constexpr (Block > 16) {
    if (block < Block) return rotate<Block / 2>(x, size, block, y);
  }
  for (size_t at = 0; at < size; at += Block) {
    Floats v[Block / lanes];
    rotate_block<Block / lanes>(x + at, rotation_signs.data(), v);
    unroll<Block / lanes>([&](auto i) INGOT_INLINE_LAMBDA { WholeVector::store(v[i], y + at + i * lanes); });
  }
}
