// The figures that follow from a study's measurements. None comes from a model.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/study/costs.hpp"
#include "bench/study/results.hpp"

namespace gpulab::study {

/// How much of a job is on the clock.
enum class Scope {
  kernel,  ///< The picture is on the device already, and stays there.
  trip,    ///< Upload, kernel and download.
  first,   ///< Set-up too.
};

double seconds(const Sample& sample, Scope scope);

/// Of an estimate only the kernel's time is known.
bool covers(const Sweep& sweep, Scope scope);

/// Pixels a second, at the sweep's largest size.
double rate(const Sweep& sweep, Scope scope);

struct Ranked {
  Platform platform;
  const Sweep* sweep;
  double rate;
};

/// The platforms that have such a time for the kernel, fastest first.
std::vector<Ranked> ranking(const Results& results, const Kernel& kernel, Scope scope);

/// The side from which a sweep stays faster than its rival, among those that both reached:
/// "always", "from 512²", "not by 8,192²", or "last at 128²" for a lead that ends. Empty if they
/// share none.
std::string crossover_text(const Sweep& sweep, const Sweep& rival, Scope scope);

/// The best that a platform was seen to do. Each is absent if its kernel did not run.
struct Ceilings {
  std::optional<double> launch_seconds = {};
  std::optional<double> link_bytes_per_second = {};  ///< Absent too if it copies nothing.
  std::optional<double> memory_bytes_per_second = {};
  std::optional<double> flops_per_second = {};
  int memory_side = 0;  ///< Of the picture that was copied.

  bool has_roof() const { return memory_bytes_per_second && flops_per_second; }

  /// The flops for each byte at which the roof turns level.
  double ridge() const { return *flops_per_second / *memory_bytes_per_second; }

  /// The roof's height, in flops a second.
  double roof(double flops_per_byte) const;
};

Ceilings ceilings(const Results& results, const Platform& platform);

/// The kernel's speed as a share of the roof over it. For one on integers, to which the ceiling on
/// flops does not apply, it is the share of the memory's ceiling.
std::optional<double> share_of_roof(const Sweep& sweep, const Kernel& kernel, const Ceilings& top);

/// Pixels a second for each unit of a device's `price` or `watts`, if the user gave that.
std::optional<double> rate_per(const Sweep& sweep, Scope scope, const Costs& costs,
                               std::optional<double> Cost::*unit);

/// Says so if many of the times on the largest pictures are unsteady. Otherwise it is empty.
std::string noise_warning(const Results& results);

/// Each piece of hardware that has samples, once.
std::vector<std::string> hardware_of(const Results& results);

/// The entries that are for none of it.
std::vector<const Cost*> unused_costs(const Results& results, const Costs& costs);

}  // namespace gpulab::study
