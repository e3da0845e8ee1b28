// Spreads work over the machine's processors.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

#include "base/process.hpp"

namespace gpulab::tool {

/// A lock that so many threads may hold at once.
class Slots {
 public:
  explicit Slots(int count) : free_(count) {}
  void lock();
  void unlock();

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

/// How many processors this process may use.
int processor_count();

/// Calls work(0) to work(count - 1), started in that order, on so many threads. After
/// an exception no more are started, and it is thrown again here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  int thread_count = processor_count());

/// As run_process(), but waits until a processor is free of other commands run this way, so that
/// parallel loops can nest without overloading the machine.
Outcome run_in_turn(const Command& command);

}  // namespace gpulab::tool
