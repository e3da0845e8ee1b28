#include "classroom/marks/deadline_keys.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

Moment read_due(const TomlTable& entry, const TimeHabits& habits) {
  const std::string text = entry.scalar("due");
  WrittenTime time;
  try {
    time = read_time(text, habits);
  } catch (const Error& error) {
    entry.reject("due", error.what());
  }
  if (time.moments.size() > 1) {
    entry.reject(
        "due", fmt::format("the clocks show `{}` twice. Write {} or {}.", text,
                           time_text(time.moments[0], habits.zone.empty() ? "UTC" : habits.zone),
                           time_text(time.moments[1], habits.zone.empty() ? "UTC" : habits.zone)));
  }
  return last_second(time);
}

/// The keys that the owner's `late` table has replace those of `policy`.
void read_late_policy(const TomlTable& owner, LatePolicy& policy) {
  const std::optional<TomlTable> table = owner.table(
      "late", {"percent_per_day", "percent_per_hour", "of", "max_percent", "grace_minutes",
               "cutoff_days", "trust_canvas", "max_slip_days", "slip_days"});
  if (!table) return;
  if (table->has("slip_days")) {
    table->reject("slip_days",
                  "`slip_days` is for the whole term, so it goes at the top of the file. "
                  "`max_slip_days` limits them for one lab.");
  }
  const auto percent = [&](const char* key, double otherwise) {
    const double value = table->number(key).value_or(otherwise);
    if (value > 100) table->reject(key, fmt::format("`{}` can be 100 at most", key));
    return value;
  };
  if (table->has("percent_per_day") && table->has("percent_per_hour")) {
    table->reject("percent_per_hour", "give `percent_per_day` or `percent_per_hour`, not both");
  }
  if (table->has("percent_per_day") || table->has("percent_per_hour")) {
    policy.hourly = table->has("percent_per_hour");
    policy.percent = percent(policy.hourly ? "percent_per_hour" : "percent_per_day", 0);
  }
  if (table->has("of")) {
    policy.of_maximum = table->name("of", "value", {"score", "maximum"}) == "maximum";
  }
  policy.max_percent = percent("max_percent", policy.max_percent);
  policy.grace_minutes =
      static_cast<int>(table->integer("grace_minutes", 0, 100'000).value_or(policy.grace_minutes));
  if (table->has("cutoff_days")) policy.cutoff_days = table->integer("cutoff_days", 0, 366);
  policy.max_slip_days =
      static_cast<int>(table->integer("max_slip_days", 0, 366).value_or(policy.max_slip_days));
  if (table->has("trust_canvas")) policy.trust_canvas = table->flag("trust_canvas");
}

Extension read_extension(const TomlTable& entry, const Deadline& deadline,
                         const TimeHabits& habits) {
  entry.require({"student"});
  if (entry.has("due") == entry.has("days")) entry.reject("days", "give either `due` or `days`");
  const Moment due =
      entry.has("due") ? read_due(entry, habits)
                       : days_later(deadline.due, static_cast<int>(*entry.integer("days", 1, 366)),
                                    deadline.zone);
  if (due < deadline.due) entry.reject("due", "the extension ends before the lab is due");
  return {entry.origin("student"), entry.scalar("student"), due};
}

}  // namespace

TimeHabits read_habits(const TomlTable& top, const char* zone_key) {
  const char* key = top.has(zone_key) ? zone_key : "time_zone";
  const TimeHabits habits{top.text(key), top.name("date_order", "order", {"dmy", "mdy"})};
  try {
    if (top.has(key)) require_zone(habits.zone);
  } catch (const Error& error) {
    top.reject(key, error.what());
  }
  return habits;
}

std::optional<Deadline> read_deadline(const TomlTable& top, const TomlTable& lab,
                                      const std::vector<TomlTable>& extensions) {
  LatePolicy policy{.percent = -1};
  read_late_policy(top, policy);
  read_late_policy(lab, policy);
  if (!lab.has("due")) {
    if (!extensions.empty()) extensions.front().reject("lab", "this lab has no `due` to extend");
    if (lab.has("late") || lab.has("times")) lab.require({"due"});
    return std::nullopt;
  }
  if (policy.percent < 0 && !policy.cutoff_days) {
    lab.reject("due",
               "set the late penalty: add a table [late] with `percent_per_day`, "
               "`percent_per_hour` or `cutoff_days`");
  }
  policy.percent = std::max(policy.percent, 0.0);
  const TimeHabits habits = read_habits(top, "time_zone");
  Deadline deadline{read_due(lab, habits), habits.zone.empty() ? "UTC" : habits.zone, policy};
  for (const TomlTable& entry : extensions) {
    deadline.extensions.push_back(read_extension(entry, deadline, habits));
  }
  return deadline;
}

}  // namespace gpulab::classroom
