#include "observers/details.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/json.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr std::uint64_t launches_with_accesses = 16;  // The sandbox allows 1 MiB of events.

/// Block 0 and warp 0 come last, since their indices take no working out.
AccessDetails::Thread preference(AccessDetails::Thread warp) {
  return {warp.first - 1, warp.second - 1};
}

std::size_t hash_of(const Allocation& array) {
  constexpr Offset most_bytes = 1 << 20;
  if (array.freed || array.space == Space::Shared) return 0;
  return std::hash<std::string_view>()(std::string_view(
      pointer_to(array.base + array.first), std::min(array.end - array.first, most_bytes)));
}

std::string argument_json(Address address, double number) {
  if (const Allocation* array = device.arena.find(address)) {
    return fmt::format(R"({{"array":{},"offset":{},"misalignment":{}}})",
                       json_string(array->label.resolve()),
                       array->offset_of(address) - array->element_zero, address % 32);
  }
  return std::isfinite(number) ? fmt::format(R"({{"number":{}}})", number) : "{}";
}

std::string element_json(const Request& request, int lane) {
  return json_string(request.allocation->describe_element(request.offset(lane), request.size));
}

std::string access_json(SiteId site, std::string_view kind, const AccessDetails& details) {
  const Request& first = details.first;
  std::string lanes;
  for_each_lane(first.lanes, [&](int lane) {
    lanes += fmt::format(R"({}{{"lane":{},"offset":{},"element":{}}})", lanes.empty() ? "" : ",",
                         lane, first.offset(lane), element_json(first, lane));
  });
  const SourceLine where = source_line(site);
  return fmt::format(
      R"({{"file":{},"line":{},"kind":"{}","is_shared":{},"array":{},"size":{},"count":{},)"
      R"("is_one_request":{},"block":{},"warp":{},"cost":{},"lanes":[{}],"last_block":{},)"
      R"("last_thread":{},"last_element":{},"element_size":{},"turn":{},"contents":{}}})",
      json_string(where.file), where.line, kind, first.allocation->space == Space::Shared,
      json_string(first.allocation->label.resolve()), first.size, details.count,
      details.is_one_request, details.first_warp.first, details.first_warp.second / warp_size,
      details.cost.actual, lanes, details.last_thread.first, details.last_thread.second,
      element_json(details.last, details.last_thread.second % warp_size),
      first.allocation->layout.element_bytes, details.turn, details.contents);
}

}  // namespace

void note_details(const Request& request, Cost cost) {
  if (device.launch.number > launches_with_accesses) return;
  const char* kind = request.access == Access::Atomic ? "atomic"
                     : is_read(request.access)        ? "load"
                                                      : "store";
  AccessDetails& details = device.launch.details[{request.site, kind}];
  const Thread& lane_zero = *request.warp->threads;
  const AccessDetails::Thread warp(lane_zero.block->number, lane_zero.id);
  const AccessDetails::Thread highest(warp.first, warp.second + std::bit_width(request.lanes) - 1);
  if (details.count == 0) {
    details.turn = device.launch.details.size() - 1;
    details.contents = is_read(request.access) ? hash_of(*request.allocation) : 0;
  }
  if (details.count == 0 || preference(warp) < preference(details.first_warp)) {
    details.first = request;
    details.first_warp = warp;
    details.cost = cost;
  } else if (warp == details.first_warp && request.position == details.first.position) {
    details.is_one_request = false;
  }
  if (details.count == 0 || highest > details.last_thread) {
    details.last = request;
    details.last_thread = highest;
  }
  details.count += std::popcount(request.lanes);
  details.is_one_request &= !request.has_matrix_rows && !request.is_async;
}

std::string details_json() {
  const Launch& launch = device.launch;
  std::string arguments;
  for (std::size_t i = 0; launch.call.numbers != nullptr && i < launch.call.arguments; ++i) {
    arguments +=
        (i == 0 ? "" : ",") +
        argument_json(reinterpret_cast<Address>(launch.call.pointers[i]), launch.call.numbers[i]);
  }
  std::string accesses;
  for (const auto& [key, details] : launch.details)
    accesses += (accesses.empty() ? "" : ",") + access_json(key.first, key.second, details);
  return fmt::format(R"(,"arguments":[{}],"accesses":[{}])", arguments, accesses);
}

}  // namespace sim
