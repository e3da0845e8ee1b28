#include "classroom/marks/other_labs.hpp"

#include "base/error.hpp"

namespace gpulab::classroom {

OtherLabs::OtherLabs(Term term, const std::string& lab, const Roster& roster)
    : term_(std::move(term)), order_(slip_day_order(term_)), slip_days_(term_.slip_days, roster) {
  while (term_.labs[order_.at(own_place_)].lab.name != lab) settle(own_place_++, slip_days_);
}

std::vector<std::string> OtherLabs::later_changes(const ClassState& state,
                                                  const Settled& settled) const {
  SlipDays slip_days = slip_days_;
  spend_slip_days(slip_days, term_.labs[order_[own_place_]], state, settled);
  std::vector<std::string> changes;
  for (std::size_t place = own_place_ + 1; place < order_.size(); ++place) {
    for (const std::string& change : settle(place, slip_days)) {
      changes.push_back(change + ". Grade that lab again, since it shares the slip days.");
    }
  }
  return changes;
}

std::vector<std::string> OtherLabs::settle(std::size_t place, SlipDays& slip_days) const {
  const TermLab& entry = term_.labs[order_[place]];
  const Roster& roster = slip_days.roster();
  std::string doubt =
      "grade " + entry.lab.name + " first, with `--out " + tool::display_path(entry.results) + "`";
  try {
    if (fs::exists(entry.results / "run.json")) {
      return read_lab_marks(entry, roster, rows_left_out(roster, entry.policy.withdrawn),
                            &slip_days)
          .outdated;
    }
  } catch (const tool::Error& error) {  // It holds up only those whose score depends on that lab.
    doubt = error.what();
    if (doubt.ends_with('.')) doubt.pop_back();
  }
  for (const std::size_t row : roster.students()) {
    slip_days.spend_up_to(row, entry.policy.deadline->policy.max_slip_days, doubt);
  }
  return {};
}

}  // namespace gpulab::classroom
