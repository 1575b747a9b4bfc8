#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <ingot/core/mapped_file.hpp>
#include <ingot/image/camera_frame.hpp>

#include "program.hpp"

/// Files of raw camera frames, and the flags that describe them.
class RawFrames {
 public:
  using Take = std::function<ingot::Result<>(const std::string& name, const ingot::CameraFrame& frame)>;

  void add_flags(CLI::App& flags) {
    std::vector<std::string> formats(ingot::pixel_formats.size());
    std::ranges::transform(ingot::pixel_formats, formats.begin(), &ingot::FormatTraits::name);
    CLI::Option* const format = add_choice(flags, "--format", format_, formats, "The files are raw frames");
    CLI::Option* const size = flags.add_option("--size", size_, "Of a frame")->delimiter('x');
    format->needs(size);
    for (CLI::Option* option :
         {size->option_text("WxH"),
          flags.add_option("--stride", stride_, "Bytes from row to row; default: no padding")->option_text("N"),
          flags.add_option("--crop", crop_, "Before rotation")->delimiter(',')->option_text("X,Y,W,H"),
          flags.add_flag("--no-antialias", aliased_, "Resize as OpenCV's INTER_LINEAR does: faster, and coarser"),
          add_choice(flags, "--rotate", rotation_, {"0", "90", "180", "270"}, "The clockwise turn to upright"),
          add_choice(flags, "--colours", colours_, {"bt601", "bt601-full", "bt709", "bt709-full"}, "Default: bt601")}) {
      option->needs(format);
    }
  }

  [[nodiscard]] bool wanted() const { return format_ < ingot::pixel_formats.size(); }

  /// Calls `take` with each frame of a file, until it fails. An error names the file.
  [[nodiscard]] ingot::Result<> for_each(const ingot::Path& path, example::Program& program, const Take& take) const {
    const std::string name = ingot::to_string(path);
    const ingot::FrameLayout layout{static_cast<ingot::PixelFormat>(format_), size_[0], size_[1], stride_};
    INGOT_TRY(const std::size_t frame_bytes, ingot::about(name, layout.bytes()));
    INGOT_TRY(const ingot::MappedFile file, ingot::MappedFile::open(path));
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(file.bytes().data()), file.bytes().size());
    if (bytes.empty() || bytes.size() % frame_bytes != 0) {
      return ingot::fail(name, ": has ", bytes.size(), " bytes, but a frame at a stride of ", layout.stride_of(0),
                         " has ", frame_bytes, "; check --format, --size and --stride");
    }
    for (std::size_t index = 0; index < bytes.size() / frame_bytes; ++index) {
      INGOT_TRY(ingot::CameraFrame frame, layout.frame(bytes.subspan(index * frame_bytes, frame_bytes)));
      frame.crop = {crop_[0], crop_[1], crop_[2], crop_[3]};
      frame.rotation = static_cast<ingot::Rotation>(rotation_);
      frame.colours = static_cast<ingot::YuvColours>(colours_);
      frame.antialias = !aliased_;
      INGOT_CHECK(take(ingot::join(name, "#", index), frame));
      INGOT_CHECK(program.progress({index + 1, bytes.size() / frame_bytes}));
    }
    return {};
  }

 private:
  /// A flag that sets `index` to the place of its value among `names`.
  static CLI::Option* add_choice(CLI::App& flags, const std::string& flag, std::size_t& index,
                                 const std::vector<std::string>& names, const std::string& help) {
    const auto choose = [&index, names](const std::string& name) {
      index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    };
    return flags.add_option_function<std::string>(flag, choose, help)
        ->transform(CLI::IsMember(names, CLI::ignore_case));
  }

  std::size_t format_ = ingot::pixel_formats.size();
  std::array<std::size_t, 2> size_{};
  std::size_t stride_ = 0;
  std::array<std::size_t, 4> crop_{};
  std::size_t rotation_ = 0;
  std::size_t colours_ = 0;
  bool aliased_ = false;
};
