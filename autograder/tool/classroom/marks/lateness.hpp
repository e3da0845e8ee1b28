// A lab's deadline, and what missing it costs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/calendar.hpp"

namespace gpulab::classroom {

struct LatePolicy {
  double percent = 100;  ///< For each day or hour that has begun.
  bool hourly = false;
  bool of_maximum = false;  ///< Else of what the work earned.
  double max_percent = 100;
  int grace_minutes = 0;
  std::optional<int> cutoff_days = {};  ///< Work that is later still earns nothing.
  int max_slip_days = 366;              ///< For one lab.
  bool trust_canvas = false;            ///< What Canvas does not mark as late is on time.
};

struct Extension {
  std::string origin;  ///< For messages.
  std::string student;
  Moment due;
};

struct Deadline {
  Moment due;        ///< The last second that is on time.
  std::string zone;  ///< Whose days count.
  LatePolicy policy = {};
  std::vector<Extension> extensions = {};
};

struct Penalty {
  double points = 0;
  std::string reason = {};  ///< Empty if the work was on time.
  int slip_days = 0;
};

/// `deadline` with `due` in place of its own, for work that earned so much of the maximum. Of the
/// student's `slip_days`, it uses the fewest that give the smallest penalty.
Penalty late_penalty(const Deadline& deadline, Moment due, Moment handed_in, double earned,
                     double maximum, int slip_days = 0);

}  // namespace gpulab::classroom
