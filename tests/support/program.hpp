#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include "data.hpp"

namespace ingot::test {

struct Outcome {
  int status = 0;  ///< Above 128, or negative, for a crash.
  std::string output;
  std::string errors;
};

inline std::string quoted_for_shell(const std::string& word) {
#ifdef _WIN32
  return '"' + word + '"';
#else
  std::string quoted = "'";
  for (const char character : word) quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
#endif
}

/// Runs a program of the build's bin folder. The test's fixtures.cmake makes it a dependency.
inline Outcome run_program(const std::string& name, const std::vector<std::filesystem::path>& arguments,
                           std::string_view input = {}) {
  const TemporaryFolder folder;
  std::string command = quoted_for_shell((build_folder() / "bin" / name).string());
  for (const auto& argument : arguments) command += " " + quoted_for_shell(argument.string());
  command += " <" + quoted_for_shell(folder.write("input", input).string());
  command += " >" + quoted_for_shell((folder / "output").string());
  command += " 2>" + quoted_for_shell((folder / "errors").string());
  // NOLINTBEGIN(bugprone-command-processor): every word is quoted
#ifdef _WIN32
  const int status = std::system(('"' + command + '"').c_str());
#else
  const int ending = std::system(command.c_str());
  const int status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
#endif
  // NOLINTEND(bugprone-command-processor)
  return {status, read_bytes(folder / "output"), read_bytes(folder / "errors")};
}

}  // namespace ingot::test
