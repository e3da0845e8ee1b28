#include "core/settings.hpp"

#include <cstdio>
#include <cstdlib>

#include "device.hpp"

namespace sim {
namespace {

std::uint64_t number_from_environment(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr) return 0;
  char* end = nullptr;
  const std::uint64_t value = std::strtoull(text, &end, 10);
  if (*end != '\0' || *text == '-') {
    std::fprintf(stderr, "gpulab: %s must be a whole number, not \"%s\"\n", name, text);
    std::_Exit(2);
  }
  return value;
}

}  // namespace

Settings read_settings() {
  return {.events_file = std::getenv("GPULAB_SIM_EVENTS"),
          .launch_events = number_from_environment("GPULAB_SIM_LAUNCHES") != 0,
          .launch_details = number_from_environment("GPULAB_SIM_LAUNCHES") > 1,
          .checks = number_from_environment("GPULAB_SIM_FAST") == 0,
          .seed = number_from_environment("GPULAB_SIM_SEED"),
          .max_steps = number_from_environment("GPULAB_SIM_MAX_STEPS")};
}

void write_event(const std::string& json) {
  const char* path = device.settings.events_file;
  if (path == nullptr) return;
  static std::FILE* const file = std::fopen(path, "ae");
  if (file == nullptr || std::fprintf(file, "%s\n", json.c_str()) < 0 || std::fflush(file) != 0) {
    std::perror(path);
    std::_Exit(2);
  }
}

}  // namespace sim
