#include "call_site.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace harness {

CallSite CallSite::here() {
  constexpr int most_calls = 64;
  CallSite site;
  site.returns_.resize(most_calls);
  site.returns_.resize(backtrace(site.returns_.data(), most_calls));
  return site;
}

std::vector<Place> CallSite::places(const std::string& note) const {
  std::string command = "addr2line --inlines -e /proc/" + std::to_string(getpid()) + "/exe 0";
  for (void* address : returns_) {
    Dl_info symbol;
    void* found = nullptr;
    if (dladdr1(address, &symbol, &found, RTLD_DL_LINKMAP) == 0) continue;
    const auto* object = static_cast<const link_map*>(found);
    if (*object->l_name != '\0') continue;  // a shared library
    std::array<char, 32> word{};
    std::snprintf(word.data(), word.size(), " %zx",
                  reinterpret_cast<std::size_t>(address) - 1 - object->l_addr);
    command += word.data();
  }
  std::FILE* output = popen(command.c_str(), "r");
  if (output == nullptr) return {};

  std::vector<Place> places;
  const std::string mark = "/" + task_file() + ":";
  std::array<char, 8192> row{};
  while (std::fgets(row.data(), row.size(), output) != nullptr) {
    const std::size_t at = std::string_view(row.data()).rfind(mark);
    if (at == std::string_view::npos || !places.empty()) continue;
    const int line = static_cast<int>(std::strtol(&row[at + mark.size()], nullptr, 10));
    if (line > 0) places.push_back({task_file(), line, note});
  }
  pclose(output);
  return places;
}

}  // namespace harness
