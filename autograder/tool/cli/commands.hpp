// The tool's commands. Each returns the exit status, or throws an Error for status 2.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/standalone.hpp"

namespace gpulab::cli {

struct CheckOptions {
  std::string lab;
  bool solution = false;
  std::string from;
  std::vector<std::string> tasks;
  std::string device;  ///< Empty: the simulator, and the GPU too if there is one.
  std::optional<std::uint32_t> seed;
  bool nvcc = false;
  bool watch = false;
  std::string json;
  std::string report;
  std::string opencl_device = {};
};

struct RunOptions {
  tool::RunSettings settings;
  bool counters = false;
  std::string json;
  std::string report;
};

struct ProveOptions {
  std::string lab;
  std::string part;  ///< "simulator", "nvcc", or empty for both.
  std::uint32_t seed = 1;
};

int check_command(const CheckOptions& options);
int run_command(const RunOptions& options);
int list_command(const std::string& lab);
int hint_command(const std::string& lab, const std::string& task);
int doctor_command();
int test_command(const std::string& lab, const std::vector<std::string>& ctest_arguments);
int prove_command(const ProveOptions& options);
int skeleton_command(const std::string& lab, bool force);

/// Installs the packages of the instructors' program, and makes its targets known to the build.
void prepare_classroom();

}  // namespace gpulab::cli
