#include "start_up.hpp"

#include <fcntl.h>
#include <sys/personality.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "current_case.hpp"
#include "gpulab/harness/events.hpp"
#include "idle_threads.hpp"
#include "kernel_calls.hpp"
#include "threads.hpp"

extern "C" {
extern void* __libc_stack_end;  // where argc, argv and the environment lie
void __sanitizer_set_death_callback(void (*callback)());
int omp_control_tool(int command, int modifier, void* argument);
}

namespace harness::openmp {
namespace {

bool has_started = false;

void on_sanitizer_death() {
  if (has_started) std::abort();
  constexpr char message[] =
      "error: ThreadSanitizer cannot start. It needs unlimited virtual memory (ulimit -v), and\n"
      "less randomness in addresses than some kernels use: sudo sysctl vm.mmap_rnd_bits=28\n";
  syscall(SYS_write, STDERR_FILENO, message, sizeof message - 1);
  syscall(SYS_exit_group, 2);
}

/// Before clang 18, the sanitizer cannot run with addresses as random as Ubuntu 24.04's kernel
/// makes them. A container may forbid this call, and the program then tries its luck.
void restart_at_fixed_addresses() {
  const long persona = syscall(SYS_personality, 0xffffffffUL);
  if (persona < 0 || (persona & ADDR_NO_RANDOMIZE) != 0) return;
  if (syscall(SYS_personality, persona | ADDR_NO_RANDOMIZE) < 0) return;
  const auto* stack = static_cast<const long*>(__libc_stack_end);
  syscall(SYS_execve, "/proc/self/exe", stack + 1, stack + stack[0] + 2);
}

/// The priority puts it ahead of the task's globals, which may start the OpenMP library.
[[gnu::constructor(102)]] void replace_users_settings() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::string_view(*entry).find('='));
    if (name.starts_with("OMP_") || name.starts_with("KMP_") || name.starts_with("GOMP_")) {
      if (name != "OMP_TOOL_LIBRARIES") names.emplace_back(name);
    }
  }
  for (const std::string& name : names) unsetenv(name.c_str());
  setenv("OMP_NUM_THREADS", std::to_string(usual_threads).c_str(), 1);
  setenv("KMP_BLOCKTIME", "0", 1);             // A thread that waits goes to sleep at once.
  setenv("KMP_AFFINITY", "disabled", 1);       // The machine's cores do not matter.
  setenv("KMP_FORCE_REDUCTION", "atomic", 1);  // Archer hides the accesses of the other methods.
  setenv("KMP_WARNINGS", "off", 1);
}

}  // namespace

void require_race_detector() {
  has_started = true;
  if (access(thread_folder, R_OK) != 0) give_up("the tests need /proc, which is not mounted");
  constexpr int flush = 3;
  constexpr int no_tool = -2;
  omp_get_max_threads();  // starts the library
  if (current_pass() != optimised_pass && omp_control_tool(flush, 0, nullptr) == no_tool) {
    give_up(
        "OpenMP did not load Archer, without which right code would seem to have races.\n"
        "Install it (sudo apt-get install libomp-dev), and delete the build folder.");
  }
}

extern "C" {

/// The sanitizer calls this before it lays out its memory, when not even the C library is ready.
const char* __tsan_default_options() {
  restart_at_fixed_addresses();
  __sanitizer_set_death_callback(on_sanitizer_death);
  return "";
}

// A task that asks how many cores there are must get the same verdict on one as on many.
int __wrap_omp_get_num_procs() { return omp_get_max_threads(); }
unsigned __wrap__ZNSt6thread20hardware_concurrencyEv() { return omp_get_max_threads(); }

// If a taskloop has no iterations, clang's count of them can be negative, or wrap around. With a
// `grainsize`, the library would then make billions of tasks that do nothing. The default schedule
// makes only a few for each thread, and still runs every iteration of a loop that is really long.
void __real___kmpc_taskloop(void*, int, void*, int, std::int64_t*, std::int64_t*, std::int64_t, int,
                            int, std::uint64_t, void*);
void __wrap___kmpc_taskloop(void* place, int thread, void* task, int is_deferred,
                            std::int64_t* first, std::int64_t* last, std::int64_t stride,
                            int has_no_group, int schedule, std::uint64_t grain, void* copy_task) {
  if (*last < 0 || *last >= 1 << 25) schedule = 0;
  __real___kmpc_taskloop(place, thread, task, is_deferred, first, last, stride, has_no_group,
                         schedule, grain, copy_task);
}

// The OpenMP library registers itself in /dev/shm. Some versions stop if there is none, as in the
// sandbox, and all leave the file behind if a test is killed. This keeps it in the test's folder.
int shm_open(const char* name, int flags, mode_t mode) { return open(name + 1, flags, mode); }
int shm_unlink(const char* name) { return unlink(name + 1); }

}  // extern "C"

}  // namespace harness::openmp
