#include "bench/compiler.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/plan.hpp"
#include "toolchain/libraries.hpp"

namespace gpulab::benchmarking {
using namespace tool;
namespace {

/// What the rule's command needs of the lab's packages and of its runtime.
Component needs_of(const Lab& lab, const CompileRule& rule) {
  const Runtime& runtime = *lab.runtime;
  Component needs{.description = "the lab's runtime", .packages = lab.packages};
  const Args words = expand(rule.command, {{"link", runtime.link}});
  Placeholders built = built_files();
  built["tools"] = {};
  if (!rule.targets.empty()) {
    needs.targets = rule.targets;
  } else if (expand(words, built) != words) {
    needs.targets = {"gpulab_runtime_" + runtime.name};
  } else if (words.front() == "{cxx}" && !contains(join(words, " "), " -l")) {
    // The plain compiler needs nothing of what the runtime's tests do.
    std::erase_if(needs.packages,
                  [&](const auto& group) { return contains(runtime.packages, group); });
  }
  return needs;
}

Compiler compiler_from(const Lab& lab, const CompileRule& rule, Placeholders placeholders) {
  const bool is_nvcc = rule.uses_nvcc();
  placeholders["tests"] = {};
  const Args link = expand(rule.command, placeholders);
  placeholders["link"] = {};
  Args leave_undefined = {"-no-pie", "-Wl,--warn-unresolved-symbols"};
  if (is_nvcc) {
    leave_undefined = {"-Xcompiler", "-no-pie", "-Xlinker", "--warn-unresolved-symbols"};
  } else if (rule.uses_simcc()) {  // With gold, such a program does not start.
    leave_undefined = {"--link",           leave_undefined[0], "--link",
                       leave_undefined[1], "--link",           "-fuse-ld=bfd"};
  }
  Compiler compiler{
      .extensions = rule.extensions,
      .compile_task = stopping_after(expand(rule.command, placeholders), "-c", is_nvcc),
      .compile_main = joined(expand(rule.main, placeholders), {"-c", "-I" + lab.folder.string()}),
      .link = link,
      .leave_undefined = leave_undefined};
  const Args folders = {"{root}/autograder/harness/include",
                        "{root}/autograder/runtimes/" + lab.runtime->name + "/include"};
  for (const std::string& folder : expand(joined(folders, rule.headers), placeholders)) {
    if (!fs::exists(folder)) continue;
    compiler.header_folders.emplace_back(folder);
    compiler.compile_main.push_back("-I" + folder);
  }
  return compiler;
}

}  // namespace

Nvcc nvcc_for(const Gpu& gpu, const fs::path& nvcc) {
  return {nvcc, fmt::format("sm_{}", gpu.capability)};
}

Compiler lab_compiler(const Lab& lab, const std::string& pass, const Nvcc& nvcc, bool own_program) {
  const Runtime& runtime = *lab.runtime;
  const CompileRule* rule = runtime.rule_for(pass, ".cpp");
  if (rule == nullptr) rule = runtime.rule_for(pass);
  if (rule == nullptr) {
    throw Error(fmt::format("the runtime {} has no [[compile]] entry whose `passes` include \"{}\"",
                            runtime.name, pass));
  }
  Args libraries = lab.libraries;
  if (!own_program)
    std::erase_if(libraries, [](auto& name) { return !library_named(name).package.empty(); });
  Component needs = needs_of(lab, *rule);
  needs.packages = joined(needs.packages, library_packages(libraries, runtime.uses_nvcc(pass)));
  make_ready(needs);
  const CompileSettings settings{
      .libraries = libraries, .linked = lab.linked, .gpu = lab.gpu, .nvcc = nvcc};
  return compiler_from(lab, *rule, compile_placeholders(runtime, pass, settings));
}

Compiler host_compiler(const Lab& lab, const Args& flags) {
  const Args command =
      joined({built_file("c++"), "-std=c++20", "-I{common}", "{source}", "-o", "program"}, flags);
  return compiler_from(lab, {{".cpp"}, {}, command, command, {}}, lab.runtime->placeholders());
}

}  // namespace gpulab::benchmarking
