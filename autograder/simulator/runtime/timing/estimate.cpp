#include "timing/estimate.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "support/json.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr std::size_t lines_named = 3;
constexpr double least_share_named = 0.1;

double dram_microseconds(double bytes) {
  return bytes / device.card.timed->speeds.dram_gb_per_second / 1000;
}

/// Multiply-adds, or other single instructions of one lane, in a microsecond.
double peak_operations(const RealCard& card, int lanes) {
  return 1000 * card.speeds.gigahertz * card.multiprocessors * lanes;
}

double peak_tensor_operations(const RealCard& card) { return 1e6 * card.speeds.tensor_tflops / 2; }

int resident_blocks(const Launch& launch) {
  return std::max(1, blocks_per_multiprocessor(
                         modelled_on(*device.card.timed), static_cast<int>(launch.block_threads()),
                         launch.static_shared_bytes + launch.shape.shared_bytes));
}

/// The microseconds that each limit would take if it were the only one.
ByLimit times_of(const Launch& launch, const ByLimit& demand, double scale) {
  using enum Limit;
  const Profile& profile = launch.profile;
  const RealCard& card = *device.card.timed;
  const auto blocks = static_cast<double>(launch.blocks());
  const double cycle = 1e-3 / card.speeds.gigahertz;
  // The launch lasts as long as the multiprocessor with the most blocks is busy.
  const double most_blocks = std::ceil(blocks / card.multiprocessors);
  const double busiest_share = scale * most_blocks / blocks;

  ByLimit times;
  times[Launch] = hopper.launch_microseconds;
  times[BlockStarts] = cycle * blocks * hopper.block_start_cycles;
  times[Dram] = dram_microseconds(profile.caches.dram_bytes(scale));
  times[L2] = cycle * scale * demand[L2] / (hopper.l2_requests_per_cycle * card.multiprocessors);
  for (const Limit limit : {L1, Instructions, TensorCores})
    times[limit] = cycle * busiest_share * demand[limit];
  times[Atomics] = cycle * profile.caches.most_atomic_cycles(scale);
  times[Latency] = cycle * std::max(profile.longest_block_cycles,
                                    busiest_share * profile.block_cycles / resident_blocks(launch));
  return times;
}

/// The lines that ask most of what sets the limit.
std::string costliest_lines(const Profile& profile, Limit limit, double total) {
  std::map<SourceLine, double> by_line;
  for (std::size_t site = 0; site < profile.by_site.size(); ++site) {
    if (const double amount = profile.by_site[site][limit]; amount > 0 && site != no_site)
      by_line[source_line(static_cast<SiteId>(site))] += amount / total;
  }
  std::vector<std::pair<SourceLine, double>> lines(by_line.begin(), by_line.end());
  std::ranges::stable_sort(lines, std::greater(), &std::pair<SourceLine, double>::second);
  lines.resize(std::min(lines.size(), lines_named));
  std::string json;
  for (const auto& [where, share] : lines) {
    if (share < least_share_named || where.file.empty()) continue;
    json += fmt::format(R"({}{{"file":{},"line":{},"share":{:.3f}}})", json.empty() ? "" : ",",
                        json_string(where.file), where.line, share);
  }
  return json;
}

std::string roofline_json(const Profile& profile, double scale) {
  const RealCard& card = *device.card.timed;
  const bool on_tensor_cores = profile.tensor_operations > 0;
  return fmt::format(
      R"("operations":{:.0f},"peak_operations_per_second":{:.4g},"on_tensor_cores":{},)"
      R"("dram_bytes":{:.0f},"peak_bytes_per_second":{:.4g})",
      scale * (on_tensor_cores ? profile.tensor_operations : profile.operations),
      1e6 * (on_tensor_cores ? peak_tensor_operations(card)
                             : peak_operations(card, card.speeds.float_lanes)),
      on_tensor_cores, profile.caches.dram_bytes(scale), 1e9 * card.speeds.dram_gb_per_second);
}

std::string shape_json(const Launch& launch) {
  const SourceLine where = source_line(launch.site);
  return fmt::format(R"("file":{},"line":{},"block_threads":{},"threads_per_multiprocessor":{},)"
                     R"("resident_blocks":{})",
                     json_string(where.file), where.line, launch.block_threads(),
                     device.card.timed->threads_per_multiprocessor, resident_blocks(launch));
}

}  // namespace

Duration estimate_launch() {
  const Launch& launch = device.launch;
  const Profile& profile = launch.profile;
  if (profile.blocks == 0 || launch.error != cudaSuccess) return {hopper.launch_microseconds};
  const RealCard& card = *device.card.timed;
  const auto blocks = static_cast<double>(launch.blocks());
  const double scale = profile.scale;
  ByLimit demand;
  for (const ByLimit& site : profile.by_site) {
    for (std::size_t i = 0; i < site.values.size(); ++i) demand.values[i] += site.values[i];
  }

  const ByLimit times = times_of(launch, demand, scale);
  // The slowest limit decides, but those that come close to it get in its way.
  double cubes = 0;
  for (std::size_t i = 1; i < times.values.size(); ++i) cubes += std::pow(times.values[i], 3);
  Duration duration{.microseconds = times[Limit::Launch] + std::cbrt(cubes),
                    .share = std::min(1.0, blocks / card.multiprocessors)};
  if (device.settings.events_file == nullptr) return duration;

  const auto limit = std::ranges::max_element(times.values) - times.values.begin();
  std::string all_times;
  for (std::size_t i = 0; i < limit_names.size(); ++i)
    all_times += fmt::format(R"(,"{}":{:.4g})", limit_names[i], times.values[i]);
  duration.details = fmt::format(
      R"({{"gpu":"{}","microseconds":{:.6g},"limit":"{}","gpu_name":"{}","is_measured":{},)"
      R"("limits":{{{}}},"sampled_blocks":{},{},{},"lines":[{}]}})",
      card.key, duration.microseconds, limit_names[limit], card.name, card.speeds.is_measured,
      all_times.substr(1), profile.blocks, roofline_json(profile, scale), shape_json(launch),
      costliest_lines(profile, static_cast<Limit>(limit), demand.values[limit]));
  return duration;
}

Duration estimate_on_device(double bytes, double multiply_adds, std::size_t element_bytes) {
  const RealCard& card = *device.card.timed;
  const double peak = element_bytes <= 2   ? peak_tensor_operations(card)
                      : element_bytes == 4 ? peak_operations(card, card.speeds.float_lanes)
                                           : peak_operations(card, card.speeds.double_lanes);
  return {hopper.launch_microseconds + std::max(dram_microseconds(bytes), multiply_adds / peak)};
}

Duration estimate_transfer(Engine direction, std::size_t bytes, bool is_pageable) {
  const double pinned = device.card.timed->speeds.pinned_gb_per_second;
  const double rate = is_pageable ? std::min(pinned, hopper.pageable_gb_per_second) : pinned;
  return {hopper.copy_microseconds + static_cast<double>(bytes) / rate / 1000, direction};
}

void say_that_times_are_estimates() {
  static std::atomic<bool> has_said = false;
  if (!device.estimates || has_said.exchange(true)) return;
  const RealCard& card = *device.card.timed;
  fmt::print(stderr,
             "gpulab: CUDA's events and clocks give estimates for the {}{}. Work on the host takes "
             "no time in them.\n",
             card.name, card.speeds.is_measured ? "" : ", from its data sheet");
}

}  // namespace sim
