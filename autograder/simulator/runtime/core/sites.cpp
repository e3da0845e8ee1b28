#include "core/sites.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>
#include <vector>

#include "support/spawn.hpp"

#include "device.hpp"

namespace sim {
namespace {

using Calls = SiteTable::Calls;

[[gnu::noinline]] SiteId intern_site(const Calls& calls) {
  const RuntimeLock lock(device.worker_mutex);
  SiteTable& sites = device.sites;
  if (const auto known = sites.ids.find(calls); known != sites.ids.end()) return known->second;
  if (sites.calls.size() == 1U << site_bits) return no_site;
  sites.calls.push_back(calls);
  return sites.ids[calls] = sites.calls.size() - 1;
}

std::string output_of(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const pid_t child = spawn(command, ends[1]);
  if (child < 0)
    std::perror("gpulab: findings have no line numbers, because addr2line did not start");
  close(ends[1]);
  std::string output;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t count = read(ends[0], buffer.data(), buffer.size());
    if (count > 0) {
      output.append(buffer.data(), count);
    } else if (count == 0 || errno != EINTR) {
      break;
    }
  }
  close(ends[0]);
  if (child >= 0) wait_for_success(child);
  return output;
}

// One run of addr2line serves all the sites that are new since the last.
void look_up_new_sites(SiteTable& sites) {
  std::array<char, 4096> executable{};
  if (readlink("/proc/self/exe", executable.data(), executable.size() - 1) < 0) return;
  std::vector<std::string> command = {"addr2line", "--addresses", "--inlines", "-e",
                                      executable.data()};
  const Address base = program_image().first;
  const std::size_t options = command.size();
  for (; sites.looked_up < sites.calls.size(); ++sites.looked_up) {
    for (const Address call : sites.calls[sites.looked_up]) {
      if (sites.inlined_lines.try_emplace(call).second)
        command.push_back(fmt::format("{:x}", call - base));
    }
  }
  if (command.size() == options) return;

  std::istringstream output(output_of(command));
  Address call = 0;
  for (std::string row; std::getline(output, row);) {
    const std::size_t colon = row.rfind(':');
    if (colon == std::string::npos) {
      call = base + std::strtoull(row.c_str(), nullptr, 16);
    } else if (const long line = std::strtol(&row[colon + 1], nullptr, 10); line > 0) {
      sites.inlined_lines[call].push_back({row.substr(0, colon), static_cast<int>(line)});
    }
  }
}

bool is_library_file(const std::string& file) {
  return std::ranges::any_of(
      std::array{"/usr/include/", "/include/c++/", "/lib/gcc/", "/include/gpulab/",
                 "/simulator/include/", "/simulator/toolkit/", "/include/thrust/", "/include/cccl/",
                 "/include/boost/", "/include/CL/"},
      [&](const char* folder) { return file.find(folder) != std::string::npos; });
}

}  // namespace

SiteId site_at(Address instruction) {
  auto& recent = device.sites.recent[instruction / 4 % device.sites.recent.size()];
  std::uint64_t entry = recent.load(std::memory_order_relaxed);
  if (entry >> 16 != instruction) [[unlikely]] {
    recent = entry = instruction << 16 | intern_site({instruction});
  }
  return static_cast<SiteId>(entry);
}

SiteId site_here() {
  if (current == nullptr && replayed_site != no_site) return replayed_site;
  if (current != nullptr && current->work_item != nullptr) return site_at(current->stated_caller);
  constexpr std::size_t most_calls = 48;
  const auto add_call = [](_Unwind_Context* frame, void* data) {
    Calls& calls = *static_cast<Calls*>(data);
    int interrupted = 0;
    const Address next = _Unwind_GetIPInfo(frame, &interrupted);
    if (program_image().contains(next)) calls.push_back(interrupted != 0 ? next : next - 1);
    return calls.size() < most_calls ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  Calls calls;
  _Unwind_Backtrace(add_call, &calls);
  return intern_site(calls);
}

// The program's first byte, which has no line, marks the chain.
SiteId site_of_caller() {
  const RuntimeLock lock(device.worker_mutex);
  const SiteId here = site_here();
  Calls calls = device.sites.calls[here];
  calls.push_back(program_image().first);
  return intern_site(calls);
}

SourceLine source_line(SiteId site) {
  const RuntimeLock lock(device.worker_mutex);
  SiteTable& sites = device.sites;
  const auto is_known = [&](Address call) { return sites.inlined_lines.contains(call); };
  if (!std::ranges::all_of(sites.calls[site], is_known)) look_up_new_sites(sites);
  SourceLine outermost;
  bool skips_one = std::ranges::count(sites.calls[site], program_image().first) != 0;
  for (const Address call : sites.calls[site]) {
    for (const SourceLine& line : sites.inlined_lines[call]) {
      if (!is_library_file(line.file) && !std::exchange(skips_one, false)) return line;
      outermost = line;
    }
  }
  return outermost;
}

bool is_in_cub(SiteId site) {
  const RuntimeLock lock(device.worker_mutex);
  SiteTable& sites = device.sites;
  look_up_new_sites(sites);
  return std::ranges::any_of(sites.inlined_lines[sites.calls[site][0]], [](const SourceLine& line) {
    return line.file.find("/cub/stand_in/") != std::string::npos;
  });
}

std::pair<SiteId, SiteId> differing_calls(SiteId one, SiteId other) {
  const RuntimeLock lock(device.worker_mutex);
  SiteTable& sites = device.sites;
  look_up_new_sites(sites);
  const auto& first = sites.inlined_lines[sites.calls[one].at(0)];
  const auto& second = sites.inlined_lines[sites.calls[other].at(0)];
  const auto [first_call, second_call] = std::ranges::mismatch(first, second);
  if (first_call == first.end() || second_call == second.end()) return {one, other};
  // No instruction has such a low address.
  const auto site_of = [&](const SourceLine& line) {
    const Address key = sites.calls.size();
    sites.inlined_lines[key] = {line};
    return intern_site({key});
  };
  return {site_of(*first_call), site_of(*second_call)};
}

std::string source_text(SiteId site) {
  const SourceLine where = source_line(site);
  std::ifstream file(where.file);
  std::string text;
  for (int line = 0; line < where.line; ++line) {
    if (!std::getline(file, text)) return {};
  }
  return text;
}

}  // namespace sim
