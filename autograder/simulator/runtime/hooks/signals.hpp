// Faults that no hook sees coming: in the C library, at the end of a stack, in a division.
#pragma once

#include "core/card.hpp"
#include "memory/zeroed_array.hpp"

namespace sim {

/// Where the handler runs for the host thread that makes this, since its own stack may be used up.
class SignalStack {
 public:
  SignalStack();
  ~SignalStack();
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  static constexpr std::size_t bytes = 256 * kib;
  ZeroedArray<char> memory_{bytes};
};

}  // namespace sim
