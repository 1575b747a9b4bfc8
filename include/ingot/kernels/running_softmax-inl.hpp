/// The softmax of a row whose scores come a tile at a time (Milakov and Gimelshein, 2018). A tile is whole vectors.
/// With `Scaled`, scores are multiplied by `scales` on the way in, and weights on the way out.
template <bool Scaled>
class RunningSoftmax {
 public:
  void start() {
    largest_ = none_yet;
    total_ = splat(0);
  }

  /// Hides the scores outside `seen`. Returns what the new largest score leaves of all earlier weights.
  float admit(std::span<float> scores, Range seen, const float* scales) {
    const Floats begin = splat(static_cast<float>(seen.begin));
    const Floats end = splat(static_cast<float>(seen.end));
    Floats largest = splat(largest_);
    Floats column = hn::Iota(floats, 0);
    for (size_t at = 0; at < scores.size(); at += lanes, column = column + splat(lanes)) {
      Floats score = WholeVector::load(&scores[at]);
      if constexpr (Scaled) score = score * WholeVector::load(scales + at);
      score = hn::IfThenElse(hn::And(column >= begin, column < end), score, splat(hidden));
      WholeVector::store(score, &scores[at]);
      largest = hn::Max(largest, score);
    }
    const float before = std::exchange(largest_, hn::ReduceMax(floats, largest));
    if (before == none_yet) return 0;
    const Floats decay = exp(splat(before - largest_));
    total_ = total_ * decay;
    return hn::GetLane(decay);
  }

  /// Turns admitted scores into `weights`, which may be the same.
  void weigh(std::span<const float> scores, const float* scales, float* weights) {
    const Floats largest = splat(largest_);
    Floats total = total_;
    for (size_t at = 0; at < scores.size(); at += lanes) {
      Floats weight = exp(WholeVector::load(&scores[at]) - largest);
      total = total + weight;
      if constexpr (Scaled) {  // The scale beside a hidden score may be anything.
        weight = hn::IfThenZeroElse(weight == splat(0), weight * WholeVector::load(scales + at));
      }
      WholeVector::store(weight, weights + at);
    }
    total_ = total;
  }

  /// Of the weights so far, in every lane.
  [[nodiscard]] INGOT_INLINE Floats total() const { return hn::SumOfLanes(floats, total_); }

 private:
  static constexpr float hidden = std::numeric_limits<float>::lowest();
  static constexpr float none_yet = hidden / 2;  ///< As a largest score, it still gives the hidden no weight.

  Floats total_;  ///< Lane by lane.
  float largest_;
};
