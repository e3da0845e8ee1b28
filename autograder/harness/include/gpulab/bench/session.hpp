// What every lab's benchmark is written with: verify each task, time it against a baseline, and
// write the rows that `gpulab bench` turns into a table and plots. Nothing here needs CUDA.
// docs/harness.md is the manual.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/bench/arguments.hpp"
#include "gpulab/bench/device.hpp"
#include "gpulab/bench/figures.hpp"
#include "gpulab/bench/row.hpp"
#include "gpulab/not_started.hpp"
#include "gpulab/task_file.hpp"
#include "gpulab/timing.hpp"

namespace bench {

/// A problem that a baseline and several tasks all solve.
struct Case {
  std::string name;  // lab.toml's speed targets refer to it
  std::size_t size;
  double work;  // in the unit's terms: gigabytes, for GB/s
  std::string unit = "GB/s";
  std::string group = {};  // the cases of a group also get a geometric mean

  // Session::time_baseline() sets these.
  std::string baseline = {};
  double baseline_seconds = 0;
};

/// How to run one task on a case. Call the task inside the lambda and never take its address: a
/// task that is not wanted may not have been linked.
struct Trial {
  std::string task;
  std::function<void()> prepare;  // before every run, untimed: poison outputs, restore inputs
  std::function<void()> run;
  std::function<bool()> is_right;
  std::string label = {};  // if the task has several rows in one case
};

/// The student's code failed, not the benchmark or the machine.
struct TaskError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Session {
 public:
  explicit Session(const Arguments& arguments)
      : arguments_(arguments), out_(arguments.out, std::ios::app) {}

  /// Says what the tasks run on. Until then, it is the host's processor.
  void use_device(Device device) {
    device_ = std::move(device);
    announce_device();
  }

  /// Whether any of these tasks is to be timed. Skip a case's set-up if not.
  bool wants(std::initializer_list<std::string> tasks) const {
    const auto& chosen = arguments_.tasks;
    return chosen.empty() || std::find_first_of(tasks.begin(), tasks.end(), chosen.begin(),
                                                chosen.end()) != tasks.end();
  }

  /// `size`, halved until its arrays fit into the device's free memory with room to spare.
  std::size_t fit(std::size_t size, std::size_t bytes_per_element) const {
    const std::size_t room = device_.free_bytes() / 4 * 3 / bytes_per_element;
    while (size > std::min({arguments_.max_size, device_.max_size, room})) size /= 2;
    if (size == 0) throw std::runtime_error(device_.name + " has too little free memory");
    return size;
  }

  /// Times `run` from an idle device to an idle device. `prepare` comes before each run.
  gpulab::Timing time(const std::function<void()>& prepare, const std::function<void()>& run,
                      const gpulab::BenchmarkOptions& options = {}) const {
    const auto prepare_and_settle = [&] {
      if (prepare) prepare();
      if (options.flush_cache) device_.flush_cache();
      device_.wait();
    };
    const auto run_and_wait = [&] {
      run();
      device_.wait();
    };
    if (!is_estimate()) return gpulab::time_on_host(prepare_and_settle, run_and_wait, options);
    prepare_and_settle();
    return {device_.estimate(run_and_wait), 0, 1};
  }

  /// On the simulator, only time() means anything: the host's clock shows how slow the simulator
  /// is.
  bool is_estimate() const { return device_.estimate != nullptr; }

  void time_baseline(Case& problem, const std::string& name, const std::function<void()>& run,
                     const std::function<void()>& prepare = gpulab::no_preparation) const {
    problem.baseline = name;
    problem.baseline_seconds = time(prepare, run).seconds;
  }

  /// Every time of the tasks that lab.toml borrows, on whichever device.
  const std::vector<Borrowed>& borrowed() const { return arguments_.borrowed; }

  /// Makes a borrowed task the baseline, if it was timed on the same case and the same device.
  bool borrow_baseline(Case& problem, const std::string& task) const {
    for (const Borrowed& other : borrowed()) {
      if (other.task != task || other.device != device_.name) continue;
      if (other.case_name != problem.name || other.size != problem.size) continue;
      problem.baseline = other.title;
      problem.baseline_seconds = other.seconds;
      return true;
    }
    return false;
  }

  /// Writes the task's row, if it is wanted. Only right answers get a time, and the answer is
  /// checked on the first run and on the last. Returns whether the task works.
  bool time_task(const Case& problem, const Trial& trial) {
    if (!wants({trial.task})) return false;
    if (problem.baseline.empty()) throw std::logic_error(problem.name + " has no baseline");
    Row row;
    row.add("case", problem.name).add("task", trial.task).add("label", trial.label);
    row.add("size", problem.size).add("group", problem.group).add("unit", problem.unit);
    row.add("baseline", problem.baseline).add("baseline_seconds", problem.baseline_seconds);
    row.add("baseline_rate", problem.work / problem.baseline_seconds);
    std::string status;
    try {
      status = verify_and_time(problem, trial, row) ? "ok" : "wrong";
    } catch (const gpulab::NotStarted&) {
      status = "not-started";
    } catch (const gpulab::CompileError& error) {
      return report(trial.task, "compile-error", error.what());
    } catch (const std::exception& error) {
      throw TaskError(trial.task + ": " + error.what());
    }
    write(row.add("status", status));
    return status == "ok";
  }

  /// For work that is no row, or that takes several tasks. It is done if the first is wanted, and
  /// the others can be called. Returns whether it came to its end.
  bool with_tasks(const std::vector<std::string>& tasks, const std::function<void()>& work) {
    const std::string& first = tasks.at(0);
    if (!wants({first})) return false;
    const auto& linked = arguments_.linked;
    for (const std::string& task : tasks) {
      if (wants({task}) || std::find(linked.begin(), linked.end(), task) != linked.end()) continue;
      return report(first, "not-measured",
                    "It needs " + task + ", which does not compile or cannot be linked with it.");
    }
    try {
      work();
      return true;
    } catch (const gpulab::NotStarted& skeleton) {
      const std::string path = std::string("/") + skeleton.where.file;
      const auto task = std::find_if(tasks.begin(), tasks.end(), [&](const std::string& name) {
        return path.find('/' + name + '.') != std::string::npos;
      });
      return report(task == tasks.end() ? first : *task, "not-started", "");
    } catch (const gpulab::CompileError& error) {
      return report(first, "compile-error", error.what());
    } catch (const std::exception& error) {
      throw TaskError(first + ": " + error.what());
    }
  }

  /// For a wrong result that is found outside time_task().
  void report_wrong(const std::string& task, const std::string& why) { report(task, "wrong", why); }

  /// For a task that this device cannot run.
  void report_not_measured(const std::string& task, const std::string& why) {
    if (wants({task})) report(task, "not-measured", why);
  }

  /// One point of a plot of time against size. A sweep's first series is its baseline.
  void add_point(const std::string& sweep, const std::string& series, std::size_t size,
                 const gpulab::Timing& timing, const std::string& size_label = "elements") {
    if (is_estimate()) return;
    Row row;
    row.add("sweep", sweep).add("series", series).add("size", size).add("size_label", size_label);
    write(row.add("seconds", timing.seconds));
  }

  /// One line of a table, which is printed and saved as CSV. Its name is part of the file's.
  void add_record(const std::string& table, const std::vector<Cell>& cells) {
    std::vector<Row> rows;
    for (const Cell& cell : cells) rows.push_back(cell.row);
    write(Row().add("table", table).add("cells", rows));
  }

  void add_plot(const Plot& plot) { write(row_of(plot)); }

  /// Tells a run that came to its end from one that a task cut short with exit(0).
  void finish() { write(Row().add_flag("done")); }

 private:
  bool verify_and_time(const Case& problem, const Trial& trial, Row& row) const {
    if (!is_estimate()) {
      time(trial.prepare, trial.run, {.warm_up_runs = 0, .max_runs = 1, .flush_cache = false});
      if (!trial.is_right()) return false;
    }
    const gpulab::Timing timing = time(trial.prepare, trial.run);
    if (device_.has_true_results() && !trial.is_right()) return false;
    row.add("seconds", timing.seconds).add("spread", timing.spread);
    row.add("rate", problem.work / timing.seconds);
    row.add("ratio", problem.baseline_seconds / timing.seconds);
    return true;
  }

  /// Returns false, for the callers that give up with it.
  bool report(const std::string& task, const std::string& status, const std::string& message) {
    write(Row().add("problem", status).add("task", task).add("message", message));
    return false;
  }

  void announce_device() {
    announced_ = true;
    write_line(Row().add("device", device_.name).add_flag("cpu", device_.is_cpu));
  }

  void write(const Row& row) {
    if (!announced_) announce_device();
    write_line(row);
  }

  void write_line(const Row& row) {
    out_ << row.text() << std::endl;  // flushed, so that a crash loses no finished row
    if (!out_) throw std::runtime_error("cannot write to " + arguments_.out);
  }

  Arguments arguments_;
  std::ofstream out_;
  Device device_ = host_processor();
  bool announced_ = false;
};

/// "2^28" for a power of two, and otherwise the digits.
inline std::string size_text(std::size_t size) {
  for (int exponent = 1; exponent < 64; ++exponent) {
    if (size == std::size_t{1} << exponent) return "2^" + std::to_string(exponent);
  }
  return std::to_string(size);
}

/// Whole numbers from -`limit` to `limit`, the same for the same seed. Float arithmetic is exact
/// on them, so results can be compared with ==.
inline std::vector<float> whole_floats(std::size_t n, int limit, std::uint64_t seed) {
  std::vector<float> values(n);
  for (float& value : values) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    value = static_cast<float>(static_cast<int>((seed >> 32) * (2 * limit + 1) >> 32) - limit);
  }
  return values;
}

/// The whole of bench.cpp's main(). A lab that takes --input FILE gives `read_input`, which throws
/// if the file is bad. The status is 1 if a task failed, and 2 if anything else did.
inline int portable_main(int argc, const char* const* argv,
                         const std::function<void(Session&)>& run,
                         const std::function<void(const std::string&)>& read_input = nullptr) {
  try {
    const Arguments arguments = parse_arguments(argc, argv);
    if (!arguments.input.empty()) {
      if (!read_input) throw std::invalid_argument("this lab's benchmark takes no --input");
      read_input(arguments.input);
    }
    Session session(arguments);
    run(session);
    session.finish();
    return 0;
  } catch (const TaskError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace bench
