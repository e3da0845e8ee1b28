#include "crashes.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

#include "kernel_calls.hpp"
#include "races.hpp"

namespace harness::openmp {
namespace {

/// Grading's handler, which writes down the call stack and lets the signal end the program.
void (*exit_backtrace)(int) = SIG_DFL;

void on_fatal_signal(int number) {
  static std::atomic<bool> first = true;
  while (!first.exchange(false)) pause();  // another thread is ending the program
  alarm(10);                               // The crash may have left a lock taken.
  report_races();
  if (exit_backtrace != SIG_DFL) exit_backtrace(number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void watch_for_crashes() {
  exit_backtrace = std::signal(SIGABRT, SIG_DFL);
  struct sigaction action = {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_NODEFER;
  for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU}) {
    __sigaction(number, &action, nullptr);
  }
}

}  // namespace harness::openmp
