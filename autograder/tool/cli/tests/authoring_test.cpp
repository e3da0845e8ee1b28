// The prove and skeleton commands must catch a faulty lab. That the fixture as it stands is proved
// is a test of its own, as for every lab.
#include "workspace.hpp"

namespace gpulab::cli {
using tool::Outcome;
namespace {

constexpr const char* manifest = "labs/90-fixture/lab.toml";
constexpr const char* mistakes = "solutions/90-fixture/mistakes.toml";
constexpr const char* skeleton = "labs/90-fixture/twice.cu";
constexpr const char* solution = "solutions/90-fixture/twice.cu";

Outcome prove(const Workspace& workspace) {
  return workspace.tool({"prove", "90", "--only", "simulator"});
}

TEST_CASE("prove names each false claim") {
  const Workspace workspace;
  workspace.replace(manifest, "points = 40", "points = 41");
  workspace.replace(manifest, "read = \"coalescing\"", "read = \"elsewhere\"");
  workspace.write("labs/90-fixture/README.md", "- twice: 60 points\n- negate: 40 points\n");
  workspace.replace(skeleton, "TODO", "To do");
  workspace.replace("solutions/90-fixture/negate.cu", "gpulab::not_started();", "");
  workspace.replace("solutions/90-fixture/alternatives/twice.cu", "+ in[i]", "- in[i]");
  workspace.replace(mistakes, "\"invalid-launch\"", "\"race\"");
  workspace.replace(mistakes, "new = \"3 * in\"", "new = \"2.0f * in\"");
  workspace.replace(mistakes, "line = \"2 * in[i]\"", "line = \"<<<\"");
  workspace.replace(solution, "  // BEGIN SOLUTION\n  //| // TODO: compute one element.\n", "\n\n");
  workspace.replace(solution, "// END SOLUTION", "");
  const std::string all = workspace.read(mistakes);
  workspace.write(mistakes, all.substr(0, all.rfind("[[mistake]]")));

  const Outcome outcome = prove(workspace);
  CHECK(outcome.code == 1);
  for (const char* part :
       {"they add up to 101", "has no #elsewhere", "twice.cu is out of date", "mistakes.toml has 5",
        "FAIL  skeleton negate compiles and is not started", "FAIL  alternative twice",
        "it should get race, but gets invalid-launch", "wrong-result, but gets full marks",
        "should name a line with `<<<`, but names line 9", "PASS  solution twice",
        "FAIL  skeleton twice holds no answer", "README.md:2 should give `negate` 41 points"}) {
    CHECK_HAS(outcome.output, part);
  }
}

TEST_CASE("a faulty mistakes.toml is refused with its line") {
  const std::vector<Args> cases = {
      {"old = \"2 * in\"", "old = \"in[j]\"", "mistakes.toml:11: `old` must occur once"},
      {"old = \"2 * in\"", "old = \"float\"", "but occurs 4 times"},
      {"\"wrong-result\"", "\"wrong_result\"", "Did you mean `wrong-result`?"},
      {"budget = \"sectors per load\"", "", "and `budget` go together"},
      {"task = \"negate\"", "task = \"other\"", "unknown task `other`"}};
  for (const Args& each : cases) {
    const Workspace workspace;
    workspace.replace(mistakes, each[0], each[1]);
    const Outcome outcome = prove(workspace);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.output, each[2]);
  }
}

TEST_CASE("a budget on a section that is never measured is the lab's fault") {
  const Workspace workspace;
  workspace.replace(manifest, "section = \"large\"", "section = \"huge\"");
  const Outcome outcome = workspace.tool({"check", "90", "--solution"});
  CHECK(outcome.code == 2);
  CHECK_HAS(outcome.output, "error in the lab itself");
}

TEST_CASE("prove says so when there is no nvcc") {
  Workspace workspace;
  workspace.environment["CUDACXX"] = "/nowhere/nvcc";
  const Outcome outcome = workspace.tool({"prove", "90"});
  CHECK(outcome.code == 0);
  CHECK_HAS(outcome.output, "SKIP  nvcc was not found");
}

TEST_CASE("skeleton follows the solution, but keeps its hands off a student's work") {
  const Workspace workspace;
  CHECK_HAS(workspace.tool({"skeleton", "90"}).output, "up to date");
  workspace.replace(solution, "one element", "an element");
  CHECK(workspace.tool({"skeleton", "90"}).code == 0);
  CHECK_HAS(workspace.read(skeleton), "  // TODO: compute an element.\n}");

  workspace.write(skeleton, "my evening's work");
  CHECK(workspace.tool({"skeleton", "90"}).code == 2);
  CHECK(workspace.read(skeleton) == "my evening's work");
  CHECK(workspace.tool({"skeleton", "90", "--force"}).code == 0);
  CHECK_HAS(workspace.read(skeleton), "not_started");

  workspace.write(skeleton, "half done; not_started();");
  CHECK(workspace.tool({"skeleton", "90"}).code == 0);
  CHECK(workspace.read(std::string(".gpulab/replaced/2/") + skeleton) == "my evening's work");
  CHECK_HAS(workspace.read(std::string(".gpulab/replaced/3/") + skeleton), "half done");
}

TEST_CASE("test with a lab selects that lab's proofs alone") {
  // --show-only lists the tests without running them.
  const Outcome outcome = Workspace().tool({"test", "90", "--", "--show-only"});
  CHECK_HAS(outcome.output, "90-fixture.simulator");
  CHECK_HAS(outcome.output, "Total Tests: 2");
}

}  // namespace
}  // namespace gpulab::cli
