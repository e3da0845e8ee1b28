// The trials that tasks 1 to 3 are given. They spend virtual time, and note who asked for them.
#pragma once

#include <atomic>
#include <cstdlib>
#include <gpulab/harness.hpp>
#include <gpulab/harness/openmp.hpp>
#include <memory>
#include <string>
#include <vector>

#include "loops.hpp"

using Scores = std::vector<std::int64_t>;

inline Scores random_scores(int n, int low, int high) {
  const std::vector<int> values = harness::random_ints(n, low, high);
  return {values.begin(), values.end()};
}

constexpr int most_threads = 128;
constexpr int most_trials = 30'000'000;

template <typename T>
using Zeros = std::unique_ptr<T[], decltype(&std::free)>;

/// Unlike a vector, this takes no time to fill, however long it is.
template <typename T>
Zeros<T> zeros(int n) {
  return {static_cast<T*>(std::calloc(n, sizeof(T))), std::free};
}

inline void expect_element(const char* name, int index, std::int64_t actual,
                           std::int64_t expected) {
  using std::to_string;
  harness::expect(actual == expected, std::string("`") + name + "[" + to_string(index) + "]` is " +
                                          to_string(actual) + "; expected " + to_string(expected));
}

/// The expected scores repeat if there are fewer than n.
inline void expect_scores(const std::int64_t* scores, int n, const Scores& expected) {
  const std::int64_t* const period = expected.data();
  const int length = static_cast<int>(expected.size());
  for (int i = 0; i < n; ++i) {
    if (scores[i] != period[i % length]) expect_element("scores", i, scores[i], period[i % length]);
  }
}

/// The harness draws a table of the elements, but compares them as doubles, which lose low bits.
inline void expect_scores(const harness::Output<std::int64_t>& scores, const Scores& expected) {
  std::vector<harness::Expected> rounded;
  for (const std::int64_t score : expected) rounded.push_back({static_cast<double>(score)});
  harness::expect_close(scores, rounded);
  expect_scores(scores.values().data(), static_cast<int>(expected.size()), expected);
}

/// The virtual clock is too slow for millions of trials, so those cost `nothing`.
enum class Cost { equal, growing, nothing };

/// A Trial is a plain function, so one object at a time stands behind it.
class Trials {
 public:
  Trials(const Scores& scores, int threads, Cost cost = Cost::equal)
      : Trials(static_cast<int>(scores.size()), scores, threads, cost) {}

  /// The scores repeat if there are fewer than n.
  Trials(int n, const Scores& scores, int threads, Cost cost)
      : scores_(scores.data()),
        period_(static_cast<int>(scores.size())),
        n_(n),
        threads_(threads),
        cost_(cost),
        storage_(zeros<std::uint8_t>(n)),
        calls_(storage_.get()) {
    harness::openmp::offer_threads(threads);
    harness::show("threads", threads);
    current = this;
  }

  // Threads run this side by side, so it keeps to plain pointers and atomics.
  static std::int64_t run(int i) {
    Trials& trials = *current;
    const bool is_stray = i < 0 || i >= trials.n_;
    if (is_stray) {
      trials.stray_ = i;
      trials.has_stray_ = true;
    }
    if (trials.stops_early_ && (is_stray || ++trials.started_ > 2 * trials.threads_)) trials.stop();
    if (is_stray) return 0;
    __atomic_fetch_add(&trials.calls_[i], 1, __ATOMIC_RELAXED);
    if (trials.cost_ != Cost::nothing) {
      harness::openmp::work(i, trials.cost_ == Cost::growing ? i + 1 : 1);
    }
    return trials.scores_[i % trials.period_];
  }

  /// Calls the task, which must run each trial once, on no more threads than it was offered.
  void expect_each_once(harness::Call task) const {
    harness::run(task);
    expect_no_stray();
    for (int i = 0; i < n_; ++i) {
      if (calls_[i] == 1) continue;
      const std::string how =
          calls_[i] == 0 ? "never run" : "run " + std::to_string(calls_[i]) + " times";
      const char* const advice =
          threads_ > 1 && calls_[i] == threads_
              ? ". Does every thread run the whole loop? Inside a parallel region, share it with "
                "`#pragma omp for`, and no second `parallel`."
              : overflow();
      harness::expect(false, "trial " + std::to_string(i) + " was " + how + setting() + advice);
    }
    const int used = harness::openmp::threads_at_work();
    harness::expect(used <= threads_, std::to_string(used) + " threads ran trials" + setting());
  }

  /// Ends the case once there have been two trials for each thread. They must be trials that exist,
  /// and the task must have started all the threads.
  void expect_good_start(harness::Call task) {
    stops_early_ = true;
    expect_each_once(task);
  }

 private:
  std::string setting() const {
    return ", with n = " + std::to_string(n_) + " and " + std::to_string(threads_) +
           (threads_ == 1 ? " thread" : " threads") + " on offer";
  }

  const char* overflow() const {
    return n_ >= 100'000 ? "\nDoes a product, such as n * threads or n * n, overflow an int?" : "";
  }

  void expect_no_stray() const {
    harness::expect(!has_stray_,
                    "there is no trial " + std::to_string(stray_) + setting() + overflow());
  }

  [[noreturn]] void stop() const {
    harness::openmp::stop_task([&] {
      expect_no_stray();
      const int team = harness::openmp::team_size();
      harness::expect(team == threads_, "the parallel region has " + std::to_string(team) +
                                            " threads" + setting() +
                                            "\nLeave the number of threads to OpenMP.");
    });
  }

  static inline Trials* current = nullptr;

  const std::int64_t* scores_;
  int period_;
  int n_;
  int threads_;
  Cost cost_;
  Zeros<std::uint8_t> storage_;
  std::uint8_t* calls_;
  bool stops_early_ = false;
  std::atomic<int> started_ = 0;
  std::atomic<int> stray_ = 0;
  std::atomic<bool> has_stray_ = false;
};
