#include "classroom/marks/slip_days.hpp"

#include <algorithm>

namespace gpulab::classroom {

SlipDays::SlipDays(int budget, const Roster& roster) : budget_(budget), roster_(&roster) {
  for (const std::size_t row : roster.students()) left_[row] = {budget, budget};
}

SlipBalance SlipDays::left(const Member& member, Platform source) const {
  const Rows rows = rows_of(member, *roster_, source);
  if (rows.empty()) return {0, budget_, "the roster does not have this student"};
  SlipBalance balance{budget_, budget_};
  for (const std::size_t row : rows) {
    const SlipBalance& own = left_.at(row);
    balance.least = std::min(balance.least, own.least);
    balance.most = std::min(balance.most, own.most);
    if (balance.doubt.empty()) balance.doubt = own.doubt;
  }
  return balance;
}

void SlipDays::spend(std::size_t row, int days) {
  SlipBalance& balance = left_.at(row);
  balance.least = std::max(0, balance.least - days);
  balance.most = std::max(0, balance.most - days);
}

void SlipDays::spend_up_to(std::size_t row, int days, const std::string& doubt) {
  SlipBalance& balance = left_.at(row);
  balance.least = std::max(0, balance.least - days);
  if (days > 0 && balance.doubt.empty()) balance.doubt = doubt;
}

}  // namespace gpulab::classroom
