// What it takes to ask about a launch: its arguments, and who made each access of the source, and
// where. These are as written, before nvcc would merge or remove any.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "observers/counters.hpp"
#include "observers/requests.hpp"

namespace sim {

/// The loads, the stores or the atomics of one site. No order of blocks and warps changes them.
struct AccessDetails {
  using Thread = std::pair<std::uint64_t, unsigned>;  // a block, and a thread in it

  Request first{}, last{};  // the first request of one early warp, and of the highest thread
  Thread first_warp, last_thread;
  Cost cost;  // of `first`
  std::uint64_t count = 0;
  std::size_t turn = 0;        // how many others had run before it first did
  std::size_t contents = 0;    // for a load from global memory, a hash of its array at that time
  bool is_one_request = true;  // unlike the copy of a struct, or of a matrix
};

using LaunchDetails = std::map<std::pair<SiteId, std::string_view>, AccessDetails>;

void note_details(const Request& request, Cost cost);

/// The members "arguments" and "accesses" of the running launch's event, each after a comma.
std::string details_json();

}  // namespace sim
