#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <ingot/audio/log_mel.hpp>
#include <ingot/import/formats/npy.hpp>

#include "audio_file.hpp"

/// The values of a `.npy` file, all of which must be finite.
inline ingot::Result<ingot::import::NpyArray> read_finite_array(const ingot::Path& path) {
  INGOT_TRY(ingot::import::NpyArray array, ingot::import::read_npy(path));
  if (!std::ranges::all_of(array.values, ingot::is_finite)) {
    return ingot::fail(ingot::to_string(path), ": it holds a NaN or an infinity");
  }
  return array;
}

/// An array `[bands, frames]` or `[1, bands, frames]`, frame by frame.
inline ingot::Result<std::vector<float>> read_mel_array(const ingot::Path& path, std::size_t bands) {
  INGOT_TRY(const auto array, read_finite_array(path));
  const ingot::Shape& shape = array.shape;
  const std::size_t band_axis = shape.rank == 3 && shape[0] == 1 ? 1 : 0;
  const auto refuse = [&](const std::string& cause) {
    return ingot::fail(ingot::to_string(path), ": its shape is ", to_string(shape), ", ", cause);
  };
  if (shape.rank != band_axis + 2) return refuse(ingot::join("but a mel is [", bands, ", frames]"));
  const std::size_t frames = shape[band_axis + 1];
  if (shape[band_axis] != bands) {
    return refuse(ingot::join("which is ", shape[band_axis], " bands, but the model takes ", bands,
                              frames == bands ? "; transpose it" : ""));
  }
  std::vector<float> mel(array.values.size());
  for (std::size_t at = 0; at < mel.size(); ++at) mel[at] = array.values[at % bands * frames + at / bands];
  return mel;
}

/// The mel of a recording at any rate, frame by frame.
template <std::size_t Bands>
ingot::Result<std::vector<float>> read_mel_of_recording(const ingot::Path& path) {
  if constexpr (Bands != ingot::hift_mel.bands) {
    return ingot::fail(ingot::to_string(path), ": a model of ", Bands, " bands takes only mels, in .npy files");
  }
  INGOT_TRY(auto recording, example::AudioReader::open(path));
  const ingot::LogMel<ingot::hift_mel> front_end;
  ingot::Stream stream(front_end, {.max_frames = ingot::hift_mel.sample_rate});
  std::vector<float> mel;
  INGOT_CHECK(recording.feed(stream, ingot::hift_mel.sample_rate,
                             [&](auto frames) { mel.insert(mel.end(), frames.flat().begin(), frames.flat().end()); }));
  return mel;
}

/// Tells a mel from a recording by its contents.
template <std::size_t Bands>
ingot::Result<std::vector<float>> read_mel(const ingot::Path& path) {
  INGOT_TRY(const auto file, ingot::MappedFile::open(path));
  const bool is_array = ingot::as_text(file.bytes()).starts_with(ingot::import::npy_magic);
  INGOT_TRY(std::vector<float> mel, is_array ? read_mel_array(path, Bands) : read_mel_of_recording<Bands>(path));
  if (mel.empty()) return ingot::fail(ingot::to_string(path), ": it is shorter than one frame, of 20 ms");
  return mel;
}
