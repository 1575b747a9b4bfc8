INGOT_NOINLINE inline void log_bands(MatrixView<const float> spectra, const Range* bands, const float* weights,
                                     LogScale scale, MatrixView<float> levels) {
  for (size_t column = 0; column < levels.extent(1); column += lanes) {
    const PartialVector access{std::min(lanes, levels.extent(1) - column)};
    const auto row = [&](size_t index) INGOT_INLINE_LAMBDA { return access.load(&spectra(index, column)); };
    const float* weight = weights;
    for (size_t band = 0; band < levels.extent(0); ++band) {
      Floats sum = splat(scale.offset);
      for (size_t bin = bands[band].begin; bin < bands[band].end; ++bin) {
        const Floats real = row(2 * bin);
        const Floats imaginary = row(2 * bin + 1);
        const Floats power = hn::MulAdd(real, real, hn::MulAdd(imaginary, imaginary, splat(scale.power_offset)));
        sum = hn::MulAdd(scale.spectrum == Spectrum::power ? power : hn::Sqrt(power), splat(*weight++), sum);
      }
      // The floor and the logarithm would both make a number of a NaN.
      access.store(hn::IfThenElse(hn::IsFinite(sum), log(hn::Max(sum, splat(scale.floor))), sum),
                   &levels(band, column));
    }
  }
}
