#include "base/waiting_clock.hpp"
#include "base/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>

namespace gpulab::tool {
namespace {

bool has_busy_thread(const fs::path& process) {
  std::error_code gone;
  for (fs::directory_iterator thread(process / "task", gone), end; !gone && thread != end;
       thread.increment(gone)) {
    std::string line;
    std::getline(std::ifstream(thread->path() / "stat"), line);
    // The state follows the name, which may hold anything: see proc(5).
    const std::size_t name_end = line.rfind(") ");
    if (name_end != line.npos && line.find_first_of("RDTt", name_end) == name_end + 2) return true;
  }
  return false;
}

bool is_asleep(pid_t group) {
  if (has_busy_thread("/proc/" + std::to_string(group))) return false;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    const pid_t id = std::atoi(entry->path().filename().c_str());
    if (id > 0 && id != group && getpgid(id) == group && has_busy_thread(*entry)) return false;
  }
  return true;
}

}  // namespace

double WaitingClock::seconds(double elapsed) {
  constexpr double period = 0.2;
  const double gap = elapsed - last_sample_;
  if (gap < period) return asleep_;
  last_sample_ = elapsed;
  // After a long gap this process was held up itself, and knows nothing of the time between.
  if (is_asleep(group_)) asleep_ += std::min(gap, 2 * period);
  return asleep_;
}

}  // namespace gpulab::tool
