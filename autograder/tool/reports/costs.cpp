#include "reports/costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "reports/access_picture.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::Counters;
using tool::LineCost;
using tool::WorstAccess;

constexpr std::size_t pictures_open = 3;
constexpr std::size_t pictures_at_most = 30;

std::int64_t count(const Counters& counters, const std::string& name) {
  return static_cast<std::int64_t>(tool::count_of(counters, name));
}

int excess(const WorstAccess& access) { return access.cost - access.ideal; }

// Trips to memory: a sector, a pass through the banks and an atomic count one each.
std::int64_t transactions(const Counters& counters) {
  std::int64_t total = count(counters, "global_atomics") + count(counters, "shared_atomics");
  for (const std::string access : {"load", "store"}) {
    total += count(counters, "global_" + access + "_sectors") +
             count(counters, "shared_" + access + "_requests") +
             count(counters, "shared_" + access + "_conflicts");
  }
  return total;
}

// The sectors or passes that a line spends beyond the fewest possible, over all its requests.
std::int64_t waste(const LineCost& line) {
  const WorstAccess& worst = *line.worst;
  const std::string prefix = worst.space + "_" + worst.access;
  if (worst.space == "shared") return count(line.counters, prefix + "_conflicts");
  return count(line.counters, prefix + "_sectors") - count(line.counters, prefix + "_bytes") / 32;
}

Html cost_phrases(const LineCost& line) {
  const Counters& counters = line.counters;
  Html phrases;
  const auto say = [&](bool wasteful, const std::string& text) {
    phrases += markup(wasteful ? "<span class='bad'>{}</span>" : "<span>{}</span>", {text});
  };
  for (const std::string access : {"load", "store"}) {
    const std::string global = "global_" + access, shared = "shared_" + access;
    if (const std::int64_t sectors = count(counters, global + "_sectors")) {
      // One sector in a request may be the price of a ragged edge. More is a pattern.
      const std::int64_t allowed =
          count(counters, global + "_bytes") / 32 + count(counters, global + "_requests");
      say(sectors > allowed,
          fmt::format("global {}s: {}, {} a request", access, counted(sectors, "sector"),
                      quotient(counters, global + "_sectors", global + "_requests")));
    }
    if (const std::int64_t requests = count(counters, shared + "_requests")) {
      const std::int64_t conflicts = count(counters, shared + "_conflicts");
      say(conflicts > 0,
          fmt::format("shared {}s: {}, {}", access, counted(requests, "request"),
                      conflicts > 0 ? counted(conflicts, "conflict") : "no conflict"));
    }
  }
  for (const auto& [name, noun] : {std::pair{"global_atomics", "global atomic"},
                                   {"shared_atomics", "shared atomic"},
                                   {"atomic_collisions", "atomic collision"},
                                   {"shared_atomic_conflicts", "atomic bank conflict"},
                                   {"constant_loads", "constant load"},
                                   {"barriers", "barrier"},
                                   {"warp_operations", "warp operation"}}) {
    if (const std::int64_t total = count(counters, name)) say(false, counted(total, noun));
  }
  if (count(counters, "active_lanes") < 30 * count(counters, "requests")) {
    say(false, quotient(counters, "active_lanes", "requests") + " of 32 lanes active");
  }
  return phrases;
}

struct Access {
  const Profile* profile;
  const LineCost* line;

  Html headline() const {
    const WorstAccess& worst = *line->worst;
    return prose(fmt::format("{}:{} in {}: a {} {} takes {}", file_name(line->file), line->line,
                             profile->name, worst.space, worst.access,
                             counted(worst.cost, worst.space == "shared" ? "pass" : "sector")));
  }

  Html card(const Sources& sources) const {
    Listing listing(sources);
    listing.mark({line->file, line->line});
    return markup("<div class='card'><p class='headline'>{}</p>\n{}{}</div>\n",
                  {headline(), listing.excerpt(0), access_picture(*line->worst)});
  }
};

}  // namespace

void Profile::add(const Counters& more_counters, const std::vector<LineCost>& more_lines) {
  for (const auto& [counter, value] : more_counters) counters[counter] += value;
  for (const LineCost& more : more_lines) {
    const auto line = std::ranges::find_if(lines, [&](const LineCost& known) {
      return known.line == more.line && known.file == more.file;
    });
    if (line == lines.end()) {
      lines.push_back(more);
      continue;
    }
    for (const auto& [counter, value] : more.counters) line->counters[counter] += value;
    if (more.worst && (!line->worst || excess(*more.worst) > excess(*line->worst))) {
      line->worst = more.worst;
    }
  }
}

void add_costs(Listing& listing, const Profile& profile) {
  std::int64_t most = 0;
  for (const LineCost& line : profile.lines) most = std::max(most, transactions(line.counters));
  for (const LineCost& line : profile.lines) {
    Html cost = cost_phrases(line);
    if (const std::int64_t own = transactions(line.counters)) {
      cost += markup("<i style='width:{}%'></i>", {std::to_string(100 * own / most)});
    }
    if (!cost.empty()) listing.add_cost(line.file, line.line, cost);
  }
}

Html worst_accesses(const std::vector<Profile>& profiles, const Sources& sources) {
  std::multimap<std::int64_t, Access, std::greater<>> wasteful, perfect;
  for (const Profile& profile : profiles) {
    for (const LineCost& line : profile.lines) {
      if (!line.worst) continue;
      if (excess(*line.worst) > 0) {
        wasteful.insert({waste(line), {&profile, &line}});
      } else {
        perfect.insert({transactions(line.counters), {&profile, &line}});
      }
    }
  }
  if (wasteful.empty()) {
    if (perfect.empty()) return {};
    return markup("<p class='good'>No request takes more sectors or passes than it must.</p>\n{}",
                  {folded("The busiest access", perfect.begin()->second.card(sources))});
  }

  Html html;
  std::size_t shown = 0;
  for (const auto& [amount, access] : wasteful) {
    if (shown == pictures_at_most) {
      return html +=
             markup("<p class='muted'>Not drawn: {} that waste less.</p>\n",
                    {counted(static_cast<std::int64_t>(wasteful.size() - shown), "access")});
    }
    html += shown++ < pictures_open ? access.card(sources)
                                    : folded(access.headline(), access.card(sources));
  }
  return html;
}

Html counter_list(const Counters& counters) {
  Html items;
  for (const auto& [name, value] : counters) {
    if (value == 0) continue;
    items += markup("<div><code>{}</code><span class='number'>{}</span></div>\n",
                    {name, with_commas(static_cast<std::int64_t>(value))});
  }
  return items.empty() ? Html() : markup("<div class='counters'>\n{}</div>\n", {items});
}

Html cost_key() {
  return markup(
      "<p class='caption'>A bar compares a line's trips to memory (sectors, passes through the "
      "banks, atomics) with the busiest line's. Red figures are higher than necessary. These are "
      "counts, not times.</p>\n");
}

Html glossary() {
  return folded("What the words mean", markup(R"(<dl>
<dt>Warp, lane</dt>
<dd>The threads of a block run in groups of 32, called warps. A thread's place in its warp, from 0
to 31, is its lane.</dd>
<dt>Request</dt>
<dd>One load or store, made by all the active lanes of a warp together.</dd>
<dt>Sector</dt>
<dd>32 aligned bytes of global memory, the least that can be moved. A request for 32 neighbouring
floats takes 4 sectors; one for 32 scattered floats takes 32.</dd>
<dt>Bank, pass, conflict</dt>
<dd>Word <i>n</i> of shared memory lies in bank <i>n</i> % 32. In one pass, each bank serves one
word, to any number of lanes. Each extra pass that a request needs is a conflict.</dd>
<dt>Atomic collision</dt>
<dd>A lane whose atomic goes to the same address as that of another lane in the request.</dd>
<dt>Barrier</dt>
<dd>A <code>__syncthreads()</code>, counted once for the block.</dd>
</dl>
)"));
}

std::string quotient(const Counters& counters, const std::string& top, const std::string& per) {
  const auto bottom = static_cast<double>(count(counters, per));
  return bottom > 0 ? figure(static_cast<double>(count(counters, top)) / bottom) : "–";
}

}  // namespace gpulab::reports
