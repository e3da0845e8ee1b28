// Tasks that halve the range, in place of a shared loop.
#include "loops.hpp"

namespace {

constexpr Summary nothing = {0, INT64_MAX, INT64_MIN};

Summary merge(const Summary& a, const Summary& b) {
  return {a.total + b.total, a.lowest < b.lowest ? a.lowest : b.lowest,
          a.highest > b.highest ? a.highest : b.highest};
}

Summary summarize_range(Trial trial, int first, int last, std::int64_t* scores) {
  Summary left = nothing;
  if (last - first <= 32) {
    for (int i = first; i < last; ++i) {
      scores[i] = trial(i);
      left = merge(left, {scores[i], scores[i], scores[i]});
    }
    return left;
  }
  const int middle = first + (last - first) / 2;
#pragma omp task shared(left)
  left = summarize_range(trial, first, middle, scores);
  const Summary right = summarize_range(trial, middle, last, scores);
#pragma omp taskwait
  return merge(left, right);
}

}  // namespace

Summary summarize(Trial trial, int n, std::int64_t* scores) {
  Summary summary = nothing;
#pragma omp parallel
#pragma omp single
  summary = summarize_range(trial, 0, n, scores);
  return summary;
}
