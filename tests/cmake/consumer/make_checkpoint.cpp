// usage: make_checkpoint OUT.safetensors VALUE

#include <cstdint>
#include <fstream>
#include <string>

int main(int /*count*/, char** arguments) {
  const std::string header = R"({"gain": {"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}})";
  const std::uint64_t size = header.size();
  const float value = std::stof(arguments[2]);
  std::ofstream file(arguments[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(&size), sizeof size) << header;
  file.write(reinterpret_cast<const char*>(&value), sizeof value);
}
