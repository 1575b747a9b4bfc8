// Loads shared objects in the order given, and runs their checks at once.

#include <cstdio>
#include <future>
#include <string_view>
#include <vector>

#include <dlfcn.h>

#include "check.hpp"

int main(int count, char** arguments) {
  if (count < 6 || count % 2 != 0) {
    std::fputs("usage: host local|global PLUG_IN FOLDER PLUG_IN FOLDER...\n", stderr);
    return 2;
  }
  const int scope = std::string_view(arguments[1]) == "global" ? RTLD_GLOBAL : RTLD_LOCAL;
  std::vector<void*> libraries;
  std::vector<std::future<int>> checks;
  for (int at = 2; at < count; at += 2) {
    void* const library = libraries.emplace_back(dlopen(arguments[at], RTLD_NOW | scope));
    void* const entry = library == nullptr ? nullptr : dlsym(library, "check_models");
    if (entry == nullptr) {
      std::fprintf(stderr, "%s\n", dlerror());
      return 2;
    }
    const auto check = reinterpret_cast<decltype(&check_models)>(entry);
    checks.push_back(std::async(std::launch::async, check, "threads", arguments[at + 1]));
  }
  int status = 0;
  for (std::future<int>& check : checks) status |= check.get();
  for (void* library : libraries) status |= dlclose(library);
  return status;
}
