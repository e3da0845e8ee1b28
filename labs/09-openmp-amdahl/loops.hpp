// The contracts of tasks 1 to 3 of lab 09. README.md says how each task is graded.
//
// Each function runs n independent trials, numbered 0 to n - 1: each exactly once, in any order.
// It shares them among the threads that OpenMP offers, omp_get_max_threads(), and uses no more.
// There are 1 to 128 of those, and n is 0 to 30 million. Outputs hold garbage on entry.
#pragma once

#include <cstdint>

/// Runs trial i of some simulation and returns its score. Many threads may call it at once.
using Trial = std::int64_t (*)(int i);

struct Summary {
  std::int64_t total;
  std::int64_t lowest;
  std::int64_t highest;
};

/// scores[i] = trial(i). Returns their sum, the lowest and the highest, which for n = 0 are 0,
/// INT64_MAX and INT64_MIN. All trials take equally long, and no sum of scores overflows.
Summary summarize(Trial trial, int n, std::int64_t* scores);

/// scores[i] = trial(i), where trial i takes i + 1 times as long as trial 0. Nothing for n = 0.
/// Here n is at most 100,000.
void uneven(Trial trial, int n, std::int64_t* scores);

/// counts[s] = the number of trials whose score is s, which is 0 for n = 0. All trials take equally
/// long. Every score is one of 0 to bins - 1, and bins is 1 to 1,000.
void tally(Trial trial, int n, int bins, int* counts);
