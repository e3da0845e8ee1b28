// Collects findings, so that one fault is one finding and causes come before their symptoms.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/sites.hpp"

namespace sim {

/// In the order of reporting within a launch: the earlier kinds can cause the later.
enum class Kind : std::uint8_t {
  InvalidLaunch,
  InvalidCopy,
  Unsupported,
  ArchOnHost,
  MemsetValue,
  SharedAlias,
  BarrierDivergence,
  WarpMask,
  Race,
  UninitializedRead,
  OutOfBounds,
  Misaligned,
  HostPointer,
  DevicePointer,
  UseAfterFree,
  FloatCast,
  NotANumber,
  StackOverflow,
  Assertion,
  Crash,
  Deadlock,
  Leak
};
Kind kind_named(std::string_view name);
std::string_view name_of(Kind kind);

enum class Severity : std::uint8_t { Error, Warning };

struct Place {
  SiteId site;
  std::string note;
};

struct Finding {
  Kind kind;
  std::string message;
  std::string advice;
  std::vector<Place> places;
  Severity severity = Severity::Error;

  // Findings of one kind that share a line, or one of these that is not 0, are one fault.
  std::uint64_t allocation = 0;
  std::uint64_t missing_barrier = 0;

  SiteId excused_by_peek = no_site;  // the finding is dropped if this read only prepares an atomic
  bool at_step_limit = false;        // a higher limit might let the kernel end
  bool follows_race = false;         // that has been reported, and of which it is a symptom
};

struct Findings {
  bool holding = false;
  std::vector<Finding> held;
  std::vector<Finding> published;
  std::unordered_set<std::uint64_t> asked;
  std::bitset<1U << site_bits> peeks;
  std::atomic<Address> host_peek = 0;  // the word that the last held read of the host is of
  std::array<std::uint8_t, 1U << site_bits> unset_trials{};  // launches tried, for each read
  int errors = 0;
  bool work_was_dropped = false;  // a launch or copy did not happen, so its output is unset

  /// Puts a finding into another language's words. It is dropped if this returns false.
  bool (*reword)(Finding& finding) = nullptr;
};

void report(Finding finding);

/// Reports the finding and ends the process, for a fault that the host cannot go on from.
[[noreturn]] void stop_program(Finding finding);

/// At its exit, a program that runs by itself fails if there was an error.
void finish_program();

/// From hold_findings() to release_findings(), a launch's findings wait to be sorted and merged.
void hold_findings();
void release_findings();

/// True the first time that a launch asks about this combination. It saves building a finding
/// for each of a million threads.
bool first_time(Kind kind, SiteId site, SiteId other = no_site);
bool seen_before(Kind kind, SiteId site, SiteId other);

/// Notes a plain read whose value goes into an atomic on the same word, as in a CAS loop.
void note_peek(SiteId site);

/// The same for the host, whose race with a kernel's atomics is held until its next runtime call.
void hold_host_peek(Address word, Finding race);
void note_host_exchange(Address word);
void release_host_peeks();

}  // namespace sim
