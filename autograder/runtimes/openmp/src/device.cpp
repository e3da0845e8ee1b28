// The harness's side of a task that runs on OpenMP's threads.
#include "device.hpp"

#include <unistd.h>

#include <cstdlib>

#include "counters.hpp"
#include "crashes.hpp"
#include "current_case.hpp"
#include "gpulab/harness/events.hpp"
#include "gpulab/harness/openmp.hpp"
#include "heap.hpp"
#include "idle_threads.hpp"
#include "races.hpp"
#include "source_lines.hpp"
#include "start_up.hpp"
#include "threads.hpp"
#include "virtual_clock.hpp"

namespace harness {
namespace {

int threads_offered = 0;  // at the start of the last run()

}  // namespace

void openmp::offer_threads(int threads) { omp_set_num_threads(threads); }
int openmp::threads_on_offer() { return omp_get_max_threads(); }
bool openmp::in_parallel_region() { return omp_in_parallel() != 0; }

void openmp::stop_task(Call checks) {
  static std::atomic<bool> first = true;
  while (!first.exchange(false)) pause();  // another thread is ending the program
  try {
    checks();
  } catch (const CaseEnded&) {  // NOLINT(bugprone-empty-catch): the record has the failure.
  }
  write_record();
  std::_Exit(0);
}

bool takes_unmarked_cases(const std::string& pass) { return pass != openmp::optimised_pass; }

void require_device() {
  openmp::require_race_detector();
  openmp::watch_for_crashes();
  openmp::prepare_for_spinners();
}

std::optional<Failure> call_and_wait(Call task) {
  // With this on the stack, the task's variables fall on cache lines in the same way in every run.
  alignas(64) char anchor = 0;
  asm volatile("" : : "r"(&anchor));
  return call_and_catch(task);
}

void begin_counting() {
  threads_offered = omp_get_max_threads();
  openmp::level_heap();
  openmp::restart_clock();
  openmp::start_counters(!current_case().is_large());
}

void end_counting(const std::string& section, std::size_t elements) {
  openmp::note_progress();
  const std::span<const openmp::Site> sites = openmp::stop_counters();
  openmp::report_races();
  if (section.empty()) return;

  const openmp::ClockReading clock = openmp::read_clock();
  Counters totals = {{"work", clock.work},
                     {"busiest_thread_work", clock.busiest},
                     {"threads", clock.threads},
                     {"elapsed", clock.elapsed},
                     {"thread_time", clock.elapsed * threads_offered}};
  LineCounters lines;
  for (const openmp::Site& site : sites) {
    const std::uintptr_t address = site.return_address;
    if (address == 0) continue;
    const std::optional<openmp::Position> position = openmp::position_in_task({&address, 1});
    for (int counter = 0; counter < openmp::counter_count; ++counter) {
      const char* name = openmp::counter_names[counter];
      totals[name] += site.counts[counter];
      if (position) lines[position->line][name] += site.counts[counter];
    }
  }
  report_section(section, elements, totals, lines);
}

std::optional<Failure> find_host_work(const RunOptions&) {
  if (!openmp::read_clock().outsider) return std::nullopt;
  return Failure{"forbidden",
                 "work was done by a thread that OpenMP did not start",
                 {"This lab is about OpenMP. Start the threads with `#pragma omp parallel`."}};
}

}  // namespace harness
