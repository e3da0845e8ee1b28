// The page of each of the simulator's findings: its program gets the feedback that the page shows,
// and none once it is mended as the page says. To compile only twice, the programs are joined.
#include <fmt/format.h>

#include "cli/feedback.hpp"
#include "cli/tests/workspace.hpp"
#include "grading/events.hpp"
#include "site/markdown.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::site {
namespace {
using namespace tool;

struct FindingPage {
  std::string kind;
  std::string file = source_root() / "docs/findings/programs" / (kind + ".cu");
  std::string feedback = {};
  std::string before = {}, after = {};  // The two sides of its diff.
};

FindingPage read_finding_page(const std::string& kind) {
  FindingPage page = {kind};
  const Markdown tree(read_file(source_root() / "docs/findings" / (kind + ".md")));
  for (Node node : tree.nodes()) {
    if (!is(node, CMARK_NODE_CODE_BLOCK)) continue;
    if (literal_of(cmark_node_previous(node)).starts_with("<!-- finds programs/" + kind + ".cu")) {
      page.feedback = squeezed(literal_of(node));
    }
    if (cmark_node_get_fence_info(node) != std::string("diff")) continue;
    for (const std::string& line : split_lines(literal_of(node))) {
      const std::string code = line.substr(line.empty() ? 0 : 1) + "\n";
      if (!line.starts_with('+')) page.before += code;
      if (!line.starts_with('-')) page.after += code;
    }
  }
  return page;
}

std::string with_replaced(std::string text, const std::string& old_text,
                          const std::string& new_text) {
  REQUIRE_MESSAGE((!old_text.empty() && contains(text, old_text)), old_text);
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

/// A program that runs the page's whose number it is given, or else all of them.
std::string joined_programs(const std::vector<FindingPage>& pages, bool mended) {
  std::string text = "#include <cstdlib>\n";
  std::string calls;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    INFO(pages[i].kind);
    std::string code = read_file(pages[i].file);
    if (mended) code = with_replaced(code, pages[i].before, pages[i].after);
    code = with_replaced(code, "int main()", fmt::format("void main_{}()", i));
    text += fmt::format("#line 1 \"{}\"\n{}", pages[i].file, code);
    calls += fmt::format("if (count == 1 || std::atoi(words[1]) == {0}) main_{0}();\n", i);
  }
  return text + "int main(int count, char** words) {\n" + calls + "}\n";
}

TEST_CASE("each finding's page shows real feedback, and a fix that works") {
  std::vector<FindingPage> pages;
  for (const std::string& kind : finding_kinds()) pages.push_back(read_finding_page(kind));
  const cli::Workspace workspace;
  workspace.write("wrong.cu", joined_programs(pages, false));
  // As `run` does, which would compile for each.
  const Outcome compiler = workspace.run({built_file("simcc"), "-o", "wrong", "wrong.cu"});
  REQUIRE_MESSAGE(compiler.succeeded(), compiler.output);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    INFO(pages[i].kind);
    workspace.write("events", "");
    workspace.run({"env", "GPULAB_SIM_EVENTS=events", "./wrong", std::to_string(i)});
    const RunResult result = {.program = pages[i].file,
                              .findings = parse_events(workspace.read("events")).findings,
                              .sources = {{pages[i].file, read_file(pages[i].file)}}};
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].kind == pages[i].kind);
    const std::string feedback = squeezed(cli::run_feedback(result, {}));
    CHECK(feedback.substr(0, feedback.find(" Read: ")) == pages[i].feedback);
  }

  workspace.write("mended.cu", joined_programs(pages, true));
  const Outcome mended = workspace.tool({"run", "mended.cu"});
  CHECK(mended.succeeded());
  CHECK(mended.output.substr(0, mended.output.find("Estimated for ")) ==
        "the last seat has guest 0\n42\n7\n");
}

}  // namespace
}  // namespace gpulab::site
