// Each student's slip days, as the labs use them up. Labs do so in the order of their deadlines,
// and nothing is stored, so the order in which they are graded makes no difference.
#pragma once

#include <map>
#include <string>

#include "classroom/grade/class_state.hpp"

namespace gpulab::classroom {

/// The days that someone has left. It is a range while an earlier lab is not settled.
struct SlipBalance {
  int least = 0, most = 0;
  std::string doubt = {};  ///< Why the two differ.
};

class SlipDays {
 public:
  /// The roster must outlive this.
  SlipDays(int budget, const Roster& roster);

  int budget() const { return budget_; }
  const Roster& roster() const { return *roster_; }

  SlipBalance left(std::size_t row) const { return left_.at(row); }

  /// A team has as many as its member with the fewest.
  SlipBalance left(const Member& member, Platform source) const;

  void spend(std::size_t row, int days);

  /// The student uses from none to so many, for the reason given.
  void spend_up_to(std::size_t row, int days, const std::string& doubt);

 private:
  int budget_;
  const Roster* roster_;
  std::map<std::size_t, SlipBalance> left_;
};

}  // namespace gpulab::classroom
