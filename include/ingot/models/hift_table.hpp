#pragma once

#include <array>
#include <string_view>

#include <ingot/weights/table_builder.hpp>

namespace ingot::inline INGOT_ABI {

/// The generator of Li et al., "HiFTNet: A Fast High-Quality Neural Vocoder with Harmonic-plus-Noise Filter and Inverse
/// Short Time Fourier Transform" (2023), as Chatterbox and CosyVoice2 have it.
namespace hift {

inline constexpr std::string_view model_name = "hift";

inline constexpr size_t sample_rate = 24000;
inline constexpr size_t samples_per_frame = 480;
inline constexpr size_t harmonics = 9;
inline constexpr size_t fft_size = 16;
inline constexpr size_t hop = 4;
inline constexpr size_t spectrum_channels = fft_size + 2;
inline constexpr size_t pitch_layers = 5;

struct StageShape {
  size_t rate;           ///< Of the upsampling.
  size_t kernel;         ///< Likewise.
  size_t source_stride;  ///< From the source's spectrum down to this stage's rate.
  size_t source_kernel;
  size_t source_block_kernel;
};

inline constexpr auto stages = std::to_array<StageShape>({{8, 16, 15, 30, 7}, {5, 11, 3, 6, 7}, {3, 7, 1, 1, 11}});
inline constexpr std::array<size_t, 3> block_kernels{3, 7, 11};

/// The defaults describe both Chatterbox and CosyVoice2.
struct Config {
  size_t mel_bands = 80;
  size_t channels = 512;  ///< Before the first stage; each stage halves them.
  size_t pitch_channels = 512;
};

/// Where the two differ. A weight file carries its own, so this does not change a model's type.
struct Variant {
  bool interpolated_phase = false;  ///< See `PhaseRule`.
  bool fade_in = true;              ///< Mutes an utterance's first frame, and fades its second in.
};
inline constexpr Variant chatterbox{};
inline constexpr Variant cosyvoice2{.interpolated_phase = true, .fade_in = false};

constexpr auto settings_of(const Variant& variant) noexcept {
  return std::array{Setting{"interpolated_phase", variant.interpolated_phase ? 1.0 : 0.0, false},
                    Setting{"fade_in", variant.fade_in ? 1.0 : 0.0, false}};
}

/// The sizes of the model that a table describes.
constexpr Config config_of(const WeightTable& table) noexcept {
  const Shape input = table["conv_pre.weight"].shape;
  return {input[1], input[0], table["f0_predictor.condnet.0.weight"].shape[0]};
}

constexpr void describe_block(TableBuilder& table, const Name& block, size_t channels, size_t kernel) noexcept {
  for (size_t unit = 0; unit < 3; ++unit) {
    for (size_t layer = 1; layer <= 2; ++layer) {
      table.add(Name::join(block, ".activations", layer, ".", unit, ".alpha"), {channels});
      table.add_with_bias(Name::join(block, ".convs", layer, ".", unit), {channels, channels, kernel});
    }
  }
}

/// The makers' names, with weight norm folded.
constexpr TableBuilder describe(const Config& config) noexcept {
  TableBuilder table{model_name};
  for (const Setting& setting : settings_of(chatterbox)) table.set(setting);
  for (size_t layer = 0; layer < pitch_layers; ++layer) {
    table.add_with_bias(Name::join("f0_predictor.condnet.", 2 * layer),
                        {config.pitch_channels, layer == 0 ? config.mel_bands : config.pitch_channels, 3});
  }
  table.add_with_bias("f0_predictor.classifier", {1, config.pitch_channels});
  table.add_with_bias("m_source.l_linear", {1, harmonics});
  table.add_with_bias("conv_pre", {config.channels, config.mel_bands, 7});
  for (size_t index = 0; index < stages.size(); ++index) {
    const StageShape& stage = stages[index];
    const size_t out = config.channels >> (index + 1);
    table.add(Name::join("ups.", index, ".weight"), {config.channels >> index, out, stage.kernel});
    table.add(Name::join("ups.", index, ".bias"), {out});
    table.add_with_bias(Name::join("source_downs.", index), {out, spectrum_channels, stage.source_kernel});
    describe_block(table, Name::join("source_resblocks.", index), out, stage.source_block_kernel);
    for (size_t block = 0; block < block_kernels.size(); ++block) {
      describe_block(table, Name::join("resblocks.", index * block_kernels.size() + block), out, block_kernels[block]);
    }
  }
  table.add_with_bias("conv_post", {spectrum_channels, config.channels >> stages.size(), 7});
  return table;
}

/// `hift::table<{}>` fits the published checkpoints.
template <Config Of>
inline constexpr WeightTable table = built_table<Of>;

}  // namespace hift

}  // namespace ingot::inline INGOT_ABI
