// Dates and times as people and platforms write them, and the moments that they stand for.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace gpulab::classroom {

using Moment = std::chrono::sys_seconds;

/// How to read a time that does not say these things itself.
struct TimeHabits {
  std::string zone = {};        ///< "Europe/Berlin"
  std::string date_order = {};  ///< "dmy" or "mdy", for 03/04/2025.
};

struct WrittenTime {
  std::vector<Moment> moments;  ///< Two, in order, in the hour that the clocks repeat.
  bool has_seconds = false;
};

/// Throws an Error that says why, if the text is no date with a time, is in doubt, or names a time
/// that the clocks skipped.
WrittenTime read_time(const std::string& text, const TimeHabits& habits);

/// Of a deadline. One without seconds includes all of its minute, as 23:59 is meant to.
inline Moment last_second(const WrittenTime& time) {
  return time.moments.back() + std::chrono::seconds(time.has_seconds ? 0 : 59);
}

/// Throws an Error unless the system knows the zone.
void require_zone(const std::string& zone);

/// The same time on the clock, so many days later. Across a change of the clocks a day has 23 or 25
/// hours. If that time is repeated or skipped, the later reading counts.
Moment days_later(Moment moment, int days, const std::string& zone);

/// "2025-03-09 23:59 -04:00"
std::string time_text(Moment moment, const std::string& zone);

}  // namespace gpulab::classroom
