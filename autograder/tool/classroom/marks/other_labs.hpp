// What one lab's `grade` needs from the term's other labs, with which it shares the slip days.
#pragma once

#include <string>
#include <vector>

#include "classroom/marks/term_marks.hpp"

namespace gpulab::classroom {

class OtherLabs {
 public:
  /// Settles the labs that are due before `lab`, which must use slip days.
  OtherLabs(Term term, const std::string& lab, const Roster& roster);

  /// Those that are left for the lab.
  const SlipDays& slip_days() const { return slip_days_; }

  /// Given the lab's grades, a line for each score of a later lab that has to change.
  std::vector<std::string> later_changes(const ClassState& state, const Settled& settled) const;

 private:
  /// Returns the lab's scores that differ from its files.
  std::vector<std::string> settle(std::size_t place, SlipDays& slip_days) const;

  Term term_;
  std::vector<std::size_t> order_;
  std::size_t own_place_ = 0;  ///< In `order_`.
  SlipDays slip_days_;
};

}  // namespace gpulab::classroom
