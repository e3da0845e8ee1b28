// Each CUDA thread runs on a stack of its own, so that it can stop at a barrier and go on later.
#pragma once

#include <vector>

#include "core/program.hpp"

namespace sim {

class StackPool {
 public:
  Range take();
  void give_back(Range stack) { spare_.push_back(stack); }
  [[nodiscard]] bool contains(Address address) const;

 private:
  std::vector<Range> all_, spare_;
};

/// Whether a fault at this address means that the stack has run out.
bool is_stack_guard(Range stack, Address address);

// These two save the present context in `*from`. One that is never resumed needs no unwinding.

/// Starts run_threads() on a stack.
void start_context(void** from, Range stack);
void switch_context(void** from, void* to);

/// In lanes.cpp.
[[noreturn]] void run_threads();

}  // namespace sim
