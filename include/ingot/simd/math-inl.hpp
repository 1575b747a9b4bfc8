// Functions of vectors, for any kernel to fuse. docs/precision.md states their errors.

/// Keeps a NaN: x86 returns the second operand when either is one, and Arm returns the NaN.
INGOT_INLINE Floats clamp(Floats x, Floats low, Floats high) { return hn::Min(high, hn::Max(low, x)); }

/// Evaluates c0 + c1 x + c2 x² and so on.
template <class... Higher>
INGOT_INLINE Floats polynomial(Floats x, float c0, Higher... higher) {
  if constexpr (sizeof...(Higher) == 0) {
    static_cast<void>(x);
    return splat(c0);
  } else {
    return hn::MulAdd(polynomial(x, higher...), x, splat(c0));
  }
}

/// It is 0 below -88, keeps its value at 88 above that, and keeps a NaN;
/// Highway's own `Exp` wraps around for large arguments and loses NaN.
INGOT_INLINE Floats exp(Floats x) {
  x = clamp(x, splat(-88), splat(88));
  // Adding 1.5 · 2²³ leaves the nearest integer in the low bits, here with the bias of a float's exponent. It is taken
  // off again as an integer, which -ffast-math cannot cancel.
  const Floats rounder = splat(0x1.8p23F + 127);
  const Ints exponent = hn::BitCast(ints, hn::MulAdd(x, splat(std::numbers::log2e_v<float>), rounder));
  const Floats whole = hn::ConvertTo(floats, exponent - hn::BitCast(ints, rounder));
  // ln 2 in two parts, of which the first multiplies exactly.
  const Floats rest = hn::NegMulAdd(whole, splat(-2.12194440e-4F), hn::NegMulAdd(whole, splat(0.693359375F), x));
  const Floats power = hn::BitCast(floats, hn::ShiftLeft<23>(exponent));
  return power * polynomial(rest, 1, 1, 1.F / 2, 1.F / 6, 1.F / 24, 1.F / 120, 1.F / 720);
}

INGOT_INLINE Floats sigmoid(Floats x) { return splat(1) / (splat(1) + exp(hn::Neg(x))); }

INGOT_INLINE Floats tanh(Floats x) {
  const Floats decay = exp(hn::Abs(x) * splat(-2));
  const Floats away = hn::CopySignToAbs((splat(1) - decay) / (splat(1) + decay), x);
  // Near zero that difference cancels, and the series is short.
  const Floats series = x * polynomial(x * x, 1, -1.F / 3, 2.F / 15, -17.F / 315, 62.F / 2835);
  return hn::IfThenElse(hn::Abs(x) < splat(0.25F), series, away);
}

/// `x` times the sigmoid of `-decay`. As `exp` stops growing, so must a negative `x`, or the ratio would come back.
INGOT_INLINE Floats gated(Floats x, Floats decay) { return hn::Max(splat(-88), x) / (splat(1) + exp(decay)); }

INGOT_INLINE Floats silu(Floats x) { return gated(x, hn::Neg(x)); }

/// GELU in its tanh form, as GPT-2 has it; ½(1 + tanh u) is the sigmoid of 2u.
INGOT_INLINE Floats gelu_tanh(Floats x) {
  constexpr float gain = 2 * 0.7978845608F;
  return gated(x, x * polynomial(x * x, -gain, -gain * 0.044715F));
}

/// GELU itself. The normal tail is Abramowitz and Stegun's 26.2.17.
INGOT_INLINE Floats gelu(Floats x) {
  const Floats size = hn::Min(splat(14), hn::Abs(x));
  const Floats t = splat(1) / hn::MulAdd(size, splat(0.2316419F), splat(1));
  const Floats density = exp(size * size * splat(-0.5F)) * splat(0.3989422804F);
  const Floats tail =
      density * t * polynomial(t, 0.319381530F, -0.356563782F, 1.781477937F, -1.821255978F, 1.330274429F);
  return hn::NegMulAdd(size, tail, hn::Max(splat(0), x));
}

INGOT_INLINE Floats hardsigmoid(Floats x) { return clamp(x + splat(3), splat(0), splat(6)) * splat(1.F / 6); }

/// ln(1 + eˣ): ln(1 + u) = 2 artanh(u / (2 + u)) does not round a small u away.
INGOT_INLINE Floats softplus(Floats x) {
  const Floats decay = exp(hn::Neg(hn::Abs(x)));
  const Floats ratio = decay / (decay + splat(2));
  return hn::MulAdd(ratio, polynomial(ratio * ratio, 2, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9, 2.F / 11, 2.F / 13),
                    hn::Max(splat(0), x));
}

/// x tanh(softplus x); that tanh is n / (n + 2) with n = eˣ (eˣ + 2), and is 1 long before n overflows.
INGOT_INLINE Floats mish(Floats x) {
  const Floats growth = exp(hn::Min(splat(20), x));
  const Floats n = growth * (growth + splat(2));
  return x * (n / (n + splat(2)));
}

/// The natural logarithm of a positive, normal, finite number.
INGOT_INLINE Floats log(Floats x) {
  // x = 2ᵉ · m with m from √½ to √2, and ln m = 2 artanh((m - 1) / (m + 1)).
  const Ints bits = hn::BitCast(ints, x);
  const Ints exponent = hn::ShiftRight<23>(bits - hn::BitCast(ints, splat(std::numbers::sqrt2_v<float> / 2)));
  const Floats mantissa = hn::BitCast(floats, bits - hn::ShiftLeft<23>(exponent));
  const Floats ratio = (mantissa - splat(1)) / (mantissa + splat(1));
  return hn::MulAdd(hn::ConvertTo(floats, exponent), splat(std::numbers::ln2_v<float>),
                    ratio * polynomial(ratio * ratio, 2, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9));
}

/// From -½ to ½, and exact.
INGOT_INLINE Floats less_nearest_integer(Floats x) {
  if constexpr (HWY_ARCH_X86 && this_target == Target::baseline) {
    // SSE2 cannot round, and -ffast-math deletes Highway's substitute. From 2²³ on, every float is an integer.
    return x - hn::IfThenElse(hn::Abs(x) < splat(0x1p23F), hn::ConvertTo(floats, hn::NearestInt(x)), x);
  } else {
    return x - hn::Round(x);
  }
}

/// sin²(πx) for any finite x: the period is 1, so reducing x loses nothing.
INGOT_INLINE Floats sin_squared_pi(Floats x) {
  const Floats rest = less_nearest_integer(x);
  const Floats square = rest * rest;
  return square * polynomial(square, 9.86960411F, -32.4696617F, 42.7269211F, -30.0984764F, 13.0367823F, -3.33570576F);
}

/// sin(2πx).
INGOT_INLINE Floats sin_turns(Floats x) {
  const Floats rest = less_nearest_integer(x);
  // The sine is symmetric about a quarter turn, and up to there its series is short.
  const Floats folded = hn::CopySignToAbs(hn::Min(hn::Abs(rest), splat(0.5F) - hn::Abs(rest)), rest);
  return folded *
         polynomial(folded * folded, 6.28318531F, -41.3417022F, 81.6052493F, -76.7058598F, 42.0586939F, -15.0946426F);
}

/// cos(2πx).
INGOT_INLINE Floats cos_turns(Floats x) { return sin_turns(splat(0.25F) - hn::Abs(less_nearest_integer(x))); }

/// tanh as a ratio of polynomials, for a recurrence, where each step waits for the last: it has half the latency.
/// It stops just short of ±1.
INGOT_INLINE Floats quick_tanh(Floats x) {
  x = clamp(x, splat(-8), splat(8));
  const Floats square = x * x;
  const Floats fourth = square * square;
  const auto quartic = [&](float c1, float c2, float c3, float c4) INGOT_INLINE_LAMBDA {
    return hn::MulAdd(hn::MulAdd(fourth, splat(c4), polynomial(square, c2, c3)), fourth, polynomial(square, 1, c1));
  };
  return x * quartic(0.134467945F, 3.57431197e-3F, 2.19391004e-5F, 1.52924251e-8F) /
         quartic(0.467801243F, 2.61747986e-2F, 3.41571635e-4F, 8.54768018e-7F);
}

/// The same for the sigmoid.
INGOT_INLINE Floats quick_sigmoid(Floats x) { return polynomial(quick_tanh(x * splat(0.5F)), 0.5F, 0.5F); }
