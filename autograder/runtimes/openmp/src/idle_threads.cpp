#include "idle_threads.hpp"

#include <dirent.h>
#include <fcntl.h>

#include <charconv>

#include "kernel_calls.hpp"
#include "threads.hpp"

namespace harness::openmp {
namespace {

// The OpenMP library yields as it spins. After this many tries it has found no task and no lock.
constexpr int yields_of_a_spinner = 32;
// A loop of the task's own may spin without yielding. No way from one call of work() to the next
// takes this much processor time.
constexpr long nanoseconds_of_a_spinner = 20'000'000;

struct Status {
  std::atomic<int> id = 0;
  std::atomic<bool> waiting_for_clock = false;
  std::atomic<int> spun_in_round = -1;
};

Status statuses[most_threads + 1];  // the last is for all that come too late

/// Each ring starts a round, in which spinners try again.
Bell rounds;

Status& own_status() {
  Status& status = statuses[thread_number() < most_threads ? thread_number() : most_threads];
  status.id = thread_id();
  return status;
}

bool is_known_to_wait(int id, int round) {
  for (int i = 0; i < threads_numbered && i < most_threads; ++i) {
    const Status& status = statuses[i];
    if (status.id == id) return status.waiting_for_clock || status.spun_in_round == round;
  }
  return false;
}

/// In nanoseconds, or -1 if the thread has ended.
long processor_time(int id) {
  // This is what pthread_getcpuclockid() makes of a thread's id.
  const auto clock = static_cast<clockid_t>(~static_cast<unsigned>(id) << 3 | 6U);
  timespec time = {};
  if (syscall(SYS_clock_gettime, clock, &time) != 0) return -1;
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

bool is_asleep(int folder, int id) {
  char path[24] = {};
  char* end = std::to_chars(path, path + 12, id).ptr;
  for (const char letter : "/stat") *end++ = letter;
  const long file = syscall(SYS_openat, folder, path, O_RDONLY);
  if (file < 0) return true;
  char text[64];  // "ID (NAME) STATE ..."
  long position = syscall(SYS_read, file, text, sizeof text) - 3;
  syscall(SYS_close, file);
  while (position >= 0 && text[position] != ')') --position;
  return position < 0 || text[position + 2] == 'S';
}

/// The process's threads, and the processor time that each had used.
struct Snapshot {
  int count = 0;
  int ids[most_threads];
  long times[most_threads];

  explicit Snapshot(int folder) {
    alignas(dirent64) char entries[32 * most_threads];
    syscall(SYS_lseek, folder, 0L, SEEK_SET);
    const long bytes = syscall(SYS_getdents64, folder, entries, sizeof entries);
    for (long at = 0; at < bytes && count < most_threads;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
      at += entry->d_reclen;
      int id = 0;
      for (const char* digit = entry->d_name; *digit >= '0' && *digit <= '9'; ++digit) {
        id = 10 * id + (*digit - '0');
      }
      if (id == 0) continue;
      ids[count] = id;
      times[count++] = processor_time(id);
    }
  }
};

enum class Verdict { idle, busy, changed };

/// A sleeper counts only if it has not run since `before`: else it may have woken a thread that has
/// already been looked at.
Verdict look_at_threads(int folder, const Snapshot& before, int round) {
  Verdict verdict = Verdict::idle;
  for (int i = 0; i < before.count; ++i) {
    const int id = before.ids[i];
    if (is_known_to_wait(id, round)) continue;
    const bool asleep = is_asleep(folder, id);
    const long used = processor_time(id) - before.times[i];
    if (asleep && used != 0) return Verdict::changed;
    if (!asleep && used < nanoseconds_of_a_spinner) verdict = Verdict::busy;
  }
  return verdict;
}

}  // namespace

void set_waiting_for_clock(bool waiting) { own_status().waiting_for_clock = waiting; }

bool wait_until_others_idle(const std::atomic<long>& changes, long seen) {
  const auto folder = static_cast<int>(syscall(SYS_openat, AT_FDCWD, thread_folder, O_RDONLY));
  Verdict verdict = Verdict::changed;
  while (verdict == Verdict::changed && changes == seen) {
    const Snapshot before(folder);
    rounds.ring();
    const int round = rounds.rings();
    while ((verdict = look_at_threads(folder, before, round)) == Verdict::busy && changes == seen) {
      nap(20);
    }
  }
  syscall(SYS_close, folder);
  return changes == seen;
}

}  // namespace harness::openmp

/// Stands in for the C library's. A thread that keeps calling it says that it is idle, and sleeps.
extern "C" int sched_yield() noexcept {
  using namespace harness::openmp;
  thread_local int last_round = -1;
  thread_local int yields = 0;
  const int round = rounds.rings();
  if (round != last_round) yields = 0;
  last_round = round;
  if (++yields < yields_of_a_spinner) return 0;
  own_status().spun_in_round = round;
  rounds.wait(round, 500);
  return 0;
}
