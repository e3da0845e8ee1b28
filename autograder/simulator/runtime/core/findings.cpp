#include "core/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "support/json.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>({"invalid-launch",
                                                             "invalid-copy",
                                                             "unsupported",
                                                             "arch-on-host",
                                                             "memset-value",
                                                             "shared-alias",
                                                             "barrier-divergence",
                                                             "warp-mask",
                                                             "race",
                                                             "uninitialized-read",
                                                             "out-of-bounds",
                                                             "misaligned",
                                                             "host-pointer",
                                                             "device-pointer",
                                                             "use-after-free",
                                                             "float-cast",
                                                             "not-a-number",
                                                             "stack-overflow",
                                                             "assertion",
                                                             "crash",
                                                             "deadlock",
                                                             "leak"});
constexpr std::size_t most_places = 8;

std::uint64_t question(Kind kind, SiteId site, SiteId other) {
  return static_cast<std::uint64_t>(kind) << 32 | std::uint64_t{site} << 16 | other;
}

bool names_line(const Finding& finding, const SourceLine& line) {
  return std::ranges::any_of(finding.places,
                             [&](const Place& place) { return source_line(place.site) == line; });
}

// A race has two lines of equal standing. Other findings list only context after the first.
std::size_t faulty_places(const Finding& finding) {
  return std::min(finding.places.size(), finding.kind == Kind::Race ? most_places : 1);
}

bool same_fault(const Finding& known, const Finding& next) {
  if (known.kind != next.kind || next.severity < known.severity) return false;
  if (next.allocation != 0 && next.allocation == known.allocation) return true;
  if (next.missing_barrier != 0 && next.missing_barrier == known.missing_barrier) return true;
  for (std::size_t i = 0; i < faulty_places(next); ++i) {
    if (names_line(known, source_line(next.places[i].site))) return true;
  }
  return false;
}

void absorb(Finding& known, const Finding& next) {
  for (std::size_t i = 0; i < faulty_places(next) && known.places.size() < most_places; ++i) {
    const SiteId site = next.places[i].site;
    if (!names_line(known, source_line(site)))
      known.places.push_back({site, "the same error also occurs here"});
  }
}

void write_finding(Finding finding) {
  if (device.findings.reword != nullptr && !device.findings.reword(finding)) return;
  const std::string_view kind = name_of(finding.kind);
  const char* severity = finding.severity == Severity::Error ? "error" : "warning";
  std::string text = fmt::format(
      "  {}  {}\n", finding.severity == Severity::Error ? "FAIL" : "WARN", finding.message);
  std::string locations;
  for (const Place& place : finding.places) {
    const SourceLine where = source_line(place.site);
    if (where.file.empty()) continue;
    text += fmt::format("        {}:{}  {}\n", where.file.substr(where.file.rfind('/') + 1),
                        where.line, place.note);
    locations += fmt::format(R"({}{{"file":{},"line":{},"note":{}}})", locations.empty() ? "" : ",",
                             json_string(where.file), where.line, json_string(place.note));
  }
  if (device.settings.events_file == nullptr) {
    fmt::print(stderr, "{}        {}\n        Read:   docs/findings.md#{}\n", text, finding.advice,
               kind);
  }
  write_event(fmt::format(R"({{"event":"finding","kind":"{}","severity":"{}","message":{},)"
                          R"("advice":{},"locations":[{}]{}}})",
                          kind, severity, json_string(finding.message), json_string(finding.advice),
                          locations, finding.at_step_limit ? R"(,"at_step_limit":true)" : ""));
}

void publish(Finding finding) {
  if (finding.kind == Kind::UninitializedRead && device.findings.work_was_dropped) return;
  if (finding.severity == Severity::Error) {
    ++device.findings.errors;
    device.findings.work_was_dropped |=
        finding.kind != Kind::Race && finding.kind != Kind::UninitializedRead;
  }
  const auto repeats = [&](const Finding& known) { return same_fault(known, finding); };
  if (std::ranges::any_of(device.findings.published, repeats)) return;
  write_finding(finding);
  finding.missing_barrier = 0;  // it means something only within one launch
  if (finding.kind == Kind::Race) finding.allocation = 0;  // another kernel is another fault
  device.findings.published.push_back(std::move(finding));
}

// An element seems unset when its writer, which races with the reader, has yet to run.
bool is_symptom_of_race(const Finding& finding, const std::vector<Finding>& all) {
  if (finding.follows_race) return true;
  return finding.kind == Kind::UninitializedRead &&
         std::ranges::any_of(all, [&](const Finding& other) {
           return other.kind == Kind::Race && other.allocation == finding.allocation;
         });
}

}  // namespace

Kind kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kind_names, name);
  return found == kind_names.end() ? Kind::Crash : static_cast<Kind>(found - kind_names.begin());
}

std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

void report(Finding finding) {
  const RuntimeLock lock(device.worker_mutex);
  if (device.findings.holding) {
    device.findings.held.push_back(std::move(finding));
  } else {
    publish(std::move(finding));
  }
}

void stop_program(Finding finding) {
  constexpr int like_a_segmentation_fault = 139;
  std::fflush(nullptr);
  const RuntimeLock lock(device.worker_mutex);
  release_findings();
  publish(std::move(finding));
  std::_Exit(device.settings.events_file != nullptr ? like_a_segmentation_fault : 1);
}

void finish_program() {
  if (device.settings.events_file != nullptr) return;  // Its reader says and decides all this.
  std::fflush(nullptr);
  if (!device.settings.checks)
    fmt::print(stderr, "gpulab: with --fast, races and uninitialized reads were not checked\n");
  if (device.findings.errors > 0) std::_Exit(1);
}

void hold_findings() {
  device.findings.holding = true;
  device.findings.asked.clear();
}

void release_findings() {
  device.findings.holding = false;
  device.findings.host_peek = 0;
  device.findings.asked.clear();
  std::erase_if(device.findings.held, [](const Finding& finding) {
    return finding.excused_by_peek != no_site && device.findings.peeks[finding.excused_by_peek];
  });
  std::ranges::stable_sort(device.findings.held, {}, [](const Finding& finding) {
    return std::pair(finding.kind, finding.severity);
  });
  std::vector<Finding> faults;
  for (const Finding& finding : device.findings.held) {
    if (is_symptom_of_race(finding, device.findings.held)) continue;
    const auto known = std::ranges::find_if(
        faults, [&](const Finding& fault) { return same_fault(fault, finding); });
    if (known == faults.end()) {
      faults.push_back(finding);
    } else {
      absorb(*known, finding);
    }
  }
  device.findings.held.clear();
  for (Finding& fault : faults) publish(std::move(fault));
}

bool first_time(Kind kind, SiteId site, SiteId other) {
  const RuntimeLock lock(device.worker_mutex);
  return device.findings.asked.insert(question(kind, site, other)).second;
}

bool seen_before(Kind kind, SiteId site, SiteId other) {
  return !device.findings.asked.empty() &&
         device.findings.asked.contains(question(kind, site, other));
}

void note_peek(SiteId site) { device.findings.peeks[site] = true; }

void hold_host_peek(Address word, Finding race) {
  const RuntimeLock lock(device.worker_mutex);
  device.findings.host_peek = word;
  race.excused_by_peek = race.places.front().site;
  device.findings.held.push_back(std::move(race));
}

void note_host_exchange(Address word) {
  if (device.findings.host_peek != word) return;
  const RuntimeLock lock(device.api_mutex);
  if (device.findings.host_peek.exchange(0) == word)
    note_peek(device.findings.held.back().excused_by_peek);
}

void release_host_peeks() {
  if (!device.findings.holding && !device.findings.held.empty()) release_findings();
}

}  // namespace sim
