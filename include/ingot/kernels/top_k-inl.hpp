/// The index of the first element that is above `threshold` or a NaN, or `size`.
inline size_t first_above(const float* x, size_t size, float threshold) {
  size_t at = 0;
  while (at + lanes <= size && hn::AllTrue(floats, WholeVector::load(x + at) <= splat(threshold))) at += lanes;
  while (at < size && x[at] <= threshold) ++at;
  return at;
}
