#pragma once

// Where tests find their files. They run in the checkout's top folder; ctest sets INGOT_BUILD_DIR.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

#include <catch2/catch_test_macros.hpp>

namespace ingot::test {

inline std::filesystem::path folder_from_environment(const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);
  return std::filesystem::absolute(value != nullptr && *value != '\0' ? value : otherwise);
}

inline std::filesystem::path build_folder() { return folder_from_environment("INGOT_BUILD_DIR", "build"); }

/// A file or folder of the shared test data, such as "data/images". Skips the test if it is absent.
inline std::filesystem::path shared(const std::filesystem::path& relative) {
  auto path = folder_from_environment("INGOT_SHARED_DIR", "../shared") / relative;
  if (!std::filesystem::exists(path)) SKIP("needs " << path.string());
  return path;
}

/// What ingot_test_import() or ingot_test_download() made, such as "speech.ingot". Skips the test if it is absent.
inline std::filesystem::path fixture(const std::filesystem::path& relative) {
  auto path = build_folder() / "fixtures" / relative;
  if (!std::filesystem::exists(path)) SKIP("needs " << path.string() << ", from ../shared or INGOT_TEST_DOWNLOADS=ON");
  return path;
}

inline std::string read_bytes(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) FAIL("cannot read " << path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

/// A new, empty folder that goes away with this object.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("ingot-test-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes a file in the folder, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace ingot::test
