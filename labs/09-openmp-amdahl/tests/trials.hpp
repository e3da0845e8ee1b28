// The trials that tasks 1 to 3 are given. They spend virtual time, and note who asked for them.
#pragma once

#include <atomic>
#include <gpulab/harness.hpp>
#include <gpulab/harness/openmp.hpp>
#include <string>
#include <vector>

#include "loops.hpp"

using Scores = std::vector<std::int64_t>;

inline Scores random_scores(int n, int low, int high) {
  const std::vector<int> values = harness::random_ints(n, low, high);
  return {values.begin(), values.end()};
}

inline std::vector<harness::Expected> exactly(const Scores& scores) {
  std::vector<harness::Expected> expected;
  for (const std::int64_t score : scores) expected.push_back({static_cast<double>(score)});
  return expected;
}

enum class Cost { equal, growing };

/// A Trial is a plain function, so one object at a time stands behind it.
class Trials {
 public:
  Trials(const Scores& scores, int threads, Cost cost = Cost::equal)
      : scores_(scores.data()),
        n_(static_cast<int>(scores.size())),
        threads_(threads),
        cost_(cost),
        storage_(scores.size()),
        calls_(storage_.data()) {
    harness::openmp::offer_threads(threads);
    harness::show("threads", threads);
    current = this;
  }

  // Threads run this side by side, so it keeps to plain pointers and atomics.
  static std::int64_t run(int i) {
    Trials& trials = *current;
    if (i < 0 || i >= trials.n_) {
      trials.stray_ = i;
      trials.has_stray_ = true;
      return 0;
    }
    ++trials.calls_[i];
    harness::openmp::work(i, trials.cost_ == Cost::growing ? i + 1 : 1);
    return trials.scores_[i];
  }

  /// Calls the task, which must run each trial once, on no more threads than it was offered.
  void expect_each_once(harness::Call task) const {
    harness::run(task);
    using std::to_string;
    const std::string setting = ", with n = " + to_string(n_) + " and " + to_string(threads_) +
                                (threads_ == 1 ? " thread" : " threads") + " on offer";
    harness::expect(!has_stray_, "there is no trial " + to_string(stray_) + setting);
    for (int i = 0; i < n_; ++i) {
      if (calls_[i] == 1) continue;
      const std::string how =
          calls_[i] == 0 ? "never run" : "run " + to_string(calls_[i]) + " times";
      const char* const advice =
          threads_ > 1 && calls_[i] == threads_
              ? ". Does every thread run the whole loop? Inside a parallel region, share it with "
                "`#pragma omp for`, and no second `parallel`."
              : "";
      harness::expect(false, "trial " + to_string(i) + " was " + how + setting + advice);
    }
    const int used = harness::openmp::threads_at_work();
    harness::expect(used <= threads_, to_string(used) + " threads ran trials" + setting);
  }

 private:
  static inline Trials* current = nullptr;

  const std::int64_t* scores_;
  int n_;
  int threads_;
  Cost cost_;
  std::vector<std::atomic<int>> storage_;
  std::atomic<int>* calls_;
  std::atomic<int> stray_ = 0;
  std::atomic<bool> has_stray_ = false;
};
