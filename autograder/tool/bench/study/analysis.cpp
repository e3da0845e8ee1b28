#include "bench/study/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "bench/study/labels.hpp"

namespace gpulab::study {

double seconds(const Sample& sample, Scope scope) {
  if (scope == Scope::kernel) return sample.kernel;
  return sample.upload + sample.kernel + sample.download +
         (scope == Scope::first ? sample.setup : 0);
}

bool covers(const Sweep& sweep, Scope scope) {
  return !sweep.samples.empty() && (scope == Scope::kernel || !sweep.is_estimate());
}

double rate(const Sweep& sweep, Scope scope) {
  return sweep.samples.back().pixels() / seconds(sweep.samples.back(), scope);
}

std::vector<Ranked> ranking(const Results& results, const Kernel& kernel, Scope scope) {
  std::vector<Ranked> ranks;
  for (const Platform& platform : results.platforms) {
    const Sweep* sweep = results.measured(platform, kernel);
    if (sweep && covers(*sweep, scope)) ranks.push_back({platform, sweep, rate(*sweep, scope)});
  }
  std::ranges::stable_sort(ranks, [](const Ranked& a, const Ranked& b) { return a.rate > b.rate; });
  return ranks;
}

std::string crossover_text(const Sweep& sweep, const Sweep& rival, Scope scope) {
  if (!covers(sweep, scope) || !covers(rival, scope)) return "";
  std::vector<int> shared;
  std::vector<int> won;
  int lasting = 0;
  for (const Sample& sample : sweep.samples) {
    for (const Sample& other : rival.samples) {
      if (other.side != sample.side) continue;
      shared.push_back(sample.side);
      const bool wins = seconds(sample, scope) < seconds(other, scope);
      if (wins) won.push_back(sample.side);
      if (!wins || lasting == 0) lasting = wins ? sample.side : 0;
    }
  }
  if (shared.empty()) return "";
  if (won == shared) return "always";
  if (lasting > 0) return "from " + side_text(lasting);
  if (won.empty()) return "not by " + side_text(shared.back());
  return "last at " + side_text(won.back());
}

double Ceilings::roof(double flops_per_byte) const {
  return std::min(*flops_per_second, flops_per_byte * *memory_bytes_per_second);
}

Ceilings ceilings(const Results& results, const Platform& platform) {
  Ceilings top;
  for (const Kernel& kernel : results.kernels) {
    const Sweep* sweep = results.measured(platform, kernel);
    if (sweep == nullptr) continue;
    if (kernel.ceiling == "memory") {
      // Only the largest picture counts, since a smaller one may come from a cache.
      const Sample& largest = sweep->samples.back();
      const double bytes = kernel.bytes * largest.pixels();
      const double transfers = largest.upload + largest.download;
      top.launch_seconds = sweep->samples.front().kernel;
      top.memory_bytes_per_second = bytes / largest.kernel;
      top.memory_side = largest.side;
      if (transfers > 0) top.link_bytes_per_second = bytes / transfers;
    } else if (kernel.ceiling == "arithmetic") {
      for (const Sample& sample : sweep->samples) {
        const double flops = kernel.flops * sample.pixels() / sample.kernel;
        top.flops_per_second = std::max(top.flops_per_second.value_or(0), flops);
      }
    }
  }
  return top;
}

std::optional<double> share_of_roof(const Sweep& sweep, const Kernel& kernel, const Ceilings& top) {
  if (!top.has_roof()) return std::nullopt;
  const double pixels = rate(sweep, Scope::kernel);
  if (kernel.flops == 0) return pixels * kernel.bytes / *top.memory_bytes_per_second;
  return pixels * kernel.flops / top.roof(kernel.flops / kernel.bytes);
}

std::optional<double> rate_per(const Sweep& sweep, Scope scope, const Costs& costs,
                               std::optional<double> Cost::*unit) {
  const Cost* cost = costs.of(sweep.hardware());
  if (cost == nullptr || !(cost->*unit) || !covers(sweep, scope)) return std::nullopt;
  return rate(sweep, scope) / *(cost->*unit);
}

std::string noise_warning(const Results& results) {
  int timed = 0;
  int unsteady = 0;
  for (const Sweep& sweep : results.sweeps) {
    if (!covers(sweep, Scope::trip)) continue;
    ++timed;
    unsteady += sweep.samples.back().spread > 0.25 ? 1 : 0;
  }
  if (5 * unsteady <= timed) return "";
  return fmt::format(
      "{} of {} times vary by over 25% from run to run. Was the machine busy? Measure again when "
      "it is idle.",
      unsteady, timed);
}

std::vector<std::string> hardware_of(const Results& results) {
  std::vector<std::string> names;
  for (const Sweep& sweep : results.sweeps) {
    if (sweep.samples.empty() || tool::contains(names, sweep.hardware())) continue;
    names.push_back(sweep.hardware());
  }
  return names;
}

std::vector<const Cost*> unused_costs(const Results& results, const Costs& costs) {
  std::vector<const Cost*> unused;
  for (const Cost& cost : costs.devices) unused.push_back(&cost);
  for (const std::string& name : hardware_of(results)) std::erase(unused, costs.of(name));
  return unused;
}

}  // namespace gpulab::study
