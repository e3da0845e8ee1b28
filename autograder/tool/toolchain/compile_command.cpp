#include "toolchain/compile_command.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "toolchain/architecture.hpp"
#include "toolchain/libraries.hpp"

namespace gpulab::tool {
namespace {

/// The whole path of libNAME.so, which every compiler takes.
/// Where the compiler finds it, or else a path that does not exist.
fs::path find_library_file(const std::string& name) {
  return trim(run_process({.arguments = {built_file("c++"), "-print-file-name=lib" + name + ".so"},
                           .environment = compiler_environment()})
                  .output);
}

fs::path library_file(const std::string& name) {
  fs::path path = find_library_file(name);
  if (!fs::exists(path)) {
    throw Error("lib" + name + ".so was not found, though the lab's packages are there");
  }
  return path;
}

fs::path headers_beside(const fs::path& file, const Library& library) {
  fs::path prefix = fs::canonical(file);
  while (!fs::exists(prefix / library.headers)) {
    if (prefix == prefix.root_path()) throw Error("no headers go with " + file.string());
    prefix = prefix.parent_path();
  }
  return prefix / library.headers;
}

}  // namespace

Placeholders compile_placeholders(const Runtime& runtime, const std::string& pass,
                                  const CompileSettings& settings) {
  Placeholders known = runtime.placeholders();
  const auto of_tests = std::ranges::find(runtime.passes, pass, &Pass::name);
  const bool is_of_tests = of_tests != runtime.passes.end();
  Args link = expand(joined(is_of_tests ? of_tests->link : Args(), runtime.link), known);
  Args flags = settings.flags;

  const CompileRule* rule = runtime.rule_for(pass);
  const bool simulates = rule != nullptr && rule->uses_simcc();
  if (simulates && !settings.gpu.empty()) flags.insert(flags.end(), {"--gpu", settings.gpu});
  // A lab or a runtime that names stb may mean it for image_file.hpp, or call it too.
  Args linked = settings.linked;
  if (std::erase(linked, "stb") + std::erase(link, "-lstb") > 0) {
    linked.insert(linked.end(), {"png", "jpeg"});
    if (fs::exists(find_library_file("stb"))) linked.emplace_back("stb");
  }
  for (const std::string& name : linked) {
    link.push_back(simulates ? library_file(name).string() : "-l" + name);
  }
  for (const std::string& name : settings.libraries) {
    const Library& library = library_named(name);
    if (runtime.uses_nvcc(pass)) {
      for (const std::string& part : library.with_nvcc) link.push_back("-l" + part);
    }
    for (const std::string& part : is_of_tests ? library.for_tasks : library.for_programs) {
      link.push_back(library_file(part));
    }
    // -isystem hides their many warnings.
    if (!library.headers.empty()) {
      flags.insert(flags.end(), {"-isystem", headers_beside(link.back(), library)});
    }
  }
  std::string architecture = settings.nvcc.architecture;
  if (is_for_one_generation(architecture)) {
    // -arch=sm_90a would also compile for plain sm_90, which lacks the instructions.
    flags.push_back("-code=" + architecture);
    architecture.replace(0, 2, "compute");
  }
  known["link"] = link;
  known["flags"] = flags;
  known["nvcc"] = {settings.nvcc.program};
  known["architecture"] = {architecture};
  return known;
}

Args stopping_after(Args command, const std::string& stage, bool is_nvcc) {
  for (const char* flag : {"-ffunction-sections", "-fdata-sections"}) {
    if (is_nvcc) command.emplace_back("-Xcompiler");
    command.emplace_back(flag);
  }
  command.push_back(stage);
  return command;
}

}  // namespace gpulab::tool
