// A race, in a loop whose only chunks one thread could take before the others wake.
#include "loops.hpp"

Summary summarize(Trial trial, int n, std::int64_t* scores) {
  Summary summary = {0, INT64_MAX, INT64_MIN};
#pragma omp parallel for schedule(dynamic, 4)
  for (int i = 0; i < n; ++i) summary.total += scores[i] = trial(i);
  return summary;
}
