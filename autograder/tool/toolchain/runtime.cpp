#include "toolchain/runtime.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace {

fs::path runtimes_folder() { return source_root() / "autograder/runtimes"; }

Pass read_pass(const TomlTable& table) {
  table.require({"name"});
  Pass pass{.name = table.text("name"),
            .where = table.text("where"),
            .suite = table.text(table.has("suite") ? "suite" : "name"),
            .gpu = table.flag("gpu"),
            .repeatable = table.flag("repeatable"),
            .shuffled = table.flag("shuffled"),
            .link = table.texts("link"),
            .environment = table.texts("environment")};
  for (const std::string& setting : pass.environment) {
    if (!contains(setting, "=")) table.reject("environment", "write each as NAME=VALUE");
  }
  return pass;
}

CompileRule read_rule(const TomlTable& table) {
  for (const char* key : {"extensions", "command"}) {
    if (table.texts(key).empty()) table.reject(key, "a rule needs `extensions` and a `command`");
  }
  CompileRule rule{table.texts("extensions"), table.texts("passes"),
                   table.texts("command"),    table.texts(table.has("main") ? "main" : "command"),
                   table.texts("headers"),    table.texts("targets")};
  if (rule.command.front() == "{simcc}") rule.compiler = CompileRule::Compiler::simcc;
  if (rule.command.front() == "{nvcc}") rule.compiler = CompileRule::Compiler::nvcc;
  return rule;
}

TomlTable load_manifest(const std::string& name) {
  return TomlTable::load(runtimes_folder() / name / "runtime.toml",
                         {"title", "where", "packages", "counters", "findings", "failures",
                          "libraries", "attachments", "link", "implicit_link", "read_files",
                          "link_all_tasks", "find_gpu", "compile", "pass", "sandbox", "runs_as"});
}

Runtime read_runtime(const std::string& name) {
  const TomlTable top = load_manifest(name);
  top.require({"title", "link", "compile"});
  // One runtime may compile in its own way, and leave all that follows to another.
  const std::string other = top.text("runs_as");
  const TomlTable running = other.empty() ? top : load_manifest(other);
  running.require({"pass"});
  const auto unless_off = [&](const char* key) { return !running.has(key) || running.flag(key); };
  Runtime runtime{.name = name,
                  .title = top.text("title"),
                  .where = top.text("where"),
                  .packages = top.texts("packages"),
                  .counters = joined(counter_names(), running.texts("counters")),
                  .findings = joined(finding_kinds(), running.texts("findings")),
                  .failures = joined(joined(failure_kinds(), running.texts("findings")),
                                     running.texts("failures")),
                  .libraries = running.texts("libraries"),
                  .attachments = running.texts("attachments"),
                  .link = top.texts("link"),
                  .implicit_link = top.texts("implicit_link"),
                  .find_gpu = running.texts("find_gpu"),
                  .read_files = unless_off("read_files"),
                  .link_all_tasks = unless_off("link_all_tasks")};
  for (const TomlTable& rule :
       top.tables("compile", {"extensions", "passes", "command", "main", "headers", "targets"})) {
    runtime.compile.push_back(read_rule(rule));
  }
  for (const TomlTable& table : running.tables(
           "pass",
           {"name", "where", "suite", "gpu", "repeatable", "shuffled", "link", "environment"})) {
    const Pass& pass = runtime.passes.emplace_back(read_pass(table));
    if (pass.gpu && runtime.find_gpu.empty() && !runtime.uses_nvcc(pass.name)) {
      table.reject("gpu", "a pass on a GPU needs the runtime's `find_gpu`");
    }
  }
  if (runtime.extensions().empty()) top.reject("compile", "a runtime needs an extension");
  if (const auto sandbox = running.table("sandbox", {"show", "copy", "allow", "processes"})) {
    runtime.sandbox_copies = sandbox->texts("copy");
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

const CompileRule* Runtime::rule_for(const std::string& pass, const std::string& extension) const {
  const bool is_of_tests = std::ranges::find(passes, pass, &Pass::name) != passes.end();
  for (const CompileRule& rule : compile) {
    const bool serves = rule.passes.empty() ? is_of_tests : contains(rule.passes, pass);
    if (serves && (extension.empty() || contains(rule.extensions, extension))) return &rule;
  }
  return nullptr;
}

bool Runtime::uses_nvcc(const std::string& pass) const {
  const CompileRule* rule = rule_for(pass);
  return rule != nullptr && rule->uses_nvcc();
}

const Pass* Runtime::nvcc_pass() const {
  for (const Pass& pass : passes) {
    if (uses_nvcc(pass.name)) return &pass;
  }
  return nullptr;
}

Placeholders Runtime::placeholders() const {
  Placeholders known = built_files();
  known["cxx"] = known.at("c++");
  std::istringstream arithmetic(join(known.at("arithmetic")));
  for (std::string flag; arithmetic >> flag;) known["cxx"].push_back(flag);
  known["common"] = common_folders();
  known["root"] = {source_root()};
  known["build"] = {build_folder()};
  known["tools"] = {tools()};
  known["cache"] = {tools_cache()};
  return known;
}

Args runtime_names() {
  Args names;
  for (const fs::directory_entry& entry : fs::directory_iterator(runtimes_folder())) {
    if (fs::exists(entry.path() / "runtime.toml")) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::shared_ptr<const Runtime> load_runtime(const std::string& name) {
  return std::make_shared<const Runtime>(read_runtime(name));
}

std::shared_ptr<const Runtime> default_runtime() {
  static const std::shared_ptr<const Runtime> cuda = load_runtime("cuda");
  return cuda;
}

Args expand(const Args& words, const Placeholders& placeholders) {
  Args expanded;
  for (const std::string& word : words) {
    Args starts = {""};
    std::size_t done = 0;
    for (std::size_t open = word.find('{'); open != word.npos; open = word.find('{', open + 1)) {
      const std::size_t close = word.find('}', open);
      const auto found = placeholders.find(word.substr(open + 1, close - open - 1));
      if (close == word.npos || found == placeholders.end()) continue;
      const bool repeats = close + 1 == word.size() && (open == 0 || word.starts_with("-I{"));
      const Args values = repeats ? found->second : Args{join(found->second, " ")};
      for (std::string& start : std::exchange(starts, {})) {
        start += word.substr(done, open - done);
        for (const std::string& value : values) starts.push_back(start + value);
      }
      done = close + 1;
    }
    for (const std::string& start : starts) expanded.push_back(start + word.substr(done));
  }
  return expanded;
}

}  // namespace gpulab::tool
