#include "bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "grading/object_file.hpp"
#include "grading/pasted_text.hpp"
#include "toolchain/architecture.hpp"
#include "toolchain/libraries.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {
using namespace tool;
namespace {

/// What absent tasks leave undefined has a parameter list, or stands in the lab's headers. Any
/// other name, such as cublasSgemm_v2, means that a library is missing.
Args missing_library_functions(const Lab& lab, const std::string& linker_output) {
  const std::string mark = "undefined reference to `";
  Args lines;
  for (const std::string& line : split_lines(linker_output)) {
    const std::size_t start = line.find(mark);
    if (start == line.npos || line.find('(', start) != line.npos) continue;
    std::string name = line.substr(start + mark.size());
    name.erase(std::min(name.find_first_of("'["), name.size()));
    name.erase(0, name.rfind(':') + 1);
    bool is_declared = false;
    for (const fs::path& header : files_in(lab.folder, header_extensions)) {
      const std::string text = read_file(header);
      is_declared |= contains(text, name + ";") || contains(text, name + "[");
    }
    if (!is_declared) lines.push_back(line.substr(start));
  }
  return lines;
}

/// Of a command, and of the tools and libraries that it names.
Key key_of(const Args& command) {
  Key key;
  for (const fs::path word : command) {
    key.add(word.string());
    if (word.is_absolute() && fs::is_regular_file(word)) key.add_stamp(word);
  }
  return key;
}

void add_headers(Key& key, const fs::path& folder) {
  const std::set<fs::path> files(fs::recursive_directory_iterator(folder), {});
  for (const fs::path& file : files) {
    if (!contains(header_extensions, file.extension()) || !fs::is_regular_file(file)) continue;
    key.add(file.string()).add(read_file(file));
  }
}

/// By contents and not by dates, which change when the course is copied to a GPU machine.
Key key_of(const Plan& plan, const Args& command, const std::string& text) {
  Key key = key_of(command).add(text);
  add_headers(key, plan.lab.folder);
  for (const std::string& folder : common_folders()) add_headers(key, folder);
  for (const fs::path& folder : plan.compiler.header_folders) add_headers(key, folder);
  for (const std::string& name : plan.lab.files) key.add(read_file(plan.lab.folder / name));
  return key;
}

/// Tasks may call each other here, so all else that a task exports is kept.
void drop_main(const fs::path& file) {
  const std::string bytes = read_file(file);
  if (!ObjectFile::is_object(bytes)) return;
  const ObjectFile object(bytes, [](const ObjectFile::Symbol& each) { return !each.is_inline; });
  write_file(file, object.without_unreachable());
}

/// A baseline may come from a library of NVIDIA's that the lab does not list, since no task uses
/// it.
Args libraries_called_by(const fs::path& file) {
  const std::string bytes = read_file(file);
  if (!ObjectFile::is_object(bytes)) return {};
  const ObjectFile object(bytes, [](const ObjectFile::Symbol&) { return false; });
  std::set<std::string> undefined;
  for (const ObjectFile::Symbol& symbol : object.symbols()) {
    if (symbol.address.section == 0) undefined.insert(symbol.name);
  }
  return options_to_link(undefined);
}

/// Runs a command in a folder that `fill` has filled, unless its result is in the cache.
Built make(const Plan& plan, const Args& arguments, const Key& key,
           const ExecutionContext& execution, const std::function<void(const fs::path&)>& fill,
           bool is_task = false) {
  Built built;
  const fs::path entry = execution.cache.get(key, [&](const fs::path& folder) {
    fill(folder);
    Command command{.arguments = arguments,
                    .folder = folder,
                    .environment = compiler_environment(),
                    .limits = compiler_limits(),
                    .outputs = {"program"},
                    .allowances = plan.lab.runtime->allowances};
    Outcome outcome = execution.run(command);
    if (const auto option = option_for_void_main(outcome); option && is_task) {
      command.arguments.push_back(*option);
      outcome = execution.run(command);
    }
    if (!outcome.succeeded()) {
      require_sound_compiler(outcome, fs::path(arguments.front()) == built_file("simcc"));
      built.failure = compile_failure(outcome);
      return false;
    }
    if (is_task) drop_main(folder / "program");
    const Args missing = missing_library_functions(plan.lab, outcome.output);
    if (!missing.empty()) built.failure = {"compile-error", "does not link", missing};
    return missing.empty();
  });
  if (!entry.empty()) built.file = entry / "program";
  return built;
}

Built compile_main(const Plan& plan, const Cache& cache, const Progress& progress) {
  const Args command = expand(plan.compiler.compile_main, {{"source", {plan.source}}});
  Key key = key_of(plan, plan.compiler.compile_main, read_file(plan.source));
  add_headers(key, plan.source.parent_path());
  return make(plan, command, key, {.cache = cache},
              [&](const fs::path&) { progress(display_path(plan.source)); });
}

/// As in `check`, a copy is compiled, so the headers are the lab's own wherever the work is.
Built compile_task(const Plan& plan, const std::string& task, const ExecutionContext& execution,
                   const Progress& progress) {
  const fs::path source = plan.file_of(task);
  const std::string shown = printable(display_path(source));
  if (!fs::is_regular_file(source)) return {{}, {"missing-file", "there is no file " + shown}};
  const std::optional<std::string> text = decode_text(read_file(source));
  if (!text) return {{}, {"compile-error", shown + " is not a text file"}};
  if (!plan.is_compiled(task)) return {source};

  const std::string name = source.filename();
  const Source plain = {name, with_plain_spaces({name, *text})};
  const Args command = expand(plan.compiler.compile_task, {{"source", {name}}});
  Built built = make(
      plan, command, key_of(plan, command, *text), execution,
      [&](const fs::path& folder) {
        progress(shown);
        for (const fs::path& file : plan.lab.companions())
          write_file(folder / file.filename(), read_file(file));
        write_file(folder / name, plain.text);
      },
      true);
  name_pasted_character(plain, built.failure);
  for (const Location& place : built.failure.locations) {
    if (!place.note.empty())
      built.failure.details.push_back(fmt::format("{}:{}: {}", place.file, place.line, place.note));
  }
  for (std::string& line : built.failure.details) {
    if (line.starts_with(name)) line.replace(0, name.size(), shown);
  }
  return built;
}

}  // namespace

std::string Built::diagnostics() const {
  Args lines = failure.details;
  if (lines.empty()) lines.push_back(failure.message);
  if (!failure.advice.empty()) lines.push_back(failure.advice);
  return join(lines, "\n");
}

bool Plan::is_compiled(const std::string& task) const {
  return contains(compiler.extensions, lab.task(task).extension);
}

Nvcc fit_to_gpu(Plan& plan, const Gpu& gpu, const fs::path& nvcc) {
  Nvcc chosen = nvcc_for(gpu, nvcc);
  std::erase_if(plan.tasks, [&](const std::string& task) {
    const std::string& architecture = plan.lab.task(task).architecture;
    const std::string why_not = why_gpu_cannot_run(gpu, architecture);
    if (!why_not.empty()) {
      plan.notes.push_back(fmt::format("{} is left out: {}.", task, why_not));
    } else if (is_for_one_generation(architecture)) {
      chosen.architecture = architecture;
    }
    return !why_not.empty();
  });
  if (plan.tasks.empty() && !plan.notes.empty()) throw Error(plan.notes.front());
  return chosen;
}

void compile(const std::vector<Plan*>& plans, const Cache& own_cache,
             const ExecutionContext& execution, int jobs, const Progress& progress) {
  std::mutex mutex;
  const Progress report = [&](const std::string& file) {
    const std::lock_guard lock(mutex);
    progress(file);
  };
  // The main programs go first: they hold the vendors' templates, and take longest.
  std::vector<std::function<void()>> queue;
  for (Plan* plan : plans) {
    queue.emplace_back([&, plan] { plan->main = compile_main(*plan, own_cache, report); });
  }
  for (Plan* plan : plans) {
    const bool needs_all = plan->lab.runtime->link_all_tasks;
    for (const std::string& task : needs_all ? plan->lab.task_names() : plan->tasks) {
      queue.emplace_back([&, plan, task, object = &plan->objects[task]] {
        *object = compile_task(*plan, task, execution, report);
      });
    }
  }
  parallel_for(
      queue.size(), [&](std::size_t i) { queue[i](); }, jobs);
}

Built link(const Plan& plan, const Args& tasks, const Args& more,
           const ExecutionContext& execution) {
  // The tasks go first, since the linker keeps the first copy of an inline function.
  Args names;
  std::vector<fs::path> objects;
  for (const std::string& task : tasks) {
    if (!plan.is_compiled(task)) continue;
    names.push_back(task + ".o");
    objects.push_back(plan.objects.at(task).file);
  }
  names.push_back(plan.source.filename().string() + ".o");
  objects.push_back(plan.main.file);

  const Args command = joined(expand(plan.compiler.link, {{"source", names}}),
                              joined(libraries_called_by(plan.main.file), more));
  Key key = key_of(command);
  for (const fs::path& object : objects) key.add(object.string());
  return make(plan, command, key, execution, [&](const fs::path& folder) {
    for (std::size_t i = 0; i < names.size(); ++i) fs::copy_file(objects[i], folder / names[i]);
  });
}

}  // namespace gpulab::benchmarking
