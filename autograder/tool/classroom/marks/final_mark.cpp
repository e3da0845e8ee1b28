#include "classroom/marks/final_mark.hpp"

#include <algorithm>

namespace gpulab::classroom {
namespace {

double mean_without(const std::vector<LabShare>& labs, const std::vector<bool>& dropped) {
  double sum = 0, weights = 0;
  for (std::size_t i = 0; i < labs.size(); ++i) {
    if (labs[i].excused || dropped[i]) continue;
    sum += labs[i].weight * labs[i].share;
    weights += labs[i].weight;
  }
  return sum / weights;
}

}  // namespace

FinalMark final_mark(const std::vector<LabShare>& labs, int drops) {
  std::vector<std::size_t> droppable;
  std::size_t counted = 0;
  for (std::size_t i = 0; i < labs.size(); ++i) {
    if (labs[i].excused || labs[i].weight == 0) continue;
    ++counted;
    if (labs[i].droppable) droppable.push_back(i);
  }
  std::vector<bool> best(labs.size());
  if (counted == 0) return {std::nullopt, best};
  const std::size_t count = std::min({std::size_t(drops), droppable.size(), counted - 1});

  // Dinkelbach's method: drop the labs that pull hardest below the best mean so far, until that
  // gives no better one. A drop never lowers the mark, so it can go unused.
  double mean = mean_without(labs, best);
  while (true) {
    const auto pull = [&](std::size_t i) { return labs[i].weight * (labs[i].share - mean); };
    std::ranges::stable_sort(droppable,
                             [&](std::size_t a, std::size_t b) { return pull(a) < pull(b); });
    std::vector<bool> dropped(labs.size());
    for (std::size_t i = 0; i < count; ++i) dropped[droppable[i]] = pull(droppable[i]) < -1e-12;
    const double next = mean_without(labs, dropped);
    if (next <= mean + 1e-12) return {100 * mean, best};
    mean = next;
    best = dropped;
  }
}

}  // namespace gpulab::classroom
