#include "sign_result.hpp"

#include <cstdio>
#include <cstring>

namespace harness {
namespace {

char secret[64];

void take_secret(int, char**, char** environment) {
  constexpr char name[] = "GPULAB_SECRET_FILE=";
  for (; *environment != nullptr; ++environment) {
    if (std::strncmp(*environment, name, sizeof name - 1) != 0) continue;
    const char* path = *environment + sizeof name - 1;
    std::FILE* file = std::fopen(path, "r");
    if (file == nullptr) return;
    secret[std::fread(secret, 1, sizeof secret - 1, file)] = '\0';
    std::fclose(file);
    std::remove(path);
  }
}

/// The loader calls it before any constructor, of whatever priority, and before getenv() works.
[[gnu::used, gnu::section(".preinit_array")]] auto* const first_of_all = take_secret;

}  // namespace

std::string sign_result(const std::string& record) {
  if (secret[0] == '\0') return "";
  return std::to_string(std::hash<std::string>{}(secret + record)) + "\n";
}

}  // namespace harness
