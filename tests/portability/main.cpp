#include <cstdio>

#include "check.hpp"

int main(int count, char** arguments) {
  if (count == 3) return check_models(arguments[1], arguments[2]);
  std::fputs("usage: check record|compare|threads|long FOLDER\n", stderr);
  return 2;
}
