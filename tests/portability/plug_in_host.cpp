// Loads two shared objects and runs their checks at once. Each changes its own target as it goes.

#include <cstdio>
#include <future>

#include <dlfcn.h>

#include "check.hpp"

namespace {

int check_plug_in(const char* path, const char* folder) {
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void* const entry = library == nullptr ? nullptr : dlsym(library, "check_models");
  if (entry == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  const int status = reinterpret_cast<decltype(&check_models)>(entry)("threads", folder);
  return dlclose(library) == 0 ? status : 1;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) {
    std::fputs("usage: host PLUG_IN PLUG_IN FOLDER\n", stderr);
    return 2;
  }
  auto first = std::async(std::launch::async, check_plug_in, arguments[1], arguments[3]);
  const int second = check_plug_in(arguments[2], arguments[3]);
  return first.get() | second;
}
