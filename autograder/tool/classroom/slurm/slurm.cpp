#include "classroom/slurm/slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"

namespace gpulab::classroom::slurm {
using namespace tool;
namespace {

/// A test's 2 GiB, and room for the grader.
constexpr long task_mebibytes = 3072;

std::string ask_slurm(const std::vector<std::string>& arguments) {
  Command command{.arguments = arguments, .limits = {.wall_seconds = 300}};
  // A user's own defaults could hide the job, or ask a question that nobody would see.
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::string_view(*entry).find('='));
    if (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SBATCH_WAIT") {
      command.environment[name] = std::nullopt;
    }
  }
  const Outcome outcome = run_process(command);
  if (outcome.succeeded()) return outcome.output;
  throw Error(fmt::format("{} failed:\n{}", arguments.front(), trim(output_tail(outcome.output))));
}

/// The first word among the options that starts in one of these ways, or nothing.
std::string option_among(const std::string& options, const std::vector<std::string>& starts) {
  std::istringstream words(options);
  for (std::string word; words >> word;) {
    for (const std::string& start : starts) {
      const bool is_whole = !start.ends_with('=');
      if ((is_whole ? word : word + "=").starts_with(start)) return word;
    }
  }
  return "";
}

/// The number after a name in the output of `scontrol show config`.
std::optional<std::size_t> setting(const std::string& config, const std::string& name) {
  const std::size_t start = config.find(name);
  if (start == config.npos) return std::nullopt;
  return std::strtoul(config.c_str() + config.find('=', start) + 1, nullptr, 10);
}

/// Unless its administrator has said otherwise, Slurm takes a node to have 1 MiB.
bool nodes_declare_memory() {
  const std::vector<std::string> sizes =
      split_lines(ask_slurm({"sinfo", "--noheader", "--Node", "--format=%m"}));
  return std::ranges::any_of(sizes, [](const std::string& size) {
    return std::strtol(size.c_str(), nullptr, 10) >= task_mebibytes;
  });
}

/// Of two #SBATCH lines the later wins, and sbatch itself splits them into words.
std::string script_for(const Job& job) {
  std::string defaults = "--nodes=1 --ntasks=1";
  if (option_among(job.sbatch_options, {"--mem=", "--mem-per-"}).empty() &&
      nodes_declare_memory()) {
    defaults += fmt::format(" --mem={}M", job.gpu ? 4 * task_mebibytes : task_mebibytes);
  }
  if (job.gpu && option_among(job.sbatch_options, {"--gres=", "--gpus", "-G"}).empty()) {
    defaults += " --gres=gpu:1";
  }
  std::string script = fmt::format("#!/bin/sh\n#SBATCH {}\n", defaults);
  if (!job.sbatch_options.empty()) script += fmt::format("#SBATCH {}\n", job.sbatch_options);
  script += "exec";
  for (const std::string& word : job.command) script += " " + shell_quote(word);
  return script + (job.tasks > 1 ? " \"$SLURM_ARRAY_TASK_ID\"\n" : " 0\n");
}

std::string own_jobs() { return fmt::format("--user={}", getuid()); }

}  // namespace

void require_usable(const std::string& sbatch_options) {
  const std::string taken =
      option_among(sbatch_options, {"--array=", "-a", "--job-name=", "-J", "--output=", "-o",
                                    "--error=", "-e", "--chdir=", "-D", "--wait=", "-W",
                                    "--wrap=", "--test-only=", "--cluster", "-M"});
  if (!taken.empty()) {
    throw Error(fmt::format(
        "--sbatch cannot hold {}: the grader sets the job's array, name, folder and logs, and "
        "watches it on this cluster. --jobs limits the number of tasks.",
        taken));
  }
  for (const char* program : {"sbatch", "squeue", "scancel", "scontrol", "sinfo"}) {
    if (find_program(program)) continue;
    throw Error(
        fmt::format("there is no {} here. Run --slurm on a cluster's login node.", program));
  }
}

std::size_t largest_array() {
  const std::string config = ask_slurm({"scontrol", "show", "config"});
  const std::size_t size = setting(config, "\nMaxArraySize").value_or(0);
  return std::min(size, setting(config, "max_array_tasks").value_or(size));
}

fs::path Job::log(std::size_t task) const { return folder / fmt::format("task-{}.log", task); }

std::string submit(const Job& job) {
  write_file(job.folder / "job.sh", script_for(job));
  std::vector<std::string> command = {"sbatch", "--parsable", "--job-name=" + job.name,
                                      "--chdir=" + job.folder.string()};
  command.emplace_back(job.tasks > 1 ? "--output=task-%a.log" : "--output=task-0.log");
  if (job.tasks > 1) command.push_back(fmt::format("--array=0-{}", job.tasks - 1));
  command.push_back(job.folder / "job.sh");
  const std::vector<std::string> lines = split_lines(ask_slurm(command));
  return lines.empty() ? "" : lines.back().substr(0, lines.back().find(';'));
}

Queue queue(const std::string& name) {
  Queue state;
  bool is_running = false;
  for (const std::string& line : split_lines(ask_slurm({"squeue", "--all", "--noheader", own_jobs(),
                                                        "--name=" + name, "--format=job %t %r"}))) {
    if (!line.starts_with("job ")) continue;  // A warning.
    state.is_empty = false;
    is_running |= !line.starts_with("job PD ");
    state.reason = line.substr(line.find(' ', 4) + 1);
  }
  if (is_running || state.reason == "None") state.reason.clear();
  return state;
}

void cancel(const std::string& name) { ask_slurm({"scancel", own_jobs(), "--name=" + name}); }

}  // namespace gpulab::classroom::slurm
