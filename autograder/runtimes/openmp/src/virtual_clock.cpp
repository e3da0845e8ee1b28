// A thread in work() waits until its end is the earliest, and no other thread can do anything. So
// a dynamic schedule gives each chunk to the thread that would be free first, on any machine, and
// no thread gets through the loop before the others have begun.
#include "virtual_clock.hpp"

#include "gpulab/harness/openmp.hpp"
#include "idle_threads.hpp"
#include "kernel_calls.hpp"
#include "threads.hpp"

namespace harness::openmp {
namespace {

struct Worker {
  bool waiting = false;
  long ends_at = 0;
  long item = 0;
  long work = 0;
  Bell bell;
};

std::atomic<bool> taken = false;  // the lock for all that follows
Worker workers[most_threads];
long now = 0;
int waiting = 0;
int test_thread = 0;
bool outsider = false;
std::atomic<long> changes = 0;  // counts each start and end of a wait
std::atomic<bool> has_tasks = false;
std::atomic<bool> paused = false;

int known_threads() { return threads_numbered < most_threads ? +threads_numbered : most_threads; }

Worker* next_to_end() {
  Worker* next = nullptr;
  for (Worker* each = workers; each != workers + known_threads(); ++each) {
    if (!each->waiting) continue;
    if (next == nullptr || each->ends_at < next->ends_at ||
        (each->ends_at == next->ends_at && each->item < next->item)) {
      next = each;
    }
  }
  return next;
}

/// Ends the wait, unless a thread has started or ended one since `seen`.
bool try_to_end(Worker& self, long seen) {
  const SpinGuard guard(taken);
  if (paused || changes != seen) return false;
  now = self.ends_at;
  self.waiting = false;
  note_progress();
  set_waiting_for_clock(false);
  --waiting;
  ++changes;
  return true;
}

void ring_next() {
  const SpinGuard guard(taken);
  if (Worker* next = next_to_end()) next->bell.ring();
}

void wait_for_turn(Worker& self) {
  const int team = team_size();
  const bool is_large = team > 16;
  while (true) {
    const int heard = self.bell.rings();
    long seen = 0;
    bool is_next = false;
    bool whole_team_waits = false;
    {
      const SpinGuard guard(taken);
      seen = changes;
      is_next = next_to_end() == &self;
      whole_team_waits = waiting >= team;
    }
    if (!is_next) {
      // In a small team, nobody rings if the thread before this one goes off to wait for something
      // else. A large one would fill the processor by looking so often, and so passes the turn on.
      self.bell.wait(heard, is_large ? 100'000 : 2000);
    } else if ((whole_team_waits || wait_until_others_idle(changes, seen)) &&
               try_to_end(self, seen)) {
      if (is_large) ring_next();
      return;
    }
  }
}

}  // namespace

int team_size() {
  int size = 1;
  for (int level = omp_get_level(); level > 0; --level) size *= omp_get_team_size(level);
  return size;
}

void work(long item, long ticks) {
  note_progress();
  if (thread_number() >= most_threads) return;
  Worker& self = workers[thread_number()];
  const bool in_region = omp_get_level() > 0;
  Worker* next = nullptr;
  {
    const SpinGuard guard(taken);
    outsider = outsider || (!in_region && thread_id() != test_thread);
    self.waiting = true;
    self.ends_at = now + ticks;
    self.item = item;
    self.work += ticks;
    set_waiting_for_clock(true);
    ++waiting;
    ++changes;
    next = next_to_end();
  }
  if (next != &self) next->bell.ring();
  wait_for_turn(self);
}

void restart_clock() {
  now = 0;
  outsider = false;
  has_tasks = false;
  test_thread = thread_id();
  for (Worker& worker : workers) worker.work = 0;
}

ClockReading read_clock() {
  ClockReading reading{.elapsed = now, .outsider = outsider};
  for (const Worker& worker : workers) {
    reading.work += worker.work;
    reading.threads += worker.work > 0 ? 1 : 0;
    if (worker.work > reading.busiest) reading.busiest = worker.work;
  }
  return reading;
}

int threads_at_work() { return read_clock().threads; }

// The library wakes its sleeping threads for the first `omp task`. It misses one that is just
// falling asleep, which may then never take a task. So a run's first task waits until they are
// all idle, and no time passes meanwhile.
extern "C" void* __real___kmpc_omp_task_alloc(void*, int, int, std::size_t, std::size_t, void*);
extern "C" void* __wrap___kmpc_omp_task_alloc(void* place, int thread, int flags, std::size_t bytes,
                                              std::size_t shared_bytes, void* function) {
  if (!has_tasks.exchange(true)) {
    paused = true;
    set_waiting_for_clock(true);
    while (!wait_until_others_idle(changes, changes)) continue;
    set_waiting_for_clock(false);
    ++changes;
    paused = false;
  }
  return __real___kmpc_omp_task_alloc(place, thread, flags, bytes, shared_bytes, function);
}

}  // namespace harness::openmp
