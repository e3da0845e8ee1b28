#include "workspace.hpp"

#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace fs = std::filesystem;

Workspace::Workspace() : root_(fs::canonical(folder_.path()) / "my course") {
  fs::copy(source_root() / "autograder/tool/cli/tests/course", root_, fs::copy_options::recursive);
  fs::copy(path("solutions/90-fixture"), path("my work"));
  environment = {{"GPULAB_COURSE_DIR", root_}, {"GPULAB_COMMAND", std::nullopt},
                 {"CUDA_VISIBLE_DEVICES", ""},  // The results must not depend on a real GPU.
                 {"NO_COLOR", std::nullopt},   {"TERM", "xterm"},
                 {"SHELL", "/bin/bash"},       {"TOOL", build_folder() / "bin/gpulab"}};
}

void Workspace::write(const std::string& name, const std::string& text) const {
  write_file(path(name), text);
}

void Workspace::write_script(const std::string& name, const std::string& body) const {
  write(name, "#!/bin/bash\n" + body + "\n");
  fs::permissions(path(name), fs::perms::owner_all);
}

void Workspace::replace(const std::string& name, const std::string& old_text,
                        const std::string& text) const {
  std::string contents = read(name);
  REQUIRE_MESSAGE(contains(contents, old_text), old_text);
  write(name, contents.replace(contents.find(old_text), old_text.size(), text));
}

Outcome Workspace::run(const Args& arguments) const {
  return run_process({.arguments = arguments,
                      .folder = root_,
                      .environment = environment,
                      .limits = {.wall_seconds = 900}});
}

Outcome Workspace::tool(Args arguments) const {
  arguments.insert(arguments.begin(), build_folder() / "bin/gpulab");
  return run(arguments);
}

Outcome Workspace::shell(const std::string& line) const { return run({"bash", "-c", line}); }

Outcome Workspace::on_terminal(const std::string& line, const std::string& typed) const {
  return shell("script --quiet --return --command " + shell_quote(line) + " /dev/null <<<" +
               shell_quote(typed));
}

}  // namespace gpulab::cli
