// The simulator's counters on the page: by line, by access and in total.
#pragma once

#include <string>
#include <vector>

#include "grading/results.hpp"
#include "reports/html.hpp"
#include "reports/listing.hpp"

namespace gpulab::reports {

/// The work of several launches, added up.
struct Profile {
  std::string name;
  tool::Counters counters = {};
  std::vector<tool::LineCost> lines = {};  ///< each line once, with its worst request of all

  void add(const tool::Counters& more_counters, const std::vector<tool::LineCost>& more_lines);
};

/// Puts each line's cost beside it.
void add_costs(Listing& listing, const Profile& profile);

/// Pictures of the accesses that waste most, worst first; where none wastes anything, of the
/// busiest access.
Html worst_accesses(const std::vector<Profile>& profiles, const Sources& sources);

/// Every counter that is not zero.
Html counter_list(const tool::Counters& counters);

/// What the bars beside the lines measure.
Html cost_key();

/// What lanes, requests, sectors and the rest are.
Html glossary();

/// One counter over another, such as "3.98", or a dash if the second is zero.
std::string quotient(const tool::Counters& counters, const std::string& top,
                     const std::string& per);

}  // namespace gpulab::reports
