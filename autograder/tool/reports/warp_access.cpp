#include "reports/warp_access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::WorstAccess;

Lanes active_lanes(const WorstAccess& access) {
  Lanes lanes;
  for (std::size_t lane = 0; lane < access.offsets.size(); ++lane) {
    if (access.offsets[lane] >= 0) lanes.push_back(static_cast<int>(lane));
  }
  return lanes;
}

// The bytes from one active lane to the next, if at least three steps in four agree. A warp that
// spans several rows of its block jumps at the end of each, and still has a stride.
std::optional<std::int64_t> usual_stride(const WorstAccess& access) {
  const Lanes lanes = active_lanes(access);
  std::map<std::int64_t, std::size_t> steps;
  for (std::size_t i = 1; i < lanes.size(); ++i) {
    ++steps[std::abs(access.offsets[lanes[i]] - access.offsets[lanes[i - 1]])];
  }
  for (const auto& [stride, count] : steps) {
    if (4 * count >= 3 * (lanes.size() - 1)) return stride;
  }
  return std::nullopt;
}

// Whether the lanes, in any order, use one unbroken run of bytes.
bool is_one_run(const WorstAccess& access) {
  std::vector<std::int64_t> offsets;
  for (const int lane : active_lanes(access)) offsets.push_back(access.offsets[lane]);
  std::ranges::sort(offsets);
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    if (offsets[i] - offsets[i - 1] > access.size) return false;
  }
  return true;
}

// "32 lanes of a warp read `in`"
std::string subject(const WorstAccess& access) {
  const auto lanes = static_cast<std::int64_t>(active_lanes(access).size());
  // An allocation goes by the name that the host gave it, which need not be the kernel's.
  const std::string array = access.array.empty() ? access.space + " memory"
                            : access.space == "shared"
                                ? "`" + access.array + "`"
                                : "the array allocated as `" + access.array + "`";
  return fmt::format("{} of a warp {}{} {}", counted(lanes, "lane"),
                     access.access == "store" ? "write" : "read", lanes == 1 ? "s" : "", array);
}

std::string explain_sectors(const WorstAccess& access) {
  std::int64_t used = 0;
  for (const auto& [sector, uses] : map_sectors(access)) {
    for (const auto& [first_byte, use] : uses) used += use.length;
  }
  const std::string start =
      fmt::format("{}. Global memory moves only whole sectors of 32 bytes, and this touches {}",
                  subject(access), counted(access.cost, "sector"));
  if (access.cost <= access.ideal) {
    return fmt::format("{}, the fewest that can hold {}. The access is coalesced.", start,
                       counted(used, "byte"));
  }
  return fmt::format("{} where {} would do: {} are moved, and {} of them used.", start,
                     access.ideal, counted(std::int64_t{access.cost} * sector_bytes, "byte"),
                     with_commas(used));
}

std::string explain_banks(const WorstAccess& access) {
  const BankMap map = map_banks(access);
  const std::string start = subject(access) +
                            ". Shared memory assigns its 4-byte words to 32 banks in turn, and a "
                            "bank serves one word at a time.";
  if (access.cost <= access.ideal) {
    return start + " No lane has to wait for another, so there is no bank conflict.";
  }
  return fmt::format(
      "{} Here {} different words lie in bank {}, so their lanes queue: the warp takes {} where "
      "{} would do.",
      start, map.banks[map.busiest].size(), map.busiest, counted(access.cost, "pass"),
      access.ideal);
}

std::string suggest_for_sectors(const WorstAccess& access) {
  if (is_one_run(access)) {
    return "The lanes are side by side, but do not start where a sector starts, so they spill "
           "into one more. That costs little. Starting at a multiple of 32 bytes avoids it.";
  }
  const std::string fix = "Let threads with consecutive `threadIdx.x` take consecutive elements.";
  const std::optional<std::int64_t> stride = usual_stride(access);
  if (!stride) return "The lanes are scattered over the array. " + fix;
  if (*stride == 0) {
    return "Most lanes share an element with their neighbours, so there are few sectors and this "
           "costs little. If many warps fetch the same elements, keep them in shared memory.";
  }
  if (*stride <= access.size) {
    return "The lanes form several short runs with gaps between them, as when a warp spans several "
           "rows of a narrow block. Longer runs that start at a multiple of 32 bytes waste less.";
  }
  const std::string apart =
      fmt::format("Neighbouring lanes are {} apart. ", counted(*stride, "byte"));
  if (*stride > sector_bytes) {
    return apart + "That happens when they walk down a column, or when each thread has a long " +
           "stretch of its own. " + fix;
  }
  return apart + fix + " If this is one field of a struct, give each field an array of its own.";
}

std::string suggest_for_banks(const WorstAccess& access) {
  const std::optional<std::int64_t> stride = usual_stride(access);
  const std::string fix = "Neighbouring lanes on neighbouring elements never conflict.";
  if (!stride || *stride <= access.size) {
    return "Words that are a multiple of 32 apart share a bank. " + fix;
  }
  return fmt::format(
      "Neighbouring lanes are {} apart, so they come back to the same banks. If they walk down a "
      "column of a 2D array, make each row one element longer. {}",
      counted(*stride, "byte"), fix);
}

}  // namespace

SectorMap map_sectors(const WorstAccess& access) {
  SectorMap sectors;
  for (const int lane : active_lanes(access)) {
    const std::int64_t end = access.offsets[lane] + access.size;
    for (std::int64_t byte = access.offsets[lane]; byte < end;) {
      const int first = static_cast<int>(byte % sector_bytes);
      SectorUse& use = sectors[byte / sector_bytes][first];
      use.length = static_cast<int>(std::min<std::int64_t>(end - byte, sector_bytes - first));
      use.lanes.push_back(lane);
      byte += use.length;
    }
  }
  return sectors;
}

BankMap map_banks(const WorstAccess& access) {
  const int together = std::max(1, bank_count * bank_bytes / std::max(access.size, bank_bytes));
  BankMap worst;
  for (int first = 0; first < bank_count; first += together) {
    BankMap part{first, first + together - 1, {}, 0};
    part.banks.resize(bank_count);
    for (const int lane : active_lanes(access)) {
      if (lane < part.first_lane || lane > part.last_lane) continue;
      const std::int64_t last_word = (access.offsets[lane] + access.size - 1) / bank_bytes;
      for (std::int64_t word = access.offsets[lane] / bank_bytes; word <= last_word; ++word) {
        part.banks[word % bank_count][word].push_back(lane);
      }
    }
    for (std::size_t bank = 0; bank < part.banks.size(); ++bank) {
      if (part.banks[bank].size() > part.banks[part.busiest].size()) part.busiest = bank;
    }
    if (first == 0 || part.banks[part.busiest].size() > worst.banks[worst.busiest].size()) {
      worst = part;
    }
  }
  return worst;
}

std::string lanes_text(const Lanes& lanes) {
  std::string text = lanes.size() == 1 ? "lane " : "lanes ";
  for (std::size_t first = 0, last = 0; first < lanes.size(); first = ++last) {
    while (last + 1 < lanes.size() && lanes[last + 1] == lanes[last] + 1) ++last;
    text += (first > 0 ? ", " : "") + std::to_string(lanes[first]);
    if (last > first) text += "–" + std::to_string(lanes[last]);
  }
  return text;
}

std::string explain(const WorstAccess& access) {
  return access.space == "shared" ? explain_banks(access) : explain_sectors(access);
}

std::string suggest(const WorstAccess& access) {
  if (access.cost <= access.ideal) return "";
  return access.space == "shared" ? suggest_for_banks(access) : suggest_for_sectors(access);
}

}  // namespace gpulab::reports
