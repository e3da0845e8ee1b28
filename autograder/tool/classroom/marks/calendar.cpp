#include "classroom/marks/calendar.hpp"

#include <absl/time/civil_time.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <regex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

Moment to_moment(absl::Time time) { return Moment(std::chrono::seconds(ToUnixSeconds(time))); }

absl::Time from_moment(Moment moment) {
  return absl::FromUnixSeconds(moment.time_since_epoch().count());
}

/// An abbreviation such as CST means several zones, and knows nothing of summer time.
absl::TimeZone zone_called(const std::string& name) {
  // A conda environment has zones of its own, and the system may have none.
  [[maybe_unused]] static const int once = setenv("TZDIR", GPULAB_ZONES, 0);
  absl::TimeZone zone;
  const bool is_place = contains(name, "/") && !contains(name, ".") && !name.starts_with('/');
  if ((is_place || name == "UTC") && absl::LoadTimeZone(name, &zone)) return zone;
  throw Error(fmt::format(
      "there is no time zone `{}`. Name one as in America/New_York, or write UTC.", name));
}

struct Date {
  int year, month, day;
};

/// From 1, or 0 if the word starts no English month's name.
int month_called(const std::string& word) {
  constexpr std::array<std::string_view, 12> months = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const auto* const found =
      std::ranges::find_if(months, [&](std::string_view name) { return name.starts_with(word); });
  return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

std::optional<Date> read_date(const std::string& text, const std::string& order) {
  static const std::regex weekday(R"(^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )");
  static const std::regex year_first(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))");
  static const std::regex year_last(R"((\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d))");
  static const std::regex in_words(
      R"((?:(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,})\.?|([a-z]{3,})\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](\d{4}))");
  const std::string date = std::regex_replace(text, weekday, "");
  std::smatch part;
  const auto number = [&](int index) { return std::stoi(part[index]); };
  if (std::regex_match(date, part, year_first)) return Date{number(1), number(2), number(3)};
  if (std::regex_match(date, part, in_words)) {
    const int month = month_called(part.str(2) + part.str(3));
    if (month == 0) return std::nullopt;
    return Date{number(5), month, std::stoi(part.str(1) + part.str(4))};
  }
  if (!std::regex_match(date, part, year_last)) return std::nullopt;
  const int first = number(1), second = number(3);
  const bool short_year = part[4].length() == 2;
  const bool is_plain = part[2] == "." || first > 12 || second > 12 || first == second;
  if (order.empty() && (short_year || !is_plain)) {
    throw Error(fmt::format(
        "`{}` can be read in two ways. Write it as YYYY-MM-DD, or set `date_order` to \"dmy\" or "
        "\"mdy\" in the course file.",
        date));
  }
  const bool day_first = part[2] == "." || (order.empty() ? second <= 12 : order == "dmy");
  return Date{number(4) + (short_year ? 2000 : 0), day_first ? second : first,
              day_first ? first : second};
}

/// What follows the time of day: nothing, Z, an offset, or a zone's name.
absl::TimeZone zone_for(const std::string& text, const std::string& tail,
                        const TimeHabits& habits) {
  static const std::regex offset(R"((?:z|utc|gmt)?(?: ?([-+])([01]?\d)(?::?([0-5]\d))?)?)");
  if (tail.empty() && habits.zone.empty()) {
    throw Error(fmt::format("`{}` has no time zone. Set `time_zone` in the course file.", text));
  }
  if (tail.empty()) return zone_called(habits.zone);
  std::smatch part;
  if (!std::regex_match(tail, part, offset)) return zone_called(text.substr(text.rfind(' ') + 1));
  const int minutes = 60 * std::stoi("0" + part.str(2)) + std::stoi("0" + part.str(3));
  return absl::FixedTimeZone(60 * (part[1] == "-" ? -minutes : minutes));
}

}  // namespace

WrittenTime read_time(const std::string& text, const TimeHabits& habits) {
  static const std::regex pattern(
      R"((.*?\d)(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.?m\b\.?)? ?(.*))");
  const std::string folded = folded_name(text);
  std::smatch part;
  const std::optional<Date> date = std::regex_match(folded, part, pattern)
                                       ? read_date(part[1], habits.date_order)
                                       : std::nullopt;
  if (!date) {
    throw Error(fmt::format("`{}` is not a date with a time, such as 2025-03-09 23:59", text));
  }
  const int written_hour = std::stoi(part[2]);
  const int hour = part[5].matched ? written_hour % 12 + (part[5] == "p" ? 12 : 0) : written_hour;
  const int minute = std::stoi(part[3]);
  const absl::CivilSecond clock(date->year, date->month, date->day, hour, minute,
                                std::stoi("0" + part.str(4)));
  // The library carries what is too large over into the next field.
  if (clock.month() != date->month || clock.day() != date->day || clock.hour() != hour ||
      clock.minute() != minute || written_hour > (part[5] == "a" ? 12 : 23)) {
    throw Error(fmt::format("there is no such day or time as `{}`", text));
  }
  const absl::TimeZone zone = zone_for(text, part[6], habits);
  const absl::TimeZone::TimeInfo found = zone.At(clock);
  if (found.kind == absl::TimeZone::TimeInfo::SKIPPED) {
    throw Error(fmt::format("the clocks in {} skipped `{}`", zone.name(), text));
  }
  WrittenTime time{{to_moment(found.pre)}, part[4].matched};
  if (found.post != found.pre) time.moments.push_back(to_moment(found.post));
  return time;
}

void require_zone(const std::string& zone) { zone_called(zone); }

Moment days_later(Moment moment, int days, const std::string& zone) {
  if (days == 0) return moment;
  const absl::TimeZone place = zone_called(zone);
  const auto found = place.At(place.At(from_moment(moment)).cs + std::int64_t{86'400} * days);
  return to_moment(std::max(found.pre, found.post));
}

std::string time_text(Moment moment, const std::string& zone) {
  return absl::FormatTime("%Y-%m-%d %H:%M %Ez", from_moment(moment), zone_called(zone));
}

}  // namespace gpulab::classroom
