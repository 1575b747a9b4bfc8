#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <ingot/import/formats/npy.hpp>
#include <ingot/layers/probe.hpp>

#ifndef INGOT_PROBES
#error "a Recording sees nothing without probes: compile with -DINGOT_PROBES"
#endif

namespace ingot::inline INGOT_ABI::import {

/// Compares the probes of this thread, while it lives, with what tools/record_layers.py wrote into a folder.
///
///     Recording recording("recording");
///     stream.push(input, [](auto) {});
///     if (const Result<> same = recording.compare(); !same) std::puts(same.error().message.c_str());
class Recording final : Observer {
 public:
  explicit Recording(Path folder) : folder_(std::move(folder)), outer_(current) { current = this; }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { current = outer_; }

  /// Names the first layer that differs by more than `tolerance` times its largest recorded value.
  Result<> compare(double tolerance = 1e-4) const {
    if (layers_.empty()) return fail("no probe has run: wrap the layers in Probed, and run the model on this thread");
    Result<> lengths;
    std::string_view previous;
    for (const Layer& layer : layers_) {
      INGOT_TRY(const Distance distance, measure(layer));
      if (distance.largest > tolerance * distance.peak) return describe(layer, distance, previous);
      // PyTorch may trim a layer's output afterwards, so a wrong value further on says more.
      if (lengths && distance.frames != layer.frames()) {
        lengths = fail(layer.name, " gave ", layer.frames(), " frames, but PyTorch ", distance.frames);
      }
      previous = layer.name;
    }
    return lengths;
  }

 private:
  struct Layer {
    std::string name;
    size_t channels;
    Activation fused;
    Values values{};

    [[nodiscard]] size_t frames() const noexcept { return values.size() / channels; }
  };

  struct Distance {
    double largest = 0;
    size_t at = 0;      ///< Of the largest, among the layer's values.
    double peak = 0;    ///< Of the recorded values.
    size_t frames = 0;  ///< Recorded.
  };

  void observe(std::string_view name, MatrixView<const float> frames, Activation fused) override {
    if (frames.extent(1) == 0) return;
    auto layer = std::ranges::find(layers_, name, &Layer::name);
    if (layer == layers_.end()) layer = layers_.insert(layer, Layer{std::string(name), frames.extent(1), fused});
    for (size_t row = 0; row < frames.extent(0); ++row) {
      layer->values.insert(layer->values.end(), frames[row].begin(), frames[row].end());
    }
  }

  /// Goes through the calls of a layer in turn.
  Result<Distance> measure(const Layer& layer) const {
    Distance all;
    for (size_t call = 0;; ++call) {
      const Path path = folder_ / join(layer.name, call == 0 ? "" : join("@", call), ".npy");
      if (std::error_code ignored; call != 0 && !std::filesystem::exists(path, ignored)) return all;
      INGOT_TRY(const NpyArray recorded, read_npy(path));
      INGOT_TRY(const Distance one, measure_call(layer, all.frames * layer.channels, recorded));
      all = {std::max(all.largest, one.largest), one.largest > all.largest ? one.at : all.at,
             std::max(all.peak, one.peak), all.frames + one.frames};
    }
  }

  /// PyTorch has the channels last or, after the batch, first. If both fit, the nearer counts.
  static Result<Distance> measure_call(const Layer& layer, size_t first, NpyArray recorded) {
    const Shape& shape = recorded.shape;
    const bool last = shape.rank > 0 && shape[shape.rank - 1] == layer.channels;
    const bool leading = shape[0] == layer.channels || (shape[0] == 1 && shape[1] == layer.channels);
    if (!last && !leading) {
      return fail(layer.name, " has ", layer.channels, " channels, but its output in PyTorch is ", to_string(shape));
    }
    const MatrixView<float> flat(recorded.values.data(), 1, recorded.values.size());
    activate(flat, {layer.fused}, flat);
    const Distance as_it_is = distance(layer, first, recorded.values);
    if (!leading) return as_it_is;
    Values turned(recorded.values.size());
    ingot::detail::transpose(recorded.values.data(), layer.channels, as_it_is.frames, turned.data());
    const Distance transposed = distance(layer, first, turned);
    return last && as_it_is.largest < transposed.largest ? as_it_is : transposed;
  }

  static Distance distance(const Layer& layer, size_t first, const Values& recorded) {
    Distance found{.frames = recorded.size() / layer.channels};
    for (size_t at = first; at < std::min(layer.values.size(), first + recorded.size()); ++at) {
      const float got = layer.values[at];
      const float want = recorded[at - first];
      if (is_finite(want)) found.peak = std::max<double>(found.peak, std::abs(want));
      double difference = got == want ? 0 : std::numeric_limits<double>::infinity();
      if (is_finite(got) && is_finite(want)) difference = std::abs(double{got} - want);
      if (difference > found.largest) found = {difference, at, found.peak, found.frames};
    }
    return found;
  }

  static Error describe(const Layer& layer, const Distance& distance, std::string_view previous) {
    std::array<char, 96> sizes{};
    std::snprintf(sizes.data(), sizes.size(), "by %.3g, where PyTorch's values reach %.3g,", distance.largest,
                  distance.peak);
    return fail(layer.name, " is the first layer that differs: ", sizes.data(), " at frame ",
                distance.at / layer.channels, ", channel ", distance.at % layer.channels,
                previous.empty() ? "" : join("; ", previous, " before it agrees"));
  }

  Path folder_;
  Observer* outer_;
  std::vector<Layer> layers_;  ///< In the order of their first outputs.
};

}  // namespace ingot::inline INGOT_ABI::import
