/// The horizontal pass for one column of a strip, from `row` on.
INGOT_INLINE Floats blend_strip_column(const detail::StripComponent& component, size_t column, size_t row) {
  constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  const Range taps = component.columns->taps(column);
  const std::int32_t* const weights = component.columns->weights(column);
  const std::uint8_t* sample = component.first + (taps.begin - component.columns->taps(0).begin) * component.step + row;
  Ints sum = hn::Zero(ints);
  for (size_t tap = 0; tap < taps.size(); ++tap, sample += component.step) {
    sum = sum + hn::PromoteTo(ints, hn::LoadU(bytes, sample)) * hn::Set(ints, weights[tap]);
  }
  return hn::ConvertTo(floats, sum) * splat(1.0F / (1 << AxisFilter::fraction_bits));
}

/// The horizontal pass, the conversion of colours, normalisation and rotation.
inline void finish_strip(const std::array<detail::StripComponent, 3>& components,
                         const std::array<detail::ChannelRecipe, 3>& recipes, detail::StripTarget target) {
  for (size_t column = 0; column < components[0].columns->size(); ++column) {
    float finished[3][detail::strip_rows];
    for (size_t row = 0; row < detail::strip_rows; row += lanes) {
      Floats blended[3];
      INGOT_UNROLL_FOR(i, 3) blended[i] = blend_strip_column(components[i], column, row);
      INGOT_UNROLL_FOR(channel, 3) {
        const detail::ChannelRecipe& recipe = recipes[channel];
        Floats level = splat(recipe.bias);
        INGOT_UNROLL_FOR(i, 3) level = hn::MulAdd(blended[i], splat(recipe.mix[i]), level);
        level = hn::Clamp(level, splat(0), splat(255));
        hn::StoreU(hn::MulAdd(level, splat(recipe.scale), splat(recipe.shift)), floats, &finished[channel][row]);
      }
    }
    float* const top = target.first + static_cast<std::ptrdiff_t>(column) * target.column_step;
    for (size_t row = 0; row < target.rows; ++row) {
      float* const pixel = top + static_cast<std::ptrdiff_t>(row) * target.row_step;
      INGOT_UNROLL_FOR(channel, 3) pixel[channel] = finished[channel][row];
    }
  }
}
