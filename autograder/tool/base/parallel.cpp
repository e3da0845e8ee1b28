#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

namespace gpulab::tool {

void Slots::lock() {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [this] { return free_ > 0; });
  --free_;
}

void Slots::unlock() {
  const std::lock_guard lock(mutex_);
  ++free_;
  freed_.notify_one();
}

int processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  int thread_count) {
  std::mutex mutex;
  std::size_t next = 0;
  std::exception_ptr error;
  const auto take = [&] {
    const std::lock_guard lock(mutex);
    return error ? count : next++;
  };
  const auto worker = [&] {
    try {
      for (std::size_t index = take(); index < count; index = take()) work(index);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!error) error = std::current_exception();
    }
  };
  std::vector<std::thread> threads(std::min<std::size_t>(count, thread_count));
  for (std::thread& thread : threads) thread = std::thread(worker);
  for (std::thread& thread : threads) thread.join();
  if (error) std::rethrow_exception(error);
}

Outcome run_in_turn(const Command& command) {
  static Slots processors(processor_count());
  const std::lock_guard turn(processors);
  if (command.cancelled && command.cancelled()) return {Ending::cancelled};
  return run_process(command);
}

}  // namespace gpulab::tool
