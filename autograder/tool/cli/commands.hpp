// The commands that gpulab runs itself. Each returns the exit status, or throws an Error for
// status 2.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "grading/standalone.hpp"

namespace gpulab::cli {

struct CheckOptions {
  std::string lab;  ///< Or a task: see check_target.hpp.
  Args task_words;  ///< The tasks that follow it.
  bool solution = false;
  std::string from;
  Args tasks;
  std::string device;  ///< Empty: the simulator, and the GPU too if there is one.
  std::optional<std::uint32_t> seed;
  bool nvcc = false;
  bool watch = false;
  bool gdb = false;
  std::string json;
  std::string report;
  std::string junit;
  std::string opencl_device;

  void declare(Parser& parser);
};

struct RunOptions {
  tool::RunSettings settings;
  bool counters = false;
  std::string json;
  std::string report;

  void declare(Parser& parser);
};

struct ExecOptions {
  Args command;
  std::string gpu;
  bool fast = false;

  void declare(Parser& parser);
};

struct ListOptions {
  std::string lab;  ///< Empty: every lab.

  void declare(Parser& parser);
};

struct HintOptions {
  std::string lab;
  std::string task;

  void declare(Parser& parser);
};

struct DoctorOptions {
  static void declare(Parser& parser);
};

struct TestOptions {
  std::string lab;  ///< Empty: the whole project.
  Args ctest_arguments;

  void declare(Parser& parser);
};

struct ProveOptions {
  std::string lab;
  std::string part;  ///< "simulator", "nvcc", or empty for both.
  std::uint32_t seed = 1;

  void declare(Parser& parser);
};

struct SkeletonOptions {
  std::string lab;
  bool force = false;

  void declare(Parser& parser);
};

int check_command(const CheckOptions& options);
int run_command(const RunOptions& options);
int exec_command(const ExecOptions& options);
int list_command(const ListOptions& options);
int hint_command(const HintOptions& options);
int doctor_command(const DoctorOptions& options);
int test_command(const TestOptions& options);
int prove_command(const ProveOptions& options);
int skeleton_command(const SkeletonOptions& options);

}  // namespace gpulab::cli
