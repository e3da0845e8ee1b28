// gpulab notes. gpulab-site does the work.
#include "cli/command_spec.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
namespace {

int run_site_tool(const Invocation& call) {
  std::vector<std::string> groups = {"markdown"};
  if (!call.values.contains("check")) groups.emplace_back("notes");
  tool::make_ready({.packages = groups});
  return delegate("gpulab-site", "the tool behind notes", call);
}

}  // namespace

std::vector<CommandSpec> notes_commands() {
  return {{"notes",
           students,
           "Build the lectures, labs and manuals into a site that works offline",
           {{"--out", "DIR", "A new or empty folder, or an earlier site. By default, build/notes"},
            {.name = "--labs",
             .type = "LIST",
             .help = "Such as 01-05,08 or all,40. Labs that you wrote are left out unless named",
             .repeated = true},
            {"--check", "", "Only look for broken links, pictures and quotations of code"}},
           run_site_tool,
           "See docs/notes.md."}};
}

}  // namespace gpulab::cli
