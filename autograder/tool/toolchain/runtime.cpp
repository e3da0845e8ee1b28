#include "toolchain/runtime.hpp"

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace fs = std::filesystem;
namespace {

fs::path runtimes_folder() { return source_root() / "autograder/runtimes"; }

Args joined(Args first, const Args& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Its commands are in program_builder.cpp, since they depend on the toolkit that is found.
Runtime cuda_runtime() {
  return {.name = "cuda",
          .title = "CUDA",
          .counters = counter_names(),
          .findings = finding_kinds(),
          .failures = failure_kinds(),
          .libraries = library_names(),
          .compile = {{{".cu"}, {}, {}}},
          .passes = {{.name = "sim", .where = "on the simulator", .repeatable = true},
                     {.name = "gpu", .gpu = true}}};
}

Pass read_pass(const TomlTable& table) {
  table.require({"name"});
  Pass pass{table.text("name"), table.text("where"), table.flag("gpu"), table.flag("repeatable"),
            table.texts("environment")};
  for (const std::string& setting : pass.environment) {
    if (!contains(setting, "=")) table.reject("environment", "write each as NAME=VALUE");
  }
  return pass;
}

TomlTable load_manifest(const std::string& name) {
  return TomlTable::load(
      runtimes_folder() / name / "runtime.toml",
      {"title", "packages", "counters", "findings", "failures", "libraries", "attachments", "link",
       "find_gpu", "compile", "pass", "sandbox", "runs_as"});
}

Runtime read_runtime(const std::string& name) {
  const TomlTable top = load_manifest(name);
  top.require({"title", "link", "compile"});
  // One runtime may compile in its own way, and leave all that follows to another.
  const std::string other = top.text("runs_as");
  const TomlTable running = other.empty() ? top : load_manifest(other);
  running.require({"pass"});
  Runtime runtime{.name = name,
                  .title = top.text("title"),
                  .packages = top.texts("packages"),
                  .counters = joined(counter_names(), running.texts("counters")),
                  .findings = joined(finding_kinds(), running.texts("findings")),
                  .failures = joined(joined(failure_kinds(), running.texts("findings")),
                                     running.texts("failures")),
                  .libraries = running.texts("libraries"),
                  .attachments = running.texts("attachments"),
                  .link = top.texts("link"),
                  .find_gpu = running.texts("find_gpu")};
  for (const TomlTable& rule : top.tables("compile", {"extensions", "passes", "command"})) {
    rule.require({"extensions", "command"});
    runtime.compile.push_back(
        {rule.texts("extensions"), rule.texts("passes"), rule.texts("command")});
  }
  for (const TomlTable& pass :
       running.tables("pass", {"name", "where", "gpu", "repeatable", "environment"})) {
    runtime.passes.push_back(read_pass(pass));
    if (runtime.passes.back().gpu && runtime.find_gpu.empty()) {
      pass.reject("gpu", "a pass on a GPU needs the runtime's `find_gpu`");
    }
  }
  if (runtime.extensions().empty()) top.reject("compile", "a runtime needs an extension");
  if (const auto sandbox = running.table("sandbox", {"show", "allow", "processes"})) {
    runtime.allowances = {sandbox->texts("show"), sandbox->texts("allow"),
                          static_cast<int>(sandbox->integer("processes", 1, 4096).value_or(0))};
  }
  return runtime;
}

}  // namespace

Args Runtime::extensions() const {
  Args all;
  for (const CompileRule& rule : compile) {
    for (const std::string& extension : rule.extensions) {
      if (!contains(all, extension)) all.push_back(extension);
    }
  }
  return all;
}

fs::path Runtime::tools() const { return build_folder() / "runtimes" / name; }

Args Runtime::compile_command(const fs::path& file, const std::string& pass) const {
  const bool is_of_tests = std::any_of(passes.begin(), passes.end(),
                                       [&](const Pass& each) { return each.name == pass; });
  for (const CompileRule& rule : compile) {
    const bool serves = rule.passes.empty() ? is_of_tests : contains(rule.passes, pass);
    if (serves && contains(rule.extensions, file.extension())) return rule.command;
  }
  return {};
}

Placeholders Runtime::placeholders(const Args& lab_libraries) const {
  Args compiler = {built_file("c++")};
  std::istringstream arithmetic(built_file("arithmetic"));
  for (std::string flag; arithmetic >> flag;) compiler.push_back(flag);
  Placeholders known = {{"cxx", compiler},
                        {"common", {source_root() / "common/include"}},
                        {"tools", {tools()}},
                        {"cache", {tools_cache()}}};
  Args libraries = expand(link, known);
  for (const std::string& library : lab_libraries) libraries.push_back("-l" + library);
  known["link"] = libraries;
  return known;
}

Args runtime_names() {
  Args names = {"cuda"};
  for (const fs::directory_entry& entry : fs::directory_iterator(runtimes_folder())) {
    if (fs::exists(entry.path() / "runtime.toml")) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::shared_ptr<const Runtime> load_runtime(const std::string& name) {
  return std::make_shared<const Runtime>(name == "cuda" ? cuda_runtime() : read_runtime(name));
}

Args stopping_after(Args command, const std::string& stage) {
  const bool is_nvcc = contains(command, "--expt-extended-lambda");
  for (const char* flag : {"-ffunction-sections", "-fdata-sections"}) {
    if (is_nvcc) command.emplace_back("-Xcompiler");
    command.emplace_back(flag);
  }
  if (!contains(command, stage)) command.push_back(stage);
  return command;
}

Args expand(const Args& words, const Placeholders& placeholders) {
  Args expanded;
  for (const std::string& word : words) {
    std::string text;
    std::size_t done = 0;
    for (std::size_t open = word.find('{'); open != word.npos; open = word.find('{', open + 1)) {
      const std::size_t close = word.find('}', open);
      const auto found = placeholders.find(word.substr(open + 1, close - open - 1));
      if (close == word.npos || found == placeholders.end()) continue;
      if (close - open + 1 == word.size()) {
        expanded = joined(expanded, found->second);
        done = word.npos;
        break;
      }
      text += word.substr(done, open - done) + join(found->second, " ");
      done = close + 1;
    }
    if (done != word.npos) expanded.push_back(text + word.substr(done));
  }
  return expanded;
}

}  // namespace gpulab::tool
