// gpulab notes. gpulab-book does the work.
#include <filesystem>

#include "cli/command_spec.hpp"
#include "grading/toolchain.hpp"

namespace gpulab::cli {
namespace {

int run_book(const Invocation& call) {
  std::vector<std::string> groups = {"markdown"};
  if (!call.values.contains("check")) groups.emplace_back("notes");
  grading::install_packages(groups);
  // CMake writes this file once it has found the parser.
  if (!std::filesystem::exists(grading::build_folder() / "book-configured")) {
    grading::build_targets("", {"-DGPULAB_REQUIRE_BOOK=ON"});
  }
  return delegate("gpulab-book", "the tool behind notes", call);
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
           run_book,
           "See docs/notes.md."}};
}

}  // namespace gpulab::cli
