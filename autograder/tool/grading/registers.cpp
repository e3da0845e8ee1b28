#include "grading/registers.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <set>

#include "base/text.hpp"
#include "toolchain/runtime.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace {

/// As the simulator has it: "transpose<0>", from the mangled "void ns::transpose<0>(float*)".
std::string kernel_name(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string name = demangled ? demangled.get() : symbol;
  const std::string unnamed = "(anonymous namespace)";
  if (const std::size_t at = name.find(unnamed); at != name.npos) name.erase(at, unnamed.size());
  name = name.substr(0, name.find('('));
  return name.substr(name.find_last_of(" :", name.find('<')) + 1);
}

void read_usage(const std::string& output, std::map<std::string, Registers>& kernels) {
  Registers* kernel = nullptr;
  for (const std::string& line : split_lines(output)) {
    const std::string mark = "Compiling entry function '";
    if (const std::size_t at = line.find(mark); at != line.npos) {
      const std::string rest = line.substr(at + mark.size());
      kernel = &kernels[kernel_name(rest.substr(0, rest.find('\'')))];
    } else if (kernel != nullptr) {
      std::sscanf(line.c_str(), " %*d bytes stack frame, %d bytes spill", &kernel->spill_bytes);
      if (std::sscanf(line.c_str(), "ptxas info : Used %d", &kernel->per_thread) == 1)
        kernel = nullptr;
    }
  }
}

/// A multiprocessor has four files of 16,384 registers, and gives each thread a multiple of 8.
int warps_that_fit(int registers) { return 4 * (16384 / (32 * ((registers + 7) / 8 * 8))); }

Finding too_many_registers(const std::string& kernel, const Estimate& estimate) {
  const int registers = estimate.registers->per_thread;
  return {
      "invalid-launch",
      "warning",
      fmt::format("the {} would refuse `{}`: with {} registers a thread, a block holds {} "
                  "threads, and not {}",
                  estimate.gpu_name, kernel, registers, 32 * warps_that_fit(registers),
                  estimate.block_threads),
      fmt::format("Launch smaller blocks, or write __launch_bounds__({}) before the kernel's name.",
                  estimate.block_threads),
      {{estimate.file, estimate.line, "the launch"}}};
}

}  // namespace

void add_registers(RunResult& run, const Args& flags) {
  const auto first =
      std::ranges::find_if(run.timeline, [](auto& each) { return each.estimate.has_value(); });
  const std::optional<fs::path> nvcc = find_nvcc();
  if (first == run.timeline.end() || !nvcc) return;
  const std::string architecture = card_architectures().at(first->estimate->gpu).substr(3);
  const std::string target = architecture == "90" ? "90a" : architecture;
  const Args command = expand({*nvcc, "-cubin", "--resource-usage", "-std=c++20", "-I{common}",
                               "--expt-relaxed-constexpr", "--extended-lambda", "-o", "/dev/null",
                               fmt::format("-gencode=arch=compute_{0},code=sm_{0}", target)},
                              default_runtime()->placeholders());
  std::map<std::string, Registers> kernels;
  for (const Source& source : run.sources) {
    if (!source.path.ends_with(".cu")) continue;
    read_usage(run_process({.arguments = joined(joined(command, flags), {source.path}),
                            .environment = compiler_environment(),
                            .limits = compiler_limits()})
                   .output,
               kernels);
  }

  const auto complete = [&](const std::string& kernel, std::optional<Estimate>& estimate) {
    if (!estimate || !kernels.contains(kernel) || kernels.at(kernel).per_thread == 0) return false;
    Registers& registers = estimate->registers.emplace(kernels.at(kernel));
    const int warps = (estimate->block_threads + 31) / 32;
    const int blocks =
        std::min(estimate->resident_blocks, warps_that_fit(registers.per_thread) / warps);
    registers.occupancy = 32.0 * blocks * warps / estimate->threads_per_multiprocessor;
    return blocks == 0;
  };
  for (Launch& launch : run.launches) complete(launch.kernel, launch.estimate);
  std::set<std::string> refused;
  for (Operation& each : run.timeline) {
    if (complete(each.name, each.estimate) && refused.insert(each.name).second)
      run.findings.push_back(too_many_registers(each.name, *each.estimate));
  }
}

}  // namespace gpulab::tool
