#include "grading/program_builder.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "grading/events.hpp"
#include "grading/source_text.hpp"
#include "toolchain/architecture.hpp"
#include "toolchain/libraries.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace {

/// See cmake/Labs.cmake.
fs::path lab_file(const Lab& lab, const char* kind) {
  return build_folder() / "labs" / (lab.name + "." + kind);
}

/// The symbols that objects and libraries leave undefined.
std::set<std::string> undefined_in(const Args& files) {
  Command list{.arguments = {"nm", "--undefined-only", "--portability"}};
  Key key = Key().add("undefined symbols");
  for (const std::string& file : files) {
    if (!fs::is_regular_file(file)) continue;
    list.arguments.push_back(file);
    key.add_stamp(file);
  }
  const fs::path folder = build_cache().get(key, [&](const fs::path& draft) {
    const Outcome outcome = run_in_turn(list);
    if (outcome.ending != Ending::exited) throw Error("nm was stopped");
    std::set<std::string> names;
    for (const std::string& line : split_lines(outcome.output)) {
      names.insert(line.substr(0, line.find_first_of(" @")));
    }
    write_file(draft / "names", join({names.begin(), names.end()}, "\n"));
    return true;
  });
  const Args names = split_lines(read_file(folder / "names"));
  return {names.begin(), names.end()};
}

/// Whether the compiler read one of the library's headers, however it came to be included.
bool uses_library(const std::vector<std::string>& dependencies, const std::string& library) {
  return std::ranges::any_of(dependencies, [&](const std::string& path) {
    // Only the part after the include folder counts: the course itself may lie in ~/thrust/.
    std::size_t start = 0;
    for (const std::string_view folder : {"/include/", "/unsupported_headers/"}) {
      if (contains(path, folder)) start = std::max(start, path.rfind(folder) + folder.size());
    }
    return start > 0 && is_header_of(path.substr(start), library);
  });
}

Failure forbidden_failure(const Task& task, const std::string& source, const std::string& library) {
  Failure failure{.kind = "forbidden",
                  .message = fmt::format("uses {}, which this task does not allow", library),
                  .advice = "The point of the task is to write that part yourself."};
  if (const int line = line_including(source, library)) {
    failure.locations.push_back({task.file_name(), line, "it is included here"});
  }
  return failure;
}

/// Finds nvcc, and builds the lab's tests for it.
fs::path prepare_for_nvcc(const Lab& lab) {
  fs::path nvcc = require_nvcc();
  if (built_file("harness_gpu").empty()) {  // The toolkit came after the build was set up.
    const fs::path toolkit = fs::canonical(nvcc).parent_path().parent_path();
    make_ready({.options = {"-DCUDAToolkit_ROOT=" + toolkit.string()}});
  }
  if (built_file("harness_gpu").empty()) {
    throw Error(
        fmt::format("{} is not part of a complete CUDA Toolkit, 12 or later", nvcc.string()));
  }
  make_ready({.description = "the lab's tests for a GPU",
              .targets = {fmt::format("lab-{}-gpu", lab.name), "gpulab_harness_gpu"}});
  return nvcc;
}

}  // namespace

void prepare_lab(const Lab& lab) {
  Args targets = {fmt::format("lab-{}-sim", lab.name), "gpulab_exit_backtrace"};
  for (const auto& runtime : lab.runtimes()) targets.push_back("gpulab_runtime_" + runtime->name);
  make_ready({.description = "the lab's tests and tools",
              .packages = joined(lab.packages, library_packages(lab.libraries)),
              .targets = targets});
  std::error_code read_only;
  fs::create_directories(tools_cache(), read_only);
}

Args test_flags(const Lab& lab) {
  Args flags = split_lines(read_file(lab_file(lab, "flags")));
  std::erase_if(flags, [](const std::string& flag) { return flag.size() <= 2; });
  return flags;
}

ProgramBuilder::ProgramBuilder(Lab lab, std::shared_ptr<const Runtime> runtime, Pass pass,
                               const std::string& architecture)
    : lab_(std::move(lab)),
      runtime_(std::move(runtime)),
      pass_(std::move(pass)),
      companions_(lab_.companions()),
      settings_{.libraries = lab_.libraries, .linked = lab_.linked, .gpu = lab_.gpu} {
  key_.add(lab_.gpu);
  if (uses_nvcc()) {
    settings_.nvcc = {prepare_for_nvcc(lab_), architecture};
    if (architecture != "native" && !lab_.gpu.empty())
      settings_.nvcc.architecture = card_architectures().at(lab_.gpu);
    key_.add_stamp(settings_.nvcc.program).add(architecture);
    if (architecture == "native") key_.add(std::to_string(require_gpu().capability));
  }
  placeholders_ = placeholders_for("");

  key_.add_stamp(runtime_->tools());
  if (const CompileRule* rule = runtime_->rule_for(pass_.name)) {
    for (const std::string& word : expand(rule->command, built_files())) {
      if (word.starts_with('/')) key_.add_stamp(word);
    }
  }
  for (const std::string& folder : common_folders()) key_.add_stamp(folder);
  for (const std::string& library : all_libraries()) key_.add(library).add_stamp(library);
  for (const fs::path& file : companions_) key_.add(file.filename().string()).add(read_file(file));
}

ProgramBuilder ProgramBuilder::for_debugging() const {
  ProgramBuilder builder = *this;
  // Otherwise the precompiled header brings in common's core, and a task may rely on that.
  builder.settings_.flags = {"--debug", "-include", "gpulab/gpulab.hpp"};
  builder.placeholders_ = builder.placeholders_for("");
  builder.key_.add("debug");
  return builder;
}

ProgramBuilder ProgramBuilder::for_estimates() const {
  ProgramBuilder builder = *this;
  builder.settings_.flags = {"--estimate"};
  if (lab_.gpu.empty()) builder.settings_.gpu = "h100";
  builder.placeholders_ = builder.placeholders_for("");
  builder.key_.add("estimates");
  return builder;
}

Placeholders ProgramBuilder::placeholders_for(const std::string& architecture) const {
  CompileSettings settings = settings_;
  if (!architecture.empty()) {
    std::string& target = settings.nvcc.architecture;
    if (!uses_nvcc()) {
      settings.flags.insert(settings.flags.end(), {"--arch", architecture});
    } else if (target != "native" || is_for_one_generation(architecture)) {
      target = architecture;
    }
  }
  Placeholders placeholders = compile_placeholders(*runtime_, pass_.name, settings);
  Args& link = placeholders["link"];
  if (!uses_nvcc()) link.insert(link.begin(), built_file("exit_backtrace"));
  return placeholders;
}

fs::path ProgramBuilder::tests_object(const Task& task) const {
  for (const std::string& object :
       split_lines(read_file(lab_file(lab_, uses_nvcc() ? "gpu" : "sim")))) {
    if (object.ends_with("/" + task.name + ".cpp.o")) return object;
  }
  throw Error(fmt::format("error in the lab itself: {} is missing",
                          display_path(lab_.folder / "tests" / (task.name + ".cpp"))));
}

const CompileRule& ProgramBuilder::rule_for(const Task& task) const {
  if (const CompileRule* rule = runtime_->rule_for(pass_.name, task.extension)) return *rule;
  throw Error(fmt::format("the runtime {} has no command to compile {} for the pass `{}`",
                          runtime_->name, task.file_name(), pass_.name));
}

Args ProgramBuilder::all_libraries() const {
  return expand(joined({"{link}"}, runtime_->implicit_link), placeholders_);
}

bool ProgramBuilder::allows(const Task& task, const std::string& source, const ForbiddenName& use,
                            const std::string& section) const {
  const bool is_setting = use.subject == subject::environment;
  if (uses_nvcc()) {
    // NVIDIA's own Thrust and CUB look for a profiler, and for the driver's functions.
    const bool has_cub = !contains(task.forbidden, "thrust") || !contains(task.forbidden, "cub");
    return has_cub && (is_setting || use.subject == subject::dynamic_symbols);
  }
  if (!runtime_->read_files || (!is_setting && use.subject != subject::files)) return false;
  // common and Boost.Compute choose a device by a variable, and read shaders and kernels.
  for (const char* library : {"_ZN6gpulab", "_ZN5boost7compute"}) {
    if (section.starts_with(std::string(".text.") + library)) return true;
  }
  // A task may read those of the lab's `files` that it names.
  return std::ranges::any_of(lab_.files, [&](auto& name) { return line_of(source, name) > 0; });
}

Outcome ProgramBuilder::compile_alone(const Task& task, Command command,
                                      const ExecutionContext& execution, Program& program) const {
  Args arguments = command.arguments;
  const auto run_to = [&](const std::string& stage) {
    command.arguments = stopping_after(arguments, stage, uses_nvcc());
    return execution.run(command);
  };
  Outcome outcome = run_to("-c");
  if (const std::optional<std::string> option = option_for_void_main(outcome)) {
    arguments.push_back(*option);
    outcome = run_to("-c");
  }
  if (!outcome.succeeded()) return outcome;

  const fs::path output = command.folder / "program";
  const fs::path path = command.folder / "task.o";
  const Imports wanted = {undefined_in({command.inputs.front()}), undefined_in(all_libraries())};
  const ObjectFile object(read_file(output),
                          [&](auto& each) { return wanted.contains(each.name); });
  fs::rename(output, path);
  const auto compile_to = [&](const std::string& stage) {
    if (const Outcome again = run_to(stage); !again.succeeded()) {
      throw Error("the compiler failed on code that it had accepted:\n" +
                  output_tail(again.output));
    }
    std::string text = read_file(output);
    fs::remove(output);
    return text;
  };
  CompiledTask compiled{
      task.file_name(), program.source, object, path, wanted, [&](auto& use, auto& section) {
        return allows(task, program.source, use, section);
      }};
  if (!uses_nvcc()) compiled.compile_to = compile_to;
  program.failure = find_forbidden_use(compiled, execution.run);
  write_file(path, object.without_unreachable());
  return outcome;
}

Program ProgramBuilder::build(const Task& task, const std::string& source, const fs::path& tests,
                              const ExecutionContext& execution) const {
  const CompileRule& rule = rule_for(task);
  const Args& pattern = rule.command;
  const bool compiles_source = contains(join(pattern), "{source}");
  Placeholders placeholders =
      task.architecture.empty() ? placeholders_ : placeholders_for(task.architecture);
  placeholders["source"] = {task.file_name()};
  placeholders["tests"] = {tests};
  placeholders["cache"] = {execution.tools_cache};
  const Key built = Key(key_)
                        .add(join(pattern))
                        .add(task.architecture)
                        .add_stamp("/proc/self/exe")
                        .add_stamp(tests)
                        .add(compiles_source ? source : "");
  Program program{.pass = pass_, .source = source, .key = Key(built).add(source)};

  const fs::path folder = execution.cache.get(built, [&](const fs::path& draft) {
    for (const fs::path& file : companions_) write_file(draft / file.filename(), read_file(file));
    write_file(draft / task.file_name(), source);
    Command command{.arguments = {},
                    .folder = draft,
                    .environment = compiler_environment(),
                    .limits = compiler_limits(),
                    .inputs = {tests},
                    .outputs = {"program", "depfile", "events"},
                    .allowances = runtime_->allowances};
    Outcome outcome;
    if (contains(pattern, "{source}") && contains({".cu", ".cpp", ".cc", ".cxx"}, task.extension)) {
      Placeholders alone = placeholders;
      alone["tests"] = alone["link"] = {};
      command.arguments = expand(pattern, alone);
      outcome = compile_alone(task, command, execution, program);
      if (program.failure) return false;
      placeholders["source"] = {"task.o"};
    }
    command.arguments = expand(pattern, placeholders);
    if (outcome.succeeded()) outcome = execution.run(command);
    fs::remove(draft / "task.o");
    if (outcome.succeeded()) return true;

    require_room(draft);
    require_sound_compiler(outcome, rule.uses_simcc());
    if (!compiles_source) {
      throw Error(fmt::format("error in the lab itself: the tests of {} do not link\n{}", task.name,
                              output_tail(outcome.output)));
    }
    program.findings = parse_events(read_if_there(draft / "events")).findings;
    program.failure = program.findings.empty() ? compile_failure(outcome)
                                               : failure_from(program.findings.front());
    if (!undefined_symbol(outcome).empty()) {
      program.failure->advice +=
          fmt::format(" It must be defined in {}: no other file of yours is compiled with it.",
                      task.file_name());
    }
    return false;
  });
  if (!folder.empty()) program.path = folder / "program";
  if (uses_nvcc() || !compiles_source || task.forbidden.empty()) return program;

  // A forbidden library may well be why the code did not compile, since it need not be installed.
  std::vector<std::string> dependencies;
  if (!folder.empty()) dependencies = parse_depfile(read_file(folder / "depfile"));
  for (const std::string& library : task.forbidden) {
    if (folder.empty() ? line_including(source, library) > 0
                       : uses_library(dependencies, library)) {
      return {.failure = forbidden_failure(task, source, library)};
    }
  }
  return program;
}

std::vector<std::string> ProgramBuilder::test_names(const Task& task, const fs::path& tests) const {
  Args libraries = all_libraries();
  for (const std::string& library : expand(runtime_->implicit_link, placeholders_)) {
    libraries.insert(libraries.end(),
                     {"-Xlinker", "-rpath", "-Xlinker", fs::path(library).parent_path()});
  }
  const Key key = Key(key_).add("test names").add_stamp(tests);
  const fs::path folder = build_cache().get(key, [&](const fs::path& draft) {
    const auto run = [&](const Command& command) {
      const Outcome outcome = run_in_turn(command);
      if (outcome.succeeded()) return outcome.output;
      throw Error(fmt::format("error in the lab itself: the tests of {} cannot be listed\n{}",
                              task.name, output_tail(outcome.output)));
    };
    // Listing calls none of the task's functions, so they can stay undefined. Not with gold, whose
    // program does not start if a test takes the address of one.
    const fs::path lister = draft / "lister";
    const Args link = {
        built_file("c++"), "-no-pie", "-Wl,--unresolved-symbols=ignore-all", "-o", lister, tests};
    run({.arguments = joined(link, libraries), .environment = compiler_environment()});
    for (const Pass& pass : runtime_->passes) {
      write_file(draft / pass.name, run({.arguments = {lister, "--list"},
                                         .environment = {{"GPULAB_PASS", pass.suite}}}));
    }
    return fs::remove(lister);
  });
  return split_lines(read_file(folder / pass_.name));
}

}  // namespace gpulab::tool
