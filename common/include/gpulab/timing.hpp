// Timing that can be trusted: warm up, start each run from the same state, repeat, take the median.
// Nothing here needs CUDA.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <vector>

namespace gpulab {

/// The host's clock, started when it is made. A launch returns at once, so synchronise before you
/// read it.
class HostTimer {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct BenchmarkOptions {
  int warm_up_runs = 3;  // the first runs load code, fill pools and wake the clocks
  int min_runs = 5;
  int max_runs = 200;
  double max_seconds = 0.5;  // after this long, min_runs is enough
  bool flush_cache = true;   // or a small input would come from the GPU's cache, not its memory
};

struct Timing {
  double seconds;  // the median, which one interrupted run does not move
  double spread;   // the width of the middle half of the runs, as a share of the median
  int runs;
};

template <typename Times = std::vector<double>>
Timing summarize(Times seconds) {
  if (seconds.empty()) throw std::invalid_argument("a timing needs at least one run");
  std::sort(seconds.begin(), seconds.end());
  const auto quantile = [&](double share) {
    const double position = share * static_cast<double>(seconds.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, seconds.size() - 1);
    return seconds[below] + (position - below) * (seconds[above] - seconds[below]);
  };
  const double median = quantile(0.5);
  const double spread = median > 0 ? (quantile(0.75) - quantile(0.25)) / median : 0;
  return {median, spread, static_cast<int>(seconds.size())};
}

/// Times `work()` on the host's clock. `prepare()` comes before each run, and is not timed.
template <typename Prepare, typename Work>
Timing time_on_host(Prepare prepare, Work work, const BenchmarkOptions& options = {}) {
  for (int run = 0; run < options.warm_up_runs; ++run) {
    prepare();
    work();
  }
  std::vector<double> seconds;
  const HostTimer total;
  for (int run = 0; run < options.max_runs; ++run) {
    if (run >= options.min_runs && total.seconds() > options.max_seconds) break;
    prepare();
    const HostTimer timer;
    work();
    seconds.push_back(timer.seconds());
  }
  return summarize(seconds);
}

/// The `prepare` for work that can simply be run again.
inline void no_preparation() {}

}  // namespace gpulab
