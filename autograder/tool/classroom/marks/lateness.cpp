#include "classroom/marks/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {
namespace {

Penalty penalty_using(int slip_days, const Deadline& deadline, Moment first_due, Moment handed_in,
                      double earned, double maximum) {
  using namespace std::chrono;
  const LatePolicy& policy = deadline.policy;
  const Moment counted = handed_in - minutes(policy.grace_minutes);
  if (counted <= first_due) return {};
  const Moment due = days_later(first_due, slip_days, deadline.zone);
  std::string facts = fmt::format("Handed in {}, due {}: ", time_text(handed_in, deadline.zone),
                                  time_text(first_due, deadline.zone));
  const std::string slipped = tool::plural(slip_days, "slip day");
  if (counted <= due) return {0, facts + "on time with " + slipped + ".", slip_days};
  int late_days = std::max<int>(1, floor<days>(counted - due).count() - 1);
  while (days_later(due, late_days, deadline.zone) < counted) ++late_days;
  const int begun =
      policy.hourly ? static_cast<int>(ceil<hours>(counted - due).count()) : late_days;
  facts += tool::plural(begun, policy.hourly ? "hour" : "day") + " late";
  if (slip_days > 0) facts += " after " + slipped;
  if (policy.cutoff_days && late_days > *policy.cutoff_days) {
    return {earned, facts + ", which is too late to count.", slip_days};
  }
  const double percent = std::min(policy.percent * begun, policy.max_percent);
  return {std::min(earned, percent / 100 * (policy.of_maximum ? maximum : earned)),
          fmt::format("{}, which costs {}% of the {}.", facts, points_text(percent),
                      policy.of_maximum ? "maximum" : "score"),
          slip_days};
}

}  // namespace

Penalty late_penalty(const Deadline& deadline, Moment due, Moment handed_in, double earned,
                     double maximum, int slip_days) {
  Penalty best = penalty_using(0, deadline, due, handed_in, earned, maximum);
  const int most = std::min(slip_days, deadline.policy.max_slip_days);
  for (int days = 1; days <= most && best.points > 0; ++days) {
    const Penalty penalty = penalty_using(days, deadline, due, handed_in, earned, maximum);
    if (penalty.points < best.points) best = penalty;
  }
  return best;
}

}  // namespace gpulab::classroom
