#include "classroom/marks/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "classroom/import/sheet.hpp"

namespace gpulab::classroom {

Penalty late_penalty(const Deadline& deadline, Moment due, Moment handed_in, double earned,
                     double maximum) {
  using namespace std::chrono;
  const LatePolicy& policy = deadline.policy;
  const Moment counted = handed_in - minutes(policy.grace_minutes);
  if (counted <= due) return {};
  int late_days = std::max<int>(1, floor<days>(counted - due).count() - 1);
  while (days_later(due, late_days, deadline.zone) < counted) ++late_days;
  const int begun =
      policy.hourly ? static_cast<int>(ceil<hours>(counted - due).count()) : late_days;
  const std::string facts = fmt::format(
      "Handed in {}, due {}: {} late", time_text(handed_in, deadline.zone),
      time_text(due, deadline.zone), tool::plural(begun, policy.hourly ? "hour" : "day"));
  if (policy.cutoff_days && late_days > *policy.cutoff_days) {
    return {earned, facts + ", which is too late to count."};
  }
  const double percent = std::min(policy.percent * begun, policy.max_percent);
  return {std::min(earned, percent / 100 * (policy.of_maximum ? maximum : earned)),
          fmt::format("{}, which costs {}% of the {}.", facts, points_text(percent),
                      policy.of_maximum ? "maximum" : "score")};
}

}  // namespace gpulab::classroom
