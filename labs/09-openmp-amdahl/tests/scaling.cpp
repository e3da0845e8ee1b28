// The program under test does nothing but move a fake clock, so every time is known beforehand.
#include "scaling.hpp"

#include <algorithm>
#include <atomic>
#include <gpulab/harness.hpp>
#include <gpulab/harness/openmp.hpp>

#include "numbers.hpp"

namespace {

using harness::expect;
using harness::openmp::threads_on_offer;

class FakeMachine {
 public:
  /// After a slow first run, a setting's runs take its usual time times each of `noise` in turn. So
  /// any noise.size() runs in a row have the same median, and further warm-ups do no harm.
  explicit FakeMachine(std::vector<double> noise) : noise_(std::move(noise)) {
    harness::openmp::offer_threads(threads_at_first());
  }

  Experiment experiment(const std::vector<int>& thread_counts) {
    return {[this](int size) { run(size); }, [this] { return clock_; }, thread_counts, repeats()};
  }

  void expect_fair_use() const {
    expect(!run_by_a_team_,
           "the program was called inside a parallel region, but it starts its own threads");
    expect(threads_on_offer() == threads_at_first(), "OpenMP offered " + text(threads_at_first()) +
                                                         " threads before the call, and offers " +
                                                         text(threads_on_offer()) + " after it");
  }

  void expect_time(const std::string& name, double actual, int threads, int size) const {
    const std::string setting =
        "size " + text(size) + " on " + text(threads) + (threads == 1 ? " thread" : " threads");
    const int runs = runs_of(threads, size);
    expect(runs > 0, name + " needs runs of " + setting + ", and there were none");
    expect(runs > repeats(), setting + " needs one run to warm up and " + text(repeats()) +
                                 " to be timed, but had " + text(runs) + " in all");
    std::vector<double> sorted = noise_;
    std::sort(sorted.begin(), sorted.end());
    const double usual = usual_seconds(threads, size);
    const double median = usual * (sorted[(repeats() - 1) / 2] + sorted[repeats() / 2]) / 2;
    std::string times;
    for (const double factor : noise_) times += " " + text(usual * factor);
    expect(is_close(actual, median, 1e-5 * median),
           name + " is " + text(actual) + "; expected " + text(median) + ". By now(), " + setting +
               " took " + text(usual * cold) + " to warm up, and then" + times);
  }

 private:
  struct Run {
    int threads;
    int size;
  };
  static constexpr double cold = 10;

  int repeats() const { return static_cast<int>(noise_.size()); }

  /// It differs from call to call, and from every number that is measured.
  int threads_at_first() const { return 9 + repeats(); }

  double usual_seconds(int threads, int size) const {
    return serial_seconds_ + 0.01 * size / threads;
  }

  int runs_of(int threads, int size) const {
    int count = 0;
    for (const Run& run : runs_) count += run.threads == threads && run.size == size ? 1 : 0;
    return count;
  }

  void run(int size) {
    if (harness::openmp::in_parallel_region()) {
      run_by_a_team_ = true;
      return;
    }
    const int threads = threads_on_offer();
    const int earlier = runs_of(threads, size);
    const double factor = earlier == 0 ? cold : noise_[(earlier - 1) % repeats()];
    clock_ += usual_seconds(threads, size) * factor;
    runs_.push_back({threads, size});
  }

  std::vector<double> noise_;
  double serial_seconds_ = 0.1 * harness::random_int(1, 9);
  double clock_ = 1.7e9;
  std::vector<Run> runs_;
  std::atomic<bool> run_by_a_team_ = false;
};

enum class Kind { strong, weak };

std::vector<Measurement> measure(Kind kind, const Experiment& experiment, int size) {
  return kind == Kind::strong ? strong_scaling(experiment, size) : weak_scaling(experiment, size);
}

void check(Kind kind, const std::vector<int>& thread_counts, const std::vector<double>& noise) {
  FakeMachine machine(noise);
  const Experiment experiment = machine.experiment(thread_counts);
  const int size = 120 * harness::random_int(1, 5);
  std::vector<Measurement> result;
  harness::run([&] { result = measure(kind, experiment, size); });

  machine.expect_fair_use();
  expect(result.size() == thread_counts.size(), "there are " + text(result.size()) +
                                                    " measurements for " +
                                                    text(thread_counts.size()) + " thread counts");
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto name = [&](const char* field) { return "`result[" + text(i) + "]." + field + "`"; };
    const int threads = thread_counts[i];
    const int grown = kind == Kind::weak ? threads * size : size;
    expect(result[i].threads == threads,
           name("threads") + " is " + text(result[i].threads) + "; expected " + text(threads));
    expect(result[i].size == grown,
           name("size") + " is " + text(result[i].size) + "; expected " + text(grown));
    machine.expect_time(name("seconds"), result[i].seconds, threads, grown);
    machine.expect_time(name("one_thread_seconds"), result[i].one_thread_seconds, 1, grown);
  }
}

// The median is not the first, the middle or the last run, nor the least or the mean.
const std::vector<double> five_runs = {1.3, 1.2, 6.0, 1.0, 1.1};
const std::vector<double> four_runs = {1.4, 4.0, 1.0, 1.1};

}  // namespace

TEST_CASE("strong scaling on 1 and 2 threads, with one timed run") {
  check(Kind::strong, {1, 2}, {1});
}
TEST_CASE("strong scaling on 1, 2 and 4 threads, with five noisy runs") {
  check(Kind::strong, {1, 2, 4}, five_runs);
}
TEST_CASE("strong scaling on 8, 3 and 6 threads, with four noisy runs") {
  check(Kind::strong, {8, 3, 6}, four_runs);
}
TEST_CASE("weak scaling on 1, 2 and 4 threads, and then on 8, 3 and 6") {
  check(Kind::weak, {1, 2, 4}, five_runs);
  check(Kind::weak, {8, 3, 6}, four_runs);
}
TEST_CASE("scaling on 128, 1 and 20 threads, with 2 noisy runs and with 101") {
  std::vector<double> many_runs;
  for (int run = 0; run < 101; ++run) many_runs.push_back(1 + 100.0 / (run + 20));
  for (const Kind kind : {Kind::strong, Kind::weak}) {
    check(kind, {128, 1, 20}, {1.5, 1.0});
    check(kind, {128, 1, 20}, many_runs);
  }
}
TEST_CASE("no thread counts give no measurements, and no repeats are refused") {
  for (const Kind kind : {Kind::strong, Kind::weak}) {
    check(kind, {}, five_runs);
    FakeMachine machine({1});
    for (Experiment experiment : {machine.experiment({1, 2}), machine.experiment({})}) {
      const char* const note =
          experiment.thread_counts.empty() ? ", even with no thread counts" : "";
      for (const int repeats : {0, -1}) {
        experiment.repeats = repeats;
        expect_invalid_argument([&] { measure(kind, experiment, 100); },
                                "repeats = " + text(repeats) + note);
        machine.expect_fair_use();
      }
    }
  }
}
