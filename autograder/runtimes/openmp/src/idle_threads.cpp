#include "idle_threads.hpp"

#include <dirent.h>
#include <fcntl.h>

#include <cerrno>
#include <charconv>

#include "kernel_calls.hpp"
#include "threads.hpp"

namespace harness::openmp {
namespace {

// The OpenMP library yields as it spins. After this many tries it has found no task and no lock.
constexpr int yields_of_a_spinner = 32;

// Some waits spin without yielding: `taskwait`, or a loop of the task's own. No way from one call
// of work() to the next takes this much processor time, so a thread that does is stopped by a
// signal. Until it next calls work(), it then gets only a short turn in each round.
constexpr long nanoseconds_of_first_spinner = 20'000'000;
constexpr long nanoseconds_of_later_spinners = 2'000'000;
constexpr long nanoseconds_of_a_turn = 100'000;
constexpr int stop_signal = SIGURG;

std::atomic<long> nanoseconds_of_a_spinner = nanoseconds_of_first_spinner;
thread_local std::atomic<bool> takes_turns = false;
thread_local int yields = 0;  // in this round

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

/// Says that the calling thread is idle. False if no new round began while it slept.
bool sit_out(int round) {
  own_status().spun_in_round = round;
  rounds.wait(round, 2000);
  return rounds.rings() != round;
}

void signal_self_after_turn() {
  thread_local int timer = -1;
  if (timer < 0) {
    sigevent event = {};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = stop_signal;
    event._sigev_un._tid = thread_id();
    syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer);
  }
  const itimerspec once = {{0, 0}, {0, nanoseconds_of_a_turn}};
  syscall(SYS_timer_settime, timer, 0, &once, nullptr);
}

void on_stop_signal(int, siginfo_t* signal, void*) {
  thread_local long turn_began = 0;
  thread_local int round = 0;
  thread_local int unasked_turns = 0;
  const int saved_errno = errno;
  if (signal->si_code == SI_TKILL && !takes_turns) {
    takes_turns = true;
    unasked_turns = 0;
    nanoseconds_of_a_spinner = nanoseconds_of_later_spinners;
    round = rounds.rings();
  }
  if (takes_turns && processor_time(thread_id()) - turn_began >= nanoseconds_of_a_turn / 2) {
    constexpr int most_unasked_turns = 100;  // after which the clock is not waiting for it
    unasked_turns = sit_out(round) ? 0 : unasked_turns + 1;
    takes_turns = unasked_turns < most_unasked_turns;
    round = rounds.rings();
    turn_began = processor_time(thread_id());
  }
  if (takes_turns) signal_self_after_turn();
  errno = saved_errno;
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

  /// A thread that has started since had used none.
  long time_of(int id) const {
    for (int i = 0; i < count; ++i) {
      if (ids[i] == id) return times[i];
    }
    return 0;
  }
};

enum class Verdict { idle, busy, changed };

/// A sleeper counts only if it has not run since `before`: else it may have woken a thread that has
/// already been looked at. A thread that has run for too long since `first` is stopped.
Verdict look_at_threads(int folder, const Snapshot& first, const Snapshot& before, int round) {
  bool busy = false;
  bool changed = false;
  for (int i = 0; i < before.count; ++i) {
    const int id = before.ids[i];
    if (is_known_to_wait(id, round)) continue;
    if (is_asleep(folder, id)) {
      changed = changed || (processor_time(id) != before.times[i] && !is_known_to_wait(id, round));
      continue;
    }
    busy = true;
    if (processor_time(id) - first.time_of(id) >= nanoseconds_of_a_spinner) {
      syscall(SYS_tgkill, syscall(SYS_getpid), id, stop_signal);
    }
  }
  return busy ? Verdict::busy : changed ? Verdict::changed : Verdict::idle;
}

}  // namespace

void prepare_for_spinners() {
  struct sigaction action = {};
  action.sa_sigaction = on_stop_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  __sigaction(stop_signal, &action, nullptr);
}

void note_progress() {
  takes_turns = false;
  yields = 0;
  own_status().spun_in_round = -1;
}

void set_waiting_for_clock(bool waiting) { own_status().waiting_for_clock = waiting; }

bool wait_until_others_idle(const std::atomic<long>& changes, long seen) {
  const auto folder = static_cast<int>(syscall(SYS_openat, AT_FDCWD, thread_folder, O_RDONLY));
  // Waking spinners is slow on a busy machine. While it brings none of them to work, it is done
  // less and less often. That can make one late, by a small part of the time that it has waited.
  static std::atomic<int> looks_in_vain = 0;
  const int looks = ++looks_in_vain;
  const bool wake_spinners = looks % (looks < 16 ? 1 : looks < 64 ? 4 : 16) == 0;
  const Snapshot first(folder);
  Snapshot before = first;
  if (wake_spinners) rounds.ring();
  while (changes == seen) {
    const Verdict verdict = look_at_threads(folder, first, before, rounds.rings());
    if (verdict == Verdict::idle) break;
    if (verdict == Verdict::busy) {
      nap(50);
    } else {
      before = Snapshot(folder);
      rounds.ring();  // The thread that ran may have left them something to do.
    }
  }
  syscall(SYS_close, folder);
  if (changes == seen) return true;
  looks_in_vain = 0;
  return false;
}

}  // namespace harness::openmp

/// Stands in for the C library's. A thread that keeps calling it says that it is idle, and sleeps.
extern "C" int sched_yield() noexcept {
  using namespace harness::openmp;
  thread_local int last_round = -1;
  const int round = rounds.rings();
  if (round != last_round) yields = 0;
  last_round = round;
  if (++yields < yields_of_a_spinner) return 0;
  // The library also yields after each task. Where tasks do not call work(), no round begins, and
  // a sleep after every one of them would take minutes.
  if (!sit_out(round)) yields = 0;
  return 0;
}
