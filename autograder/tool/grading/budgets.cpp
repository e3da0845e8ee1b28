#include "grading/budgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::tool {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double sum(const Counters& counters, const std::vector<std::string>& names) {
  double total = 0;
  for (const std::string& name : names) total += static_cast<double>(count_of(counters, name));
  return total;
}

double measure(const Budget& budget, const Section& section) {
  const double count = sum(section.counters, budget.count);
  if (budget.per.empty() || count == 0) return count;
  const double per = sum(section.counters, budget.per);
  return per == 0 ? infinity : count / per;
}

/// How far a value is outside the budget; zero or less if it is inside.
double excess(const Budget& budget, double value) {
  return std::max(budget.max ? value - *budget.max : -infinity,
                  budget.min ? *budget.min - value : -infinity);
}

/// The line that pulls the figure furthest the wrong way. Where lines count the divisor too, as
/// with sectors per request, a busy line that keeps to the limit is not to blame.
std::optional<Location> costliest_line(const Budget& budget, const Section& section, double value) {
  const bool too_high = budget.max && value > *budget.max;
  const double limit = (too_high ? budget.max : budget.min).value_or(0);
  const LineCost* costliest = nullptr;
  double most = 0;
  for (const LineCost& line : section.lines) {
    const double over = sum(line.counters, budget.count) - limit * sum(line.counters, budget.per);
    const double pull = too_high ? over : -over;
    if (pull > most) {
      most = pull;
      costliest = &line;
    }
  }
  if (costliest == nullptr) return std::nullopt;

  std::string note =
      fmt::format("costs most: {:.0f} of the {:.0f} {}", sum(costliest->counters, budget.count),
                  sum(section.counters, budget.count), join(budget.count, " + "));
  if (const double per = sum(costliest->counters, budget.per); per > 0) {
    note += fmt::format(", for {:.0f} {}", per, join(budget.per, " + "));
  }
  std::ranges::replace(note, '_', ' ');
  return Location{costliest->file, costliest->line, note};
}

std::string figure(double value, int digits) {
  if (std::isinf(value)) return "infinite";
  const int whole_digits = static_cast<int>(fmt::format("{:.0f}", value).size());
  return fmt::format("{:.{}g}", value, std::max(digits, whole_digits));
}

}  // namespace

BudgetResult assess_budget(const Budget& budget, const std::vector<Section>& sections) {
  const Section* worst = nullptr;
  double value = 0;
  std::vector<std::string> names;
  for (const Section& section : sections) {
    names.push_back(section.name);
    if (!budget.section.empty() && section.name != budget.section) continue;
    const double measured = measure(budget, section);
    if (worst == nullptr || excess(budget, measured) > excess(budget, value)) {
      worst = &section;
      value = measured;
    }
  }
  if (worst == nullptr) {
    throw Error(fmt::format(
        "error in the lab itself: the budget `{}` needs a measured section{}. {}", budget.name,
        budget.section.empty() ? "" : " `" + budget.section + "`", suggest(budget.section, names)));
  }
  const bool met = excess(budget, value) <= 0;
  return {.name = budget.name,
          .points = budget.points,
          .required = budget.required,
          .met = met,
          .section = worst->name,
          .value = value,
          .min = budget.min,
          .max = budget.max,
          .costliest = met ? std::nullopt : costliest_line(budget, *worst, value),
          .advice = budget.advice};
}

int score_for(const Task& task, const std::vector<BudgetResult>& budgets) {
  int score = task.points;
  for (const BudgetResult& budget : budgets) {
    if (budget.met) continue;
    if (budget.required) return 0;
    score -= budget.points;
  }
  return score;
}

std::string describe(const BudgetResult& budget) {
  constexpr int limit_digits = 6;
  std::vector<std::string> limits;
  if (budget.min) limits.push_back("at least " + figure(*budget.min, limit_digits));
  if (budget.max) limits.push_back("at most " + figure(*budget.max, limit_digits));
  if (budget.min && budget.min == budget.max)
    limits = {"exactly " + figure(*budget.min, limit_digits)};
  // A near miss must not be rounded until it looks like a hit.
  int digits = 3;
  const auto looks_met = [&] {
    const double shown = std::stod(fmt::format("{:.{}g}", budget.value, digits));
    return shown >= budget.min.value_or(0) && shown <= budget.max.value_or(infinity);
  };
  while (digits < std::numeric_limits<double>::max_digits10 && looks_met() != budget.met) ++digits;
  return fmt::format("{}: {}{}{}{}", budget.name, figure(budget.value, digits),
                     budget.met ? " (" : ", but must be ", join(limits, " and "),
                     budget.met ? ")" : "");
}

}  // namespace gpulab::tool
