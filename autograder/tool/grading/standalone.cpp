#include "grading/standalone.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "grading/debugger.hpp"
#include "grading/diagnosis.hpp"
#include "grading/events.hpp"
#include "grading/missing_source.hpp"
#include "grading/pasted_text.hpp"
#include "grading/registers.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/libraries.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace {

bool is_for_host(const Source& source) {
  return contains({".c", ".cc", ".cpp", ".cxx"}, fs::path(source.path).extension().string());
}

/// The files themselves, or copies in UTF-8 whose lines still count as theirs. If none is named as
/// CUDA, the first is taken for it.
Args compilable(const std::vector<Source>& sources, const fs::path& folder, Args& flags) {
  Args inputs;
  for (const Source& source : sources) {
    const fs::path path = source.path;
    const bool is_cuda =
        !is_for_host(source) || (inputs.empty() && std::ranges::all_of(sources, is_for_host));
    const std::string ending = is_cuda ? ".cu" : path.extension().string();
    inputs.push_back(path);
    if (source.text == read_file(path) && path.extension() == ending) continue;
    inputs.back() = folder / fmt::format("decoded{}{}", inputs.size(), ending);
    write_file(inputs.back(), fmt::format("#line 1 {:?}\n{}", source.path, source.text));
    flags.insert(flags.end(), {"-I", path.parent_path()});
  }
  return inputs;
}

Args preprocessor_flags(const RunSettings& settings) {
  Args flags;
  for (const std::string& include : settings.include_folders) {
    if (!fs::is_directory(include))
      throw Error(fmt::format("-I {}: there is no such folder", include));
    flags.insert(flags.end(), {"-I", fs::canonical(include)});
  }
  for (const std::string& definition : settings.definitions) {
    flags.insert(flags.end(), {"-D", definition});
  }
  return flags;
}

Outcome compile(const RunSettings& settings, const std::vector<Source>& sources,
                const fs::path& folder) {
  Args flags;
  const Args inputs = compilable(sources, folder, flags);
  flags = joined(flags, preprocessor_flags(settings));
  for (const std::string& library_folder : settings.library_folders) {
    const std::string path = fs::absolute(library_folder);
    flags.insert(flags.end(), {"-L", path, "--link", "-Xlinker", "--link", "-rpath=" + path});
  }
  for (const std::string& library : settings.libraries) flags.insert(flags.end(), {"-l", library});
  if (settings.openmp) flags.insert(flags.end(), {"--host", "-fopenmp"});
  if (!settings.architecture.empty()) flags.insert(flags.end(), {"--arch", settings.architecture});
  flags = joined(flags, settings.gdb ? Args{"--debug"} : Args{"--host", "-O2"});
  const Runtime& cuda = *default_runtime();
  Placeholders placeholders =
      compile_placeholders(cuda, "run", {.flags = flags, .gpu = settings.gpu});
  placeholders["source"] = inputs;
  placeholders["out"] = {folder};
  const Command command{.arguments = expand(cuda.rule_for("run")->command, placeholders),
                        .environment = compiler_environment(),
                        .limits = compiler_limits()};

  Outcome outcome = run_process(command);
  // Whether the program needs Thrust, perhaps through a header of its own, shows only now.
  if (!outcome.succeeded() && contains(outcome.output, "thrust/") &&
      contains(outcome.output, "No such file")) {
    make_ready({.packages = library_packages({"thrust"})});
    outcome = run_process(command);
  }
  if (!outcome.succeeded()) require_sound_compiler(outcome, true);
  return outcome;
}

/// Adds the headers that are the user's own: those beside the program or in a folder given by -I.
void add_local_headers(const RunSettings& settings, const fs::path& depfile, RunResult& result) {
  std::vector<std::string> folders;
  for (const Source& source : result.sources)
    folders.push_back(fs::path(source.path).parent_path() / "");
  for (const std::string& include : settings.include_folders) {
    folders.push_back(fs::canonical(include) / "");
  }
  for (const std::string& file : parse_depfile(read_file(depfile))) {
    const auto holds_it = [&](const std::string& folder) { return file.starts_with(folder); };
    const bool is_ours =
        file.starts_with((source_root() / "autograder/simulator/include").string()) ||
        file.starts_with(build_folder().string()) || file.starts_with("/usr/");
    const bool is_new = std::ranges::count(result.sources, file, &Source::path) == 0;
    if (is_new && !is_ours && std::ranges::any_of(folders, holds_it)) {
      result.sources.push_back({file, decode_text(read_file(file)).value_or("")});
    }
  }
}

Command command_for(const RunSettings& settings, const fs::path& folder) {
  Command command{.arguments = {folder / "program"}, .pass_through = true};
  command.arguments.insert(command.arguments.end(), settings.arguments.begin(),
                           settings.arguments.end());
  command.environment["GPULAB_SIM_FAST"] = settings.fast ? "1" : "0";
  if (settings.seed) command.environment["GPULAB_SIM_SEED"] = std::to_string(*settings.seed);
  if (settings.max_steps) {
    command.environment["GPULAB_SIM_MAX_STEPS"] = std::to_string(*settings.max_steps);
  }
  command.environment["GPULAB_SIM_EVENTS"] = folder / "events";
  command.environment["GPULAB_BACKTRACE_FILE"] = folder / "stack";
  if (settings.count) command.environment["GPULAB_SIM_LAUNCHES"] = "1";
  command.limits.wall_seconds = settings.timeout_seconds;
  return settings.gdb ? in_gdb(command) : command;
}

/// nvcc takes seconds. Unless details are wanted, it is asked only if a block could be too large.
bool wants_registers(const RunSettings& settings, const RunResult& result) {
  constexpr int threads_that_always_fit = 256;
  const auto is_large = [](const Operation& each) {
    return each.estimate && each.estimate->block_threads > threads_that_always_fit;
  };
  return !has_error(result.findings) &&
         (settings.count || std::ranges::any_of(result.timeline, is_large));
}

/// Unlike a lab's test, a program may be of any size.
void explain_timeout(const RunSettings& settings, const Events& events, Failure& failure) {
  if (!events.progress.empty()) failure.details.push_back(events.progress);
  failure.advice = fmt::format(
      "The simulator is far slower than a GPU. Raise --timeout, {}or try a smaller input.",
      settings.fast ? "" : "add --fast, ");
}

}  // namespace

RunResult run_standalone(const RunSettings& settings) {
  RunResult result{.program = fs::absolute(settings.files.front()).lexically_normal()};
  for (const std::string& file : settings.files) {
    if (!result.sources.empty() && !fs::exists(file))
      throw Error(fmt::format("there is no file {}. The program's arguments go after --", file));
    const std::optional<std::string> text = decode_text(read_file(file));
    if (!text) {
      throw Error(
          fmt::format("{} is not a text file. Give the program's source, a .cu file.", file));
    }
    const std::string path = fs::absolute(file).lexically_normal();
    result.sources.push_back({path, with_plain_spaces({path, *text})});
  }
  make_ready({.description = "the simulator",
              .packages = settings.gdb ? Args{"gdb"} : Args(),
              .targets = {"gpulab_run_tools"}});

  // In the cache's folder, what a killed command leaves behind is cleared away in time.
  const TemporaryFolder work(build_folder() / "cache");
  const Outcome compiler = compile(settings, result.sources, work.path());
  if (!compiler.succeeded()) {
    result.exit_code = 1;
    result.findings = parse_events(read_if_there(work.path() / "events")).findings;
    if (!result.findings.empty()) return result;
    result.failure = compile_failure(compiler);
    if (const std::string symbol = undefined_symbol(compiler); !symbol.empty()) {
      name_missing_source(settings.files, symbol, *result.failure);
    }
    for (const Source& source : result.sources) name_pasted_character(source, *result.failure);
    return result;
  }
  fmt::print(stderr, "{}", printable(compiler.output));
  add_local_headers(settings, work.path() / "depfile", result);

  const Command command = command_for(settings, work.path());
  const Outcome outcome = run_process(command);
  const bool exited = outcome.ending == Ending::exited;
  result.exit_code = exited ? outcome.code : 128 + outcome.code;
  Events events = parse_events(read_if_there(work.path() / "events"));
  result.findings = std::move(events.findings);
  result.launches = std::move(events.launches);
  result.timeline = std::move(events.timeline);
  if (wants_registers(settings, result)) add_registers(result, preprocessor_flags(settings));
  for (Finding& finding : result.findings) {
    if (finding.at_step_limit) {
      finding.advice += " If the kernel really is this long, raise --max-steps.";
    }
  }

  const bool stopped_by_user = outcome.code == SIGINT || outcome.code == SIGPIPE;
  const bool explained =
      outcome.ending == Ending::signalled && (stopped_by_user || has_error(result.findings));
  if (!exited && !explained) {
    std::vector<std::string> names;
    for (const Source& source : result.sources) names.push_back(fs::path(source.path).filename());
    result.failure = ending_failure(outcome, command.limits);
    if (outcome.ending == Ending::timeout) explain_timeout(settings, events, *result.failure);
    if (const auto line = last_line(work.path() / "program", work.path() / "stack", names)) {
      result.failure->locations.push_back(*line);
    }
  }
  return result;
}

}  // namespace gpulab::tool
