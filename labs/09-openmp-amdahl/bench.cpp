// Times tasks 1 to 3 against a perfect speed-up. Then tasks 4 and 5 measure and analyse a program
// whose serial part is known.
#include <omp.h>

#include <cmath>
#include <cstdlib>
#include <gpulab/bench/session.hpp>
#include <numeric>
#include <sstream>

#include "loops.hpp"
#include "scaling.hpp"

namespace {

using Scores = std::vector<std::int64_t>;

/// Each step needs the last, and none touches memory. The result is 0 to 3.
[[gnu::noinline]] std::int64_t churn(int seed, int steps) {
  std::uint64_t state = seed;
  for (int step = 0; step < steps; ++step) state = (state ^ state >> 29) * 6364136223846793005 + 1;
  return static_cast<std::int64_t>(state >> 62);
}

std::int64_t long_trial(int i) { return churn(i, 2000); }
std::int64_t short_trial(int i) { return churn(i, 10); }
std::int64_t growing_trial(int i) { return churn(i, i + 1); }

int most_threads() { return omp_get_max_threads(); }

/// A case whose baseline is the plain loop's time over the threads, so that a task's ratio to it is
/// its parallel efficiency. `expected` receives the scores.
bench::Case ideal_case(bench::Session& session, const char* name, Trial trial, Scores& expected) {
  const int n = static_cast<int>(expected.size());
  bench::Case problem = {name, expected.size(), 1e-6 * n, "Mtrials/s"};
  session.time_baseline(problem, "plain loop / " + std::to_string(most_threads()), [&] {
    for (int i = 0; i < n; ++i) expected[i] = trial(i);
  });
  problem.baseline_seconds /= most_threads();
  return problem;
}

void time_summarize(bench::Session& session) {
  constexpr int n = 1 << 16;
  Scores expected(n);
  Scores scores;
  Summary summary = {};
  const bench::Case problem = ideal_case(session, "compute-bound loop", long_trial, expected);
  const std::int64_t total = std::accumulate(expected.begin(), expected.end(), std::int64_t{0});
  const auto is_right = [&] {
    return scores == expected && summary.total == total && summary.lowest == 0 &&
           summary.highest == 3;
  };
  session.time_task(problem, {.task = "summarize",
                              .prepare = [&] { scores.assign(n, -1); },
                              .run = [&] { summary = summarize(long_trial, n, scores.data()); },
                              .is_right = is_right});
}

void time_uneven(bench::Session& session) {
  constexpr int n = 1 << 14;
  Scores expected(n);
  Scores scores;
  session.time_task(ideal_case(session, "growing trials", growing_trial, expected),
                    {.task = "uneven",
                     .prepare = [&] { scores.assign(n, -1); },
                     .run = [&] { uneven(growing_trial, n, scores.data()); },
                     .is_right = [&] { return scores == expected; }});
}

void time_tally(bench::Session& session) {
  constexpr int n = 1 << 22;
  constexpr int bins = 4;
  Scores scores(n);
  const bench::Case problem = ideal_case(session, "short trials", short_trial, scores);
  std::vector<int> expected(bins);
  for (const std::int64_t score : scores) ++expected[score];
  std::vector<int> counts;
  session.time_task(problem, {.task = "tally",
                              .prepare = [&] { counts.assign(bins, -1); },
                              .run = [&] { tally(short_trial, n, bins, counts.data()); },
                              .is_right = [&] { return counts == expected; }});
}

/// The program whose scaling is measured. Its set-up is serial, and the same for every size.
void simulate(int set_up_trials, int size) {
  static Scores scores;
  scores.resize(std::max<std::size_t>(scores.size(), set_up_trials + size));
  for (int i = 0; i < set_up_trials; ++i) scores[size + i] = long_trial(i);
#pragma omp parallel for
  for (int i = 0; i < size; ++i) scores[i] = long_trial(i);
}

std::vector<double> serial_fractions() {
  const char* setting = std::getenv("GPULAB_SERIAL");
  if (setting == nullptr || *setting == '\0') return {0.05, 0.2};
  std::vector<double> fractions;
  std::istringstream list(setting);
  for (std::string word; std::getline(list, word, ',');) {
    char* end = nullptr;
    fractions.push_back(std::strtod(word.c_str(), &end));
    if (end == word.c_str() || *end != '\0' || !(fractions.back() >= 0 && fractions.back() <= 1)) {
      throw std::invalid_argument("GPULAB_SERIAL must list fractions from 0 to 1, such as " +
                                  std::string("0.05,0.2, but it has `") + word + "`");
    }
  }
  return fractions;
}

/// 1, 2, 3, 4, 6, 8, 12, 16... and the most. Even one core gets two, which the fit needs.
std::vector<int> thread_counts() {
  std::vector<int> counts = {1};
  for (int power = 2; power < most_threads(); power *= 2) {
    counts.push_back(power);
    if (power + power / 2 < most_threads()) counts.push_back(power + power / 2);
  }
  counts.push_back(std::max(most_threads(), 2));
  return counts;
}

std::string text(double value) {
  std::ostringstream digits;
  digits.precision(3);
  digits << value;
  return digits.str();
}

struct Study {
  double serial;  // as it was set
  std::vector<Measurement> strong;
  std::vector<Measurement> weak;
  double fitted = 0;
};

Study measure(double serial) {
  constexpr int trials = 5000;
  const int set_up_trials = static_cast<int>(std::lround(serial * trials));
  const Experiment experiment = {.program = [=](int size) { simulate(set_up_trials, size); },
                                 .now = omp_get_wtime,
                                 .thread_counts = thread_counts(),
                                 .repeats = 5};
  return {serial, strong_scaling(experiment, trials - set_up_trials),
          weak_scaling(experiment, trials - set_up_trials)};
}

bool is_complete(const std::vector<Measurement>& measurements) {
  std::vector<int> counts;
  for (const Measurement& each : measurements) {
    if (each.one_thread_seconds > 0 && each.seconds > 0) counts.push_back(each.threads);
  }
  return counts == thread_counts();
}

void add_records(bench::Session& session, const Study& study, bool is_strong) {
  for (const Measurement& each : is_strong ? study.strong : study.weak) {
    const bool has_metric = is_strong && each.threads > 1;
    session.add_record(
        "measurements",
        {{"scaling", is_strong ? "strong" : "weak"},
         {"serial", study.serial},
         {"threads", each.threads},
         {"size", each.size},
         {"one_thread_seconds", each.one_thread_seconds},
         {"seconds", each.seconds},
         {"speedup", speedup(each)},
         {"efficiency", efficiency(each)},
         has_metric ? bench::Cell("karp_flatt", karp_flatt(each)) : bench::Cell("karp_flatt", ""),
         {"fitted", study.fitted},
         {"predicted", is_strong ? amdahl_speedup(study.fitted, each.threads)
                                 : gustafson_speedup(study.fitted, each.threads)}});
  }
}

void add_plot(bench::Session& session, const Study& study) {
  const auto measured = [](const char* name, const std::vector<Measurement>& measurements) {
    bench::Curve curve = {name, {}, bench::Drawn::points};
    for (const Measurement& each : measurements) {
      curve.points.push_back({1.0 * each.threads, speedup(each)});
    }
    return curve;
  };
  const int most = thread_counts().back();
  const std::string fit = ", s = " + text(study.fitted);
  bench::Curve amdahl = {"Amdahl" + fit, {}, bench::Drawn::line};
  bench::Curve gustafson = {"Gustafson" + fit, {}, bench::Drawn::line};
  for (int p = 1; p <= most; ++p) {
    amdahl.points.push_back({1.0 * p, amdahl_speedup(study.fitted, p)});
    gustafson.points.push_back({1.0 * p, gustafson_speedup(study.fitted, p)});
  }
  const std::string percent = text(100 * study.serial);
  std::string name = "serial-" + percent;
  std::replace(name.begin(), name.end(), '.', '-');
  session.add_plot(
      {.name = name,
       .title = "A program with a serial part of " + percent + "%",
       .x_label = "threads",
       .y_label = "speed-up",
       .curves = {measured("strong scaling", study.strong),
                  amdahl,
                  measured("weak scaling", study.weak),
                  gustafson,
                  {"ideal", {{1, 1}, {1.0 * most, 1.0 * most}}, bench::Drawn::guide}}});
}

void study_scaling(bench::Session& session, const std::vector<double>& fractions) {
  for (const double serial : fractions) {
    Study study = measure(serial);
    if (!is_complete(study.strong) || !is_complete(study.weak)) {
      return session.report_wrong("scaling", "Some thread counts have no time above 0.");
    }
    study.fitted = fit_serial_fraction(study.strong);
    if (!(study.fitted >= 0 && study.fitted <= 1)) {
      return session.report_wrong("analysis", "The fitted fraction is " + text(study.fitted) + ".");
    }
    add_records(session, study, true);
    add_records(session, study, false);
    add_plot(session, study);
  }
}

void run(bench::Session& session) {
  const std::vector<double> fractions = serial_fractions();
  if (session.wants({"summarize"})) time_summarize(session);
  if (session.wants({"uneven"})) time_uneven(session);
  if (session.wants({"tally"})) time_tally(session);
  session.with_tasks({"scaling", "analysis"}, [&] { study_scaling(session, fractions); });
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
