// Where the lanes of one request land in memory, and what that means in words.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grading/results.hpp"

namespace gpulab::reports {

constexpr int sector_bytes = 32;
constexpr int bank_bytes = 4;
constexpr int bank_count = 32;

using Lanes = std::vector<int>;

/// Bytes of a sector that some lanes use.
struct SectorUse {
  int length = 0;
  Lanes lanes;
};

/// Sector number in the array -> first byte in the sector -> use.
using SectorMap = std::map<std::int64_t, std::map<int, SectorUse>>;
SectorMap map_sectors(const tool::WorstAccess& access);

/// The banks serve 128 bytes at once: a whole warp of 4-byte accesses, but only half a warp of
/// 8-byte ones and a quarter of 16-byte ones. This is the part of the warp that queues longest.
struct BankMap {
  int first_lane = 0;
  int last_lane = 0;
  std::vector<std::map<std::int64_t, Lanes>> banks;  ///< bank -> word of the array -> its lanes
  std::size_t busiest = 0;                           ///< the bank with the most words
};
BankMap map_banks(const tool::WorstAccess& access);

/// "lane 3", "lanes 0–3, 8"
std::string lanes_text(const Lanes& lanes);

/// What the request costs and why; then what to try, if it could cost less. `Backquotes` mark code.
std::string explain(const tool::WorstAccess& access);
std::string suggest(const tool::WorstAccess& access);

}  // namespace gpulab::reports
