// Linked into every simulated program. When the program calls exit(), aborts or runs out of time,
// this writes its call stack to the file that GPULAB_BACKTRACE_FILE names, one address a line, so
// that the feedback can name the student's line. Other crashes are the simulator's to report.
#include <fcntl.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdlib>

namespace {

const char* path = nullptr;
std::uintptr_t load_address = 0;

struct Walk {
  int file;
  int frames_left;
};

_Unwind_Reason_Code write_frame(_Unwind_Context* context, void* state) {
  Walk& walk = *static_cast<Walk*>(state);
  int interrupted = 0;
  const std::uintptr_t next = _Unwind_GetIPInfo(context, &interrupted);
  // A return address may belong to the line after the call.
  const std::uintptr_t address = (interrupted != 0 ? next : next - 1) - load_address;
  std::array<char, 24> line{};
  char* end = std::to_chars(line.data(), &line.back(), address, 16).ptr;
  *end++ = '\n';
  const bool written = write(walk.file, line.data(), end - line.data()) > 0;
  return written && --walk.frames_left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void write_stack() {
  Walk walk = {open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644), 64};
  if (walk.file < 0) return;
  _Unwind_Backtrace(write_frame, &walk);
  close(walk.file);
}

void on_signal(int number) {
  write_stack();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

/// The first object that the loader lists is the program itself.
int note_load_address(dl_phdr_info* object, std::size_t, void*) {
  load_address = object->dlpi_addr;
  return 1;
}

/// On a stack of its own, since endless recursion leaves none.
void catch_crashes() {
  static std::array<char, 1 << 16> room;
  const stack_t stack = {room.data(), 0, room.size()};
  sigaltstack(&stack, nullptr);
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    struct sigaction action = {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    sigaction(number, &action, nullptr);
  }
}

/// The priority puts it ahead of the constructors of the student's globals.
[[gnu::constructor(101)]] void install() {
  path = std::getenv("GPULAB_BACKTRACE_FILE");
  if (path == nullptr) return;
  dl_iterate_phdr(note_load_address, nullptr);
  std::atexit(write_stack);
  for (const int number : {SIGABRT, SIGXCPU}) std::signal(number, on_signal);
  // CUDA's passes have no name, and the simulator explains crashes itself.
  const char* pass = std::getenv("GPULAB_PASS");
  if (pass != nullptr && *pass != '\0') catch_crashes();
}

}  // namespace
