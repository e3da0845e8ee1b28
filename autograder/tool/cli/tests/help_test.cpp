// --help and --version.
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

/// What follows `start` on each line of a help text that has it there.
Args after(const std::string& start, const std::string& help) {
  Args found;
  for (const std::string& line : tool::split_lines(help)) {
    if (line.starts_with(start)) found.push_back(line.substr(start.size()));
  }
  return found;
}

Args commands_in(const std::string& help) {
  Args names;
  for (const std::string& line : after("  ", help)) {
    if (!line.empty() && line[0] >= 'a' && line[0] <= 'z') {
      names.push_back(line.substr(0, line.find(' ')));
    }
  }
  return names;
}

TEST_CASE("the tool and each of its commands show examples, and all of them parse") {
  Workspace workspace;
  workspace.environment["GPULAB_PARSE_ONLY"] = "1";
  Args commands = commands_in(workspace.tool({"--help"}).output);
  REQUIRE(tool::contains(commands, "check"));
  REQUIRE(tool::contains(commands, "skeleton"));
  commands.emplace_back();
  for (const std::string& command : commands) {
    const tool::Outcome help = workspace.shell("\"$TOOL\" " + command + " --help");
    CHECK(help.code == 0);
    const Args examples = after("  ./gpulab ", help.output);
    CHECK_MESSAGE(!examples.empty(), "cli/examples.cpp has nothing for ", command);
    for (const std::string& example : examples) {
      CHECK(example.starts_with(command));
      const tool::Outcome parsed = workspace.shell("\"$TOOL\" " + example);
      CHECK_MESSAGE(parsed.code == 0, example, ": ", parsed.output);
    }
  }
  for (const char* wrong :
       {"check 01 --nonsense", "grade 01", "list 01 02", "list -- 1", "grade 01 in --out ''",
        "notes --check --out site", "pack 01 --author ,", "study --max-side 0"}) {
    CHECK_MESSAGE(workspace.shell(std::string("\"$TOOL\" ") + wrong).code == 2, wrong);
  }
}

TEST_CASE("the launcher tells the tool's version without building anything") {
  Workspace workspace;
  workspace.environment["GPULAB_BUILD_DIR"] = workspace.path("build");
  const tool::Outcome told = workspace.run({tool::source_root() / "gpulab", "--version"});
  CHECK(told.code == 0);
  CHECK(told.output.starts_with("gpulab "));
  CHECK(told.output == workspace.tool({"--version"}).output);
  CHECK_FALSE(std::filesystem::exists(workspace.path("build")));
}

}  // namespace
}  // namespace gpulab::cli
