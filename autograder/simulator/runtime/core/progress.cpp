#include "core/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "device.hpp"
#include "support/json.hpp"

namespace sim {

void Progress::update() {
  constexpr int silent_updates = 2;
  const Time time = std::chrono::steady_clock::now();
  if (time < next_update_) return;
  next_update_ = time + std::chrono::seconds(1);
  const RuntimeLock lock(device.worker_mutex);
  const Launch& launch = device.launch;
  const std::string text =
      fmt::format("launch {} (`{:.30}`), with {} of {} blocks done", launch.number,
                  launch.call.name, launch.blocks_finished.load(), launch.blocks());
  write_event(fmt::format(R"({{"event":"progress","text":{}}})", json_string(text)));
  if (++updates_ <= silent_updates || isatty(STDERR_FILENO) == 0) return;
  if (updates_ == silent_updates + 1 && device.settings.checks) {
    fmt::print(stderr,
               "gpulab: checking takes a while. `run --fast` is quicker, but finds no races.\n");
  }
  fmt::print(stderr, "\r\033[Kgpulab: {:.70}", text);
  is_shown_ = true;
}

void Progress::clear_line() {
  if (std::exchange(is_shown_, false)) fmt::print(stderr, "\r\033[K");
}

}  // namespace sim
