#include "reports/access_picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/text.hpp"
#include "reports/warp_access.hpp"

namespace gpulab::reports {
namespace {

using tool::WorstAccess;

constexpr std::size_t longest_queue_drawn = 8;

// What fits in a cell: the lane, or how many lanes share it.
std::string cell_label(const Lanes& lanes) {
  return lanes.size() == 1 ? std::to_string(lanes[0]) : fmt::format("×{}", lanes.size());
}

Html sector_tile(std::int64_t sector, const std::map<int, SectorUse>& uses) {
  const std::int64_t start = sector * sector_bytes;
  Html cells;
  Lanes unlabelled;
  for (const auto& [first_byte, use] : uses) {
    const bool fits = use.length >= 4;
    if (!fits) unlabelled.insert(unlabelled.end(), use.lanes.begin(), use.lanes.end());
    cells +=
        markup("<span class='lane' style='grid-column:{}/span {}' title='{}: byte {}'>{}</span>",
               {std::to_string(first_byte + 1), std::to_string(use.length), lanes_text(use.lanes),
                with_commas(start + first_byte), fits ? cell_label(use.lanes) : ""});
  }
  std::ranges::sort(unlabelled);
  return markup("<div class='sector'>from byte {}<div class='bytes'>{}</div>{}</div>\n",
                {with_commas(start), cells, unlabelled.empty() ? "" : lanes_text(unlabelled)});
}

Html sector_picture(const WorstAccess& access) {
  Html tiles;
  for (const auto& [sector, uses] : map_sectors(access)) tiles += sector_tile(sector, uses);
  return markup(
      "<div class='sectors'>\n{}</div>\n<p class='caption'>Each box is a sector. "
      "<span class='key used'></span>&nbsp;Bytes that a lane uses, with its number (×4: four lanes "
      "share them). <span class='key unused'></span>&nbsp;Bytes moved for nothing.</p>\n",
      {tiles});
}

Html bank_queue(const std::map<std::int64_t, Lanes>& words) {
  Html cells;
  std::size_t place = 0;
  for (const auto& [word, lanes] : words) {
    if (++place == longest_queue_drawn && words.size() > longest_queue_drawn) {
      const std::string rest = std::to_string(words.size() - place + 1);
      return cells +=
             markup("<span class='lane queued' title='{} more words'>+{}</span>", {rest, rest});
    }
    cells += markup(
        "<span class='lane{}' title='{}: word {}'>{}</span>",
        {place > 1 ? " queued" : "", lanes_text(lanes), with_commas(word), cell_label(lanes)});
  }
  return cells;
}

Html bank_picture(const WorstAccess& access) {
  const BankMap map = map_banks(access);
  Html columns;
  for (std::size_t bank = 0; bank < map.banks.size(); ++bank) {
    columns += markup("<div class='bank'><b>{}</b>{}</div>\n",
                      {std::to_string(bank), bank_queue(map.banks[bank])});
  }
  const int together = map.last_lane - map.first_lane + 1;
  const std::string part =
      together == bank_count
          ? ""
          : fmt::format(
                " Accesses of {} bytes are served {} lanes at a time; these are lanes {}–{}.",
                access.size, together, map.first_lane, map.last_lane);
  return markup(
      "<div class='banks'>\n"
      "{}</div>\n"
      "<p class='caption'>Under each bank are the lanes that need it (×4: four lanes share a word, "
      "which is free). <span class='key used'></span>&nbsp;Served at once. <span class='key "
      "queued'></span>&nbsp;Waits for those above.{}</p>\n",
      {columns, part});
}

}  // namespace

Html access_picture(const WorstAccess& access) {
  Html picture = markup("<p>{}</p>\n", {prose(explain(access))});
  picture += access.space == "shared" ? bank_picture(access) : sector_picture(access);
  const std::string suggestion = suggest(access);
  if (!suggestion.empty()) picture += markup("<p>{}</p>\n", {prose(suggestion)});
  return picture;
}

}  // namespace gpulab::reports
