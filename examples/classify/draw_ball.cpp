// Draws a tennis ball on a court, so that the demo needs nobody's photo.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <random>
#include <vector>

#include <png.h>

namespace {

using Colour = std::array<double, 3>;

Colour mix(Colour from, const Colour& to, double share) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = std::lerp(from[i], to[i], std::clamp(share, 0.0, 1.0));
  return from;
}

Colour darken(const Colour& colour, double share) { return mix(colour, {0, 0, 0}, share); }

// Positions are in radii of the ball, from its centre; `grain` is noise from -1 to 1.
Colour court(double x, double y, double grain) {
  const Colour paint = mix({45, 95, 160}, {235, 235, 235}, (0.14 - std::abs(y + 0.3 * x - 1.25)) * 60);
  const double shadow = std::clamp((1 - std::hypot((x - 0.35) / 1.15, (y - 0.8) / 0.42)) * 4, 0.0, 0.6);
  return darken(paint, shadow + 0.05 * (1 + grain));
}

Colour ball(double x, double y, double grain) {
  const double z = std::sqrt(std::max(0.0, 1 - x * x - y * y));
  // The seam is where a saddle cuts the sphere.
  const double u = 0.8 * x + 0.6 * y;
  const double v = 0.8 * y - 0.6 * x;
  const double from_seam = std::abs(0.96 * z + 0.28 * v - 1.3 * (u * u - std::pow(0.96 * v - 0.28 * z, 2))) /
                           std::hypot(1.0, 2.2 * std::hypot(u, v));
  const Colour felt = darken({215, 240, 60}, 0.25 - 3 * from_seam);
  const Colour surface = mix(felt, {240, 240, 225}, (0.04 - from_seam) * 70 + 0.5 * grain);
  const double light = std::max(0.0, -0.35 * x - 0.55 * y + 0.76 * z);
  return darken(surface, 0.55 * (1 - light) + 0.07 * grain);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: draw_ball OUT.png\n", stderr);
    return 1;
  }
  constexpr int side = 320;
  constexpr double radius = 90;
  std::minstd_rand random;  // Unseeded: the same picture every time.
  std::vector<std::uint8_t> pixels;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = (column - side / 2.0) / radius;
      const double y = (row - side / 2.0) / radius;
      const double grain = static_cast<double>(random() % 2001) / 1000 - 1;
      const Colour colour = mix(court(x, y, grain), ball(x, y, grain), (1 - std::hypot(x, y)) * 40 + 0.5 * grain);
      for (const double value : colour) pixels.push_back(static_cast<std::uint8_t>(value));
    }
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = side;
  image.format = PNG_FORMAT_RGB;
  if (png_image_write_to_file(&image, argv[1], 0, pixels.data(), 0, nullptr) != 0) return 0;
  std::fprintf(stderr, "%s: %s\n", argv[1], image.message);
  return 1;
}
