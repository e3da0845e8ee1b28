#include "hooks/signals.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "execution/lanes.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim {
namespace {

[[noreturn]] void crash_thread(std::string message, std::string advice) {
  fail_thread({Kind::Crash,
               std::move(message),
               std::move(advice),
               {{site_here(), "in " + device.launch.describe(*current)}}},
              cudaErrorLaunchFailure);
}

// Returns only if the access may be tried again.
void on_kernel_fault(int signal, Address address) {
  if (signal == SIGFPE) {
    crash_thread("integer division by zero",
                 "A GPU would go on with a meaningless result. Guard the division.");
  }
  if (signal == SIGILL)
    crash_thread("a kernel runs into an invalid instruction",
                 "Does every function return its value?");
  if (is_stack_guard(current->stack, address)) {
    fail_thread({Kind::StackOverflow,
                 "a thread runs out of stack",
                 "A thread has at most 512 KiB. Look for endless recursion or a huge local array.",
                 {{site_here(), "in " + device.launch.describe(*current)}}},
                cudaErrorIllegalAddress);
  }
  Allocation* allocation = device.arena.find(address);
  // Another worker may have opened it since the fault.
  if (allocation != nullptr && !allocation->freed &&
      (!allocation->open || Range{allocation->base, allocation->capacity}.contains(address)))
    return device.arena.open(*allocation);
  fail_thread(explain_bad_access({address, 1, Access::Read}), cudaErrorIllegalAddress);
}

void on_host_fault(int signal, Address address) {
  const Allocation* allocation = device.arena.find(address);
  if (allocation != nullptr && signal == SIGSEGV) {
    const RawAccess raw{address, 1, Access::Read};
    stop_program(allocation->freed || allocation->host_may_touch()
                     ? explain_bad_access(raw)
                     : explain_host_touching_device(raw));
  }
  std::fflush(nullptr);
  release_findings();
  report({Kind::Crash,
          fmt::format("host code crashes: {}",
                      signal == SIGFPE ? "division by zero" : strsignal(signal)),
          signal == SIGSEGV ? "Look for a null or dangling pointer, an overrun, endless recursion, "
                              "or a local array too large for the stack."
                            : "This is in the program's C++ on the CPU, not in a kernel.",
          {{site_here(), "it happens here"}}});
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal, siginfo_t* info, void* context) {
  if (signal == SIGFPE && info->si_code == FPE_FLTINV && catch_nan(context)) return;
  const Address address = address_of(info->si_addr);
  current != nullptr ? on_kernel_fault(signal, address) : on_host_fault(signal, address);
}

[[gnu::constructor]] void install_signal_handlers() {
  static const SignalStack* const for_main_thread [[maybe_unused]] = new SignalStack;
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  // A failing thread leaves the handler by a jump to the scheduler, so no signal may stay blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(signal, &action, nullptr);
}

}  // namespace

SignalStack::SignalStack() {
  const stack_t stack{&memory_[0], 0, bytes};
  sigaltstack(&stack, nullptr);
}

SignalStack::~SignalStack() {
  const stack_t none{nullptr, SS_DISABLE, 0};
  sigaltstack(&none, nullptr);
}

}  // namespace sim
