#include "observers/counters.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <utility>

#include "support/json.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr auto launch_counter_count = static_cast<std::size_t>(Counter::launches);

std::string counts_json(const Counts& counts, std::size_t how_many, bool with_zeros) {
  std::string json;
  for (std::size_t i = 0; i < how_many; ++i) {
    if (with_zeros || counts.values[i] != 0)
      json += fmt::format(",\"{}\":{}", counter_names[i], counts.values[i]);
  }
  for (const auto& [name, counter, factor] : device.section.aliases) {
    const std::uint64_t value = counts.values[static_cast<std::size_t>(counter)];
    if (with_zeros || value != 0) json += fmt::format(",\"{}\":{}", name, factor * value);
  }
  return json;
}

std::string sample_json(const Sample& sample) {
  if (sample.cost == 0) return {};
  std::string offsets;
  for (const Offset offset : sample.offsets) offsets += fmt::format(",{}", offset);
  return fmt::format(R"(,"worst":{{"space":"{}","access":"{}","array":{},"size":{},"cost":{},)"
                     R"("ideal":{},"offsets":[{}]}})",
                     sample.shared ? "shared" : "global", sample.store ? "store" : "load",
                     json_string(sample.array.resolve()), sample.size, sample.cost, sample.ideal,
                     offsets.substr(1));
}

std::string lines_json(const std::vector<SiteCounts>& sites) {
  std::map<SourceLine, Tally> lines;
  for (const auto& [site, tally, pattern] : sites) lines[source_line(site)].add(tally);
  std::string json;
  for (const auto& [where, tally] : lines) {
    if (where.file.empty()) continue;
    json += fmt::format(R"({}{{"file":{},"line":{}{}{}}})", json.empty() ? "" : ",",
                        json_string(where.file), where.line,
                        counts_json(tally.counts, launch_counter_count, false),
                        sample_json(tally.worst));
  }
  return json;
}

void scale_up(Counts& counts, const Launch& launch) {
  Counts before = counts;
  for (std::uint64_t& value : counts.values)
    value = std::llround(static_cast<double>(value) * launch.profile.scale);
  for (const Counter most : {Counter::busiest_thread_work, Counter::stack_bytes})
    counts[most] = before[most];
}

void add_to_section(const SiteCounts& counts) {
  std::vector<SiteCounts>& sites = device.section.sites;
  const auto known = std::ranges::find(sites, counts.site, &SiteCounts::site);
  if (known == sites.end()) {
    sites.push_back(counts);
  } else {
    known->tally.add(counts.tally);
  }
}

}  // namespace

SiteCounts& counts_at(SiteId site) {
  LaunchCounts& counts = device.launch.counts;
  if (site >= counts.positions.size()) counts.positions.resize(site + 1);
  std::uint16_t& position = counts.positions[site];
  if (position == 0) {
    counts.sites.push_back({site});
    position = counts.sites.size();
  }
  return counts.sites[position - 1];
}

void count_finished_block(const Block& block) {
  time_finished_block(block);
  Counts& counts = device.launch.counts.of_threads;
  std::uint64_t& busiest = counts[Counter::busiest_thread_work];
  busiest = std::max(busiest, block.busiest_work);
  counts[Counter::threads] += block.threads.size() - block.live;
}

Counts finish_launch_counts() {
  Launch& launch = device.launch;
  launch.observers.counters |= launch.profile.blocks > 0;
  launch.instructions.optimise();
  if (launch.profile.blocks > 0 && launch.error == cudaSuccess) {
    scale_up(launch.counts.of_threads, launch);
    launch.counts.of_threads[Counter::threads] = launch.blocks() * launch.block_threads();
    for (SiteCounts& site : launch.counts.sites) scale_up(site.tally.counts, launch);
  }
  Counts totals = device.launch.counts.of_threads;
  totals[Counter::blocks] = totals[Counter::threads] / device.launch.block_threads();
  for (const SiteCounts& counts : device.launch.counts.sites) {
    totals.add(counts.tally.counts);
    if (device.section.active) add_to_section(counts);
  }
  if (device.section.active) device.section.totals.add(totals);
  return totals;
}

void write_launch_event(const Counts& totals, const std::string& estimate) {
  // A program may launch a kernel thousands of times, so a sample is written only if it is news.
  for (auto& [site, tally, pattern] : device.launch.counts.sites) {
    Sample& written = device.samples_written[site];
    if (tally.worst.is_worse_than(written)) {
      written = tally.worst;
    } else {
      tally.worst = {};
    }
  }
  const dim3 grid = device.launch.shape.grid;
  const dim3 block = device.launch.shape.block;
  const SourceLine where = source_line(device.launch.site);
  write_event(fmt::format(
      R"({{"event":"launch","kernel":{},"grid":[{},{},{}],"block":[{},{},{}],)"
      R"("file":{},"line":{}{},"lines":[{}],"estimate":{}{}}})",
      json_string(device.launch.name()), grid.x, grid.y, grid.z, block.x, block.y, block.z,
      json_string(where.file), where.line, counts_json(totals, launch_counter_count, true),
      lines_json(device.launch.counts.sites), estimate.empty() ? "null" : estimate,
      device.settings.launch_details ? details_json() : ""));
}

void count_in_section(Counter counter, std::uint64_t amount) {
  if (device.section.active) device.section.totals[counter] += amount;
}

void note_device_use(Allocation& allocation, Offset offset, std::size_t size, bool write) {
  ByteSet& used = write ? allocation.written_in_section : allocation.read_in_section;
  if (!used) used = ByteSet(allocation.capacity);
  used.insert(offset, size);
}

void note_device_use(const Request& request) {
  Allocation& allocation = *request.allocation;
  const auto note = [&](int lane, std::size_t count) {
    if (!allocation.freed && allocation.holds(request.offset(lane), count * request.size))
      note_device_use(allocation, request.offset(lane), count * request.size,
                      !is_read(request.access));
  };
  std::uint32_t gaps = ~request.lanes;
  for (int lane = 1; lane < warp_size; ++lane)
    gaps |= request.addresses[lane] - request.addresses[lane - 1] - request.size;
  if (gaps == 0) return note(0, warp_size);
  for_each_lane(request.lanes, [&](int lane) { note(lane, 1); });
}

void write_section_event(std::string_view name, std::size_t elements) {
  std::string totals = counts_json(device.section.totals, counter_names.size(), true);
  for (const auto& [counter, value] : device.section.other_totals)
    totals += fmt::format(",\"{}\":{}", counter, value);
  write_event(fmt::format(R"({{"event":"section","name":{},"elements":{}{},"lines":[{}]}})",
                          json_string(name), elements, totals,
                          name.empty() ? "" : lines_json(device.section.sites)));
}

}  // namespace sim
