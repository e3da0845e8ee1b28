#include "races.hpp"

#include <dlfcn.h>

#include <atomic>
#include <fstream>
#include <set>
#include <string_view>

#include "gpulab/harness/events.hpp"
#include "source_lines.hpp"
#include "variable_name.hpp"

// ThreadSanitizer's interface for debuggers.
extern "C" {
int __tsan_get_report_data(const void* report, const char** kind, int* count, int* stacks,
                           int* accesses, int* locations, int* mutexes, int* threads, int* ids,
                           void* sleep_stack, std::size_t frames);
int __tsan_get_report_mop(const void* report, std::size_t index, int* thread, void** address,
                          int* bytes, int* writes, int* atomic, void* stack, std::size_t frames);
int __tsan_get_report_loc(const void* report, std::size_t index, const char** kind, void** address,
                          std::size_t* start, std::size_t* bytes, int* thread, int* file,
                          int* suppressible, void* stack, std::size_t frames);
}

namespace harness::openmp {
namespace {

constexpr std::size_t most_frames = 24;
constexpr int most_reports = 256;

struct Access {
  int writes;
  int atomic;
  std::uintptr_t stack[most_frames];
};

struct Report {
  const char* kind;
  Access accesses[2];   // the later one first
  void* allocation[2];  // of memory on the heap: the allocator, and its caller
};

Report reports[most_reports];
std::atomic<int> reports_kept = 0;

/// The sanitizer holds its locks during this, so it only copies.
void keep(const void* report) {
  if (reports_kept == most_reports) return;
  Report& copy = reports[reports_kept];
  int accesses = 0;
  int locations = 0;
  int unused = 0;
  void* address = nullptr;
  __tsan_get_report_data(report, &copy.kind, &unused, &unused, &accesses, &locations, &unused,
                         &unused, &unused, &address, 1);
  if (accesses != 2) return;
  for (std::size_t i = 0; i < 2; ++i) {
    Access& access = copy.accesses[i];
    __tsan_get_report_mop(report, i, &unused, &address, &unused, &access.writes, &access.atomic,
                          access.stack, most_frames);
  }
  if (locations > 0) {
    const char* kind = nullptr;
    std::size_t size = 0;
    __tsan_get_report_loc(report, 0, &kind, &address, &size, &size, &unused, &unused, &unused,
                          copy.allocation, 2);
  }
  ++reports_kept;
}

/// The OpenMP library hands the memory of a finished `omp task` to a new one without freeing it, so
/// the sanitizer takes the two tasks' private variables for the same.
bool is_in_recycled_memory(const Report& report) {
  Dl_info caller = {};
  return dladdr(report.allocation[1], &caller) != 0 &&
         std::string_view(caller.dli_fname).find("/libomp") != std::string_view::npos;
}

Target target_at(const Position& position) {
  std::ifstream file(task_file());
  std::string line;
  for (int number = 0; number < position.line; ++number) std::getline(file, line);
  return target_of_write(line, position.column);
}

std::string verb(const Access& access) {
  return std::string(access.writes != 0 ? "writes it" : "reads it") +
         (access.atomic != 0 ? " atomically" : "");
}

std::string advice_for(const Report& report, const Target& target, bool on_one_line) {
  if (report.accesses[0].atomic != report.accesses[1].atomic) {
    return "An atomic is safe only against other atomics. Put a barrier between the two.";
  }
  if (on_one_line && target.is_updated) {
    return "Two threads can start from the same old value. Give each its own copy and combine "
           "them at the end, as a `reduction` clause does.";
  }
  return "Nothing orders the two. If each thread needs its own, declare it inside the parallel "
         "region; if one needs the other's result, put a barrier between them.";
}

std::optional<Finding> finding_for(const Report& report) {
  const bool is_freed = std::string_view(report.kind).starts_with("heap-use-after-free");
  Finding finding;
  Target target;
  for (const Access& access : report.accesses) {
    const std::optional<Position> position = position_in_task(access.stack);
    if (!position) continue;
    if (access.writes != 0 && target.name.empty()) target = target_at(*position);
    const bool is_first = finding.places.empty();
    std::string note = (is_first ? "one thread " : "another ") + verb(access);
    if (is_freed) note = &access == report.accesses ? verb(access) : "freed it";
    finding.places.push_back({task_file(), position->line, note});
  }
  if (finding.places.empty()) return std::nullopt;
  if (is_freed) {
    return Finding{"use-after-free", "memory is used after it was freed",
                   "A vector that grows moves its elements, and one that ends frees them.",
                   finding.places};
  }
  finding.kind = "race";
  finding.message = "race on " + (target.name.empty() ? "shared memory" : '`' + target.name + '`');
  finding.advice =
      advice_for(report, target, finding.places.front().line == finding.places.back().line);
  return finding;
}

}  // namespace

void report_races() {
  static int reported = 0;
  static std::set<std::string> messages;
  for (; reported < reports_kept; ++reported) {
    if (is_in_recycled_memory(reports[reported])) continue;
    const std::optional<Finding> finding = finding_for(reports[reported]);
    if (finding && messages.insert(finding->message).second) report_finding(*finding);
  }
}

}  // namespace harness::openmp

namespace __tsan {

struct ReportDesc;

/// The sanitizer's hook for programs that take its reports. True keeps it from printing this one.
bool OnReport(const ReportDesc* report, bool) {
  harness::openmp::keep(report);
  return true;
}

}  // namespace __tsan
