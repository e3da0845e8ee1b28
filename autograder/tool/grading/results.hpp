// What checking a lab or running a program found. Terminal text, JSON and HTML are views of it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::tool {

struct Location {
  std::string file;  ///< In the student's code, this equals the `path` of its Source.
  int line = 0;
  std::string note = {};
};

/// A fault that the simulator saw.
struct Finding {
  std::string kind;
  std::string severity;  ///< "error" or "warning"
  std::string message;
  std::string advice = {};
  std::vector<Location> locations = {};
  bool at_step_limit = false;  ///< A higher limit might let the kernel end.

  bool is_error() const { return severity == "error"; }
};

inline bool has_error(const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [](auto& each) { return each.is_error(); });
}

/// Counts by the simulator's names for them. A counter that is absent is zero.
using Counters = std::map<std::string, std::uint64_t>;

inline std::uint64_t count_of(const Counters& counters, const std::string& name) {
  const auto found = counters.find(name);
  return found == counters.end() ? 0 : found->second;
}

/// The costliest request that one source line made.
struct WorstAccess {
  std::string space;   ///< "global" or "shared"
  std::string access;  ///< "load" or "store"
  std::string array;
  int size = 0;                            ///< Bytes per lane.
  int cost = 0;                            ///< Sectors, or passes through the banks.
  int ideal = 0;                           ///< The least that so many bytes could cost.
  std::vector<std::int64_t> offsets = {};  ///< Each lane's byte in the array; -1 for an idle lane.
};

struct LineCost {
  std::string file;
  int line = 0;
  Counters counters = {};
  std::optional<WorstAccess> worst = {};
};

struct Dimensions {
  unsigned x = 1, y = 1, z = 1;
};

struct LineShare {
  std::string file;
  int line = 0;
  double share = 0;
};

/// A kernel's, by nvcc.
struct Registers {
  int per_thread = 0;
  int spill_bytes = 0;
  double occupancy = 0;
};

/// How long a launch would take on a card, and why. No score depends on it.
struct Estimate {
  std::string gpu, gpu_name;
  bool is_measured = false;  ///< Otherwise the card's speeds are from its data sheet.
  double microseconds = 0;
  std::string limit;
  std::map<std::string, double> limits;  ///< The microseconds of each.
  std::vector<LineShare> lines;          ///< Those that ask most of `limit`.
  std::uint64_t sampled_blocks = 0;
  double operations = 0, peak_operations_per_second = 0;
  bool on_tensor_cores = false;
  double dram_bytes = 0, peak_bytes_per_second = 0;
  std::string file;  ///< Of the launch.
  int line = 0;
  int block_threads = 0, threads_per_multiprocessor = 0;
  int resident_blocks = 0;  ///< On one multiprocessor, as far as threads and shared memory decide.
  std::optional<Registers> registers;
};

/// A launch, a copy or a library call, on the estimated timeline.
struct Operation {
  std::string name, engine;
  int stream = 0;
  double start = 0, microseconds = 0;
  std::int64_t count = 1;                 ///< Late repeats are added up, and have no estimate.
  std::optional<Estimate> estimate = {};  ///< For a launch.
};

struct Launch {
  std::string kernel;
  Dimensions grid = {}, block = {};
  std::string file = {};
  int line = 0;
  Counters counters = {};
  std::vector<LineCost> lines = {};
  std::optional<Estimate> estimate = {};
};

/// The counted work of one measured call in a lab's tests.
struct Section {
  std::string name;
  Counters counters = {};  ///< Includes "elements".
  std::vector<LineCost> lines = {};
};

/// A file as it was compiled: UTF-8, with LF line ends.
struct Source {
  std::string path;  ///< Absolute.
  std::string text;
};

/// A file that a failed test left to explain itself, such as a picture.
struct Attachment {
  std::string name;
  std::string bytes;
};

/// Why a test or a task failed.
struct Failure {
  /// A finding's kind, or one of failure_kinds() in vocabulary.hpp.
  std::string kind;
  std::string message;                    ///< One line.
  std::vector<std::string> details = {};  ///< Lines to show as they are, in a fixed-width font.
  std::vector<Location> locations = {};
  std::string advice = {};
  std::string read = {};  ///< What to read: a path from the course's root, with an anchor.
  std::vector<Attachment> attachments = {};
};

enum class TestStatus { passed, failed, not_started, not_run };

inline std::string name_of(TestStatus status) {
  constexpr std::array names = {"passed", "failed", "not-started", "not-run"};
  return names.at(static_cast<std::size_t>(status));
}

struct TestResult {
  std::string name = {};
  std::string device = "sim";  ///< The pass: for CUDA, "sim" or "gpu".
  TestStatus status = TestStatus::not_run;
  std::optional<Failure> failure = {};     ///< Set if it failed: the cause, never a symptom.
  std::string output = {};                 ///< The end of what a failed test printed.
  std::string where = "on the simulator";  ///< The pass, in words.
  bool is_measured = false;                ///< It gave a section.
};

struct BudgetResult {
  std::string name;
  int points = 0;
  bool required = false;  ///< Missing it costs the whole task.
  bool met = false;
  std::string section = {};  ///< Where `value` was measured: the section that did worst.
  double value = 0;          ///< Infinite for something divided by nothing.
  std::optional<double> min = {}, max = {};
  std::optional<Location> costliest = {};  ///< If missed, the line that costs most.
  std::string advice = {};
  std::string read = {};
};

enum class TaskStatus { passed, over_budget, failed, not_started };

inline std::string name_of(TaskStatus status) {
  constexpr std::array names = {"passed", "over-budget", "failed", "not-started"};
  return names.at(static_cast<std::size_t>(status));
}

struct TaskResult {
  std::string name;
  std::string title = {};
  bool challenge = false;
  TaskStatus status = TaskStatus::failed;
  int score = 0;
  int max_score = 0;
  Source source = {};
  /// Set if the task failed or is not started: its first failing test's failure, or what kept the
  /// tests from running (a missing file, a compile error, a forbidden library).
  std::optional<Failure> failure = {};
  std::vector<TestResult> tests = {};
  std::vector<Finding> findings = {};        ///< Each once, warnings too.
  std::vector<BudgetResult> budgets = {};    ///< Empty until the tests pass.
  std::vector<Section> sections = {};        ///< The measured ones.
  std::string why_not_on_gpu = {};           ///< If the GPU lacks its instructions.
  std::optional<double> course_points = {};  ///< What a course gives in place of `max_score`.

  // These three are in the course's points. A challenge earns all of them or none.
  double worth() const { return course_points.value_or(max_score); }
  double scaled(int points) const { return max_score > 0 ? worth() * points / max_score : 0; }
  double earned() const { return status == TaskStatus::passed ? worth() : scaled(score); }

  /// Null if no test failed.
  const TestResult* failed_test() const {
    const auto test =
        std::ranges::find_if(tests, [](auto& each) { return each.failure.has_value(); });
    return test == tests.end() ? nullptr : &*test;
  }
};

struct CheckResult {
  std::string lab;  ///< The folder's name.
  std::string title = {};
  int lab_version = 0;
  std::string device = "sim";  ///< "gpu" if the tests ran on a GPU too.
  std::string gpu_name = {};
  std::uint32_t seed = 0;
  int score = 0;
  int max_score = 0;
  std::vector<TaskResult> tasks = {};
  std::string where = "on the simulator";  ///< All the passes, in words.

  double worth() const { return sum(&TaskResult::worth); }
  double earned() const { return sum(&TaskResult::earned); }

  double sum(double (TaskResult::*points)() const) const {
    double total = 0;
    for (const TaskResult& task : tasks) total += (task.*points)();
    return total;
  }
};

struct RunResult {
  std::string program;  ///< The absolute path of the .cu file.
  int exit_code = 0;    ///< 128 plus the signal, if one ended the program.
  /// Set if the program did not compile, crashed or ran out of time, and no finding says why.
  std::optional<Failure> failure = {};
  std::vector<Finding> findings = {};
  std::vector<Launch> launches = {};
  std::vector<Operation> timeline = {};
  std::vector<Source> sources = {};  ///< The program, then its local headers.
};

}  // namespace gpulab::tool
