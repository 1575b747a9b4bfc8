#pragma once

#include <algorithm>
#include <csignal>
#include <cstdio>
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

inline std::string command_for(const std::string& name, const std::vector<std::filesystem::path>& arguments) {
  std::string command = quoted_for_shell((build_folder() / "bin" / name).string());
  for (const auto& argument : arguments) command += " " + quoted_for_shell(argument.string());
  return command;
}

/// Runs a program of the build's bin folder. The test's fixtures.cmake makes it a dependency.
inline Outcome run_program(const std::string& name, const std::vector<std::filesystem::path>& arguments,
                           std::string_view input = {}) {
  const TemporaryFolder folder;
  std::string command = command_for(name, arguments);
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

#ifndef _WIN32
/// Runs a program, and presses Ctrl-C once its standard error has `cue`. A signal's status is 128 more than its number.
inline Outcome interrupt_program(const std::string& name, const std::vector<std::filesystem::path>& arguments,
                                 std::string_view cue) {
  const TemporaryFolder folder;
  const std::string command = "echo $$; exec " + command_for(name, arguments) + " </dev/null 2>&1 >" +
                              quoted_for_shell((folder / "output").string());
  std::FILE* const pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor): every word is quoted
  REQUIRE(pipe != nullptr);
  std::string said;
  bool pressed = false;
  for (int byte = std::fgetc(pipe); byte != EOF; byte = std::fgetc(pipe)) {
    said += static_cast<char>(byte);
    if (!pressed && said.ends_with(cue)) pressed = kill(std::stoi(said), SIGINT) == 0;
  }
  const int ending = pclose(pipe);
  return {WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending), read_bytes(folder / "output"),
          said.substr(said.find('\n') + 1)};
}
#endif

}  // namespace ingot::test
