// Places in the program, numbered so that an access record can hold one in 15 bits.
#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/program.hpp"

// In a function that the program calls: an address within the calling instruction.
#define SIM_CALLER (::sim::address_of(__builtin_return_address(0)) - 1)

namespace sim {

using SiteId = std::uint16_t;
inline constexpr SiteId no_site = 0;
inline constexpr int site_bits = 15;

struct SourceLine {
  std::string file;  // empty when unknown
  int line = 0;
  auto operator<=>(const SourceLine&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct SiteTable {
  using Calls = std::vector<Address>;  // innermost first

  std::vector<Calls> calls = std::vector<Calls>(1);  // by site
  std::map<Calls, SiteId> ids;
  std::array<std::atomic<std::uint64_t>, 8192> recent{};  // an instruction, and 16 bits of site

  // For each instruction, its line and those of the calls that it was inlined into.
  std::map<Address, std::vector<SourceLine>> inlined_lines;
  std::size_t looked_up = 0;

  // OpenCL C states its own sites, outside the program's image, and how its accesses are aligned.
  std::map<Address, std::size_t> stated_alignments;
};

/// The site of one instruction. Fast.
SiteId site_at(Address instruction);

/// While a graph's node or a queued command runs: where it was made, which site_here() then gives
/// to the host.
inline thread_local SiteId replayed_site = no_site;

/// The site of the whole chain of calls that led here. Takes microseconds.
SiteId site_here();

/// Like site_here(), but its line is the one that called the author's innermost function.
SiteId site_of_caller();

/// The innermost line that the program's author wrote, passing over library headers.
SourceLine source_line(SiteId site);

/// Whether the instruction is part of the stand-in for CUB.
bool is_in_cub(SiteId site);

/// Of two copies of one inlined line, the calls at which they part, as sites.
std::pair<SiteId, SiteId> differing_calls(SiteId one, SiteId other);

/// The text of that line, or nothing if the file cannot be read.
std::string source_text(SiteId site);

}  // namespace sim
