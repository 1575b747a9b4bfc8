#pragma once

// The program's commands. They are compiled apart from the command line's parser, as both are slow to compile.

#include <string>
#include <vector>

#include <ingot/import/options.hpp>

namespace ingot::tool {

struct Request {
  Path source;
  Path weights;
  Path stem;
  std::string name;
  bool json = false;
  import::Options options;
};

/// Each family's name, with its flags.
std::vector<std::pair<std::string_view, std::span<const import::Flag>>> family_flags();

// Each returns what to print.
Result<std::string> run_inspect(const Request& request);
Result<std::string> run_import(const Request& request);
Result<std::string> run_verify(const Request& request);

}  // namespace ingot::tool
