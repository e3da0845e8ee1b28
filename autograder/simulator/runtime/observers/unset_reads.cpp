#include "observers/unset_reads.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string_view>

#include "hooks/pipeline.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim {
namespace {

// In bytes that repeat: zero, a NaN or -1, a huge number, and a huge negative one. Last come small
// integers that differ from word to word.
constexpr std::array garbage_bytes = {'\0', '\xff', '\x7f', '\xfe'};
constexpr int kinds_of_garbage = garbage_bytes.size() + 1;

// Copying a struct's padding is no fault. So what may be padding gets only this garbage,
// which counts as zero in the output as long as nothing is computed from it.
bool is_for_padding(char byte) { return byte == '\x7f' || byte == '\xfe'; }

// A program that launches a kernel thousands of times should not pay for trials in each.
constexpr int most_trials = 32;

bool is_copy() { return device.launch.unset_reads.outcome_pipe >= 0; }

/// A hash of what the launch has done.
std::uint64_t hash_outcome() {
  const Launch& launch = device.launch;
  std::uint64_t hash = scramble(device.steps) + launch.error;
  const auto add = [&](std::string_view bytes) {
    std::array<char, 4 * kib> part{};
    while (!bytes.empty()) {
      bytes.remove_prefix(bytes.copy(part.data(), part.size()));
      for (char& byte : part) byte = is_for_padding(byte) ? '\0' : byte;
      hash = scramble(hash) + std::hash<std::string_view>()({part.data(), part.size()});
    }
  };
  for (const Finding& finding : device.findings.held) {
    if (finding.severity == Severity::Error) add(finding.message);
  }
  add(device.output);
  for (const Allocation* allocation : launch.used_allocations()) {
    if (allocation->history.last_write >= launch.first_tick)
      add({pointer_to(allocation->base), allocation->capacity});
  }
  return hash;
}

void become_copy(int outcome_pipe, int garbage, SiteId site) {
  UnsetReads& reads = device.launch.unset_reads;
  reads.outcome_pipe = outcome_pipe;
  reads.garbage = garbage;
  reads.tried_site = site;
  device.launch.observers.counters = false;
  device.settings.events_file = nullptr;
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

/// Whether garbage at this site, or at all sites, changes the outcome. The copies return too.
bool garbage_matters(SiteId site) {
  std::uint64_t with_zeros = 0;
  for (int garbage = 0; garbage < kinds_of_garbage; ++garbage) {
    std::array<int, 2> ends{};
    const pid_t copy = pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
    if (copy < 0) stop_for_lack_of_memory();
    if (copy == 0) {
      become_copy(ends[1], garbage, site);
      return false;
    }
    while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) continue;
    std::uint64_t outcome = 0;
    const bool has_finished = read(ends[0], &outcome, sizeof outcome) > 0;
    for (const int end : ends) close(end);
    if (garbage == 0) with_zeros = outcome;
    if (!has_finished || outcome != with_zeros) return true;
  }
  return false;
}

}  // namespace

void try_unset_read(SiteId site, const std::function<Finding()>& explain) {
  UnsetReads& reads = device.launch.unset_reads;
  Findings& findings = device.findings;
  // A thread or call that failed has left its work undone.
  if (is_copy() || findings.unset_trials[site] >= most_trials || findings.work_was_dropped ||
      device.launch.error != cudaSuccess) {
    return;
  }
  if (!reads.matter) {
    reads.matter = garbage_matters(no_site);
    if (*reads.matter) reads.first = explain();
  }
  if (!first_time(Kind::UninitializedRead, site)) return;
  ++findings.unset_trials[site];
  if (!*reads.matter || !garbage_matters(site)) return;
  findings.unset_trials[site] = most_trials;
  reads.first.reset();
  report(explain());
}

char garbage_at(Address byte, SiteId site, bool may_be_padding) {
  const UnsetReads& reads = device.launch.unset_reads;
  if (reads.tried_site != no_site && reads.tried_site != site) return 0;
  const char garbage = reads.garbage < std::ssize(garbage_bytes) ? garbage_bytes[reads.garbage]
                       : byte % 4 == 0 ? static_cast<char>(1 + scramble(byte) % 3)
                                       : '\0';
  return !may_be_padding || is_for_padding(garbage) ? garbage : '\0';
}

[[gnu::noinline]] void read_unset_memory(const CheckedAccess& checked, std::size_t object_bytes) {
  if (races_with_async_copy(checked)) return;
  const Allocation& allocation = checked.allocation;
  const auto explain = [&] {
    Offset offset = checked.offset;
    while (allocation.written.contains(offset)) ++offset;
    return explain_unset_read(allocation, offset, checked.size, checked.site);
  };
  const bool partly_set = allocation.written.count_in(checked.offset, object_bytes) != 0;
  if (!checked.is_shared() && !partly_set) {
    if (allocation.is_unset(checked.offset, checked.size) && device.launch.error == cudaSuccess &&
        first_time(Kind::UninitializedRead, checked.site)) {
      report(explain());
    }
    return;
  }
  if (allocation.host_may_touch()) return;  // the C library may have set the rest

  try_unset_read(checked.site, explain);
  if (!is_copy()) {
    // Structs with padding would otherwise make every launch several times as slow.
    if (!checked.is_shared()) device.findings.unset_trials[checked.site] = most_trials;
    return;
  }
  for (std::size_t i = 0; i < object_bytes; ++i) {
    const Address byte = checked.address() + i;
    if (!allocation.written.contains(checked.offset + i))
      *pointer_to(byte) =
          garbage_at(byte, checked.site, partly_set && !allocation.layout.lacks_padding);
  }
}

void finish_unset_reads() {
  UnsetReads& reads = device.launch.unset_reads;
  if (is_copy()) {
    const std::uint64_t outcome = hash_outcome();
    std::_Exit(write(reads.outcome_pipe, &outcome, sizeof outcome) > 0 ? 0 : 1);
  }
  if (reads.first) report(*reads.first);
}

}  // namespace sim
