#include "authoring/proof.hpp"
#include "cli/tests/workspace.hpp"
#include "grading/course.hpp"

namespace gpulab::handout {
namespace {

TEST_CASE("new-lab names the first task as asked") {
  const cli::Workspace workspace;
  REQUIRE(workspace.tool({"new-lab", "40-reverse-bits", "--task", "flip_all"}).code == 0);
  const tool::Course course{workspace.path("")};
  const tool::Lab lab = course.find_lab("40-reverse-bits");
  CHECK(lab.task_names() == cli::Args{"flip_all"});
  for (const tool::Claim& claim : tool::prove_files(course, lab)) {
    CHECK_MESSAGE(!claim.problem, claim.text);
  }
  CHECK_HAS(workspace.read("labs/40-reverse-bits/contracts.hpp"), "void flip_all(");
  CHECK_HAS(workspace.read("labs/40-reverse-bits/tests/flip_all.cpp"), "flip_all(in.data()");
  CHECK(workspace.shell("find labs solutions -name 'reverse.*'").output == "");
}

TEST_CASE("new-lab refuses a name that would not compile, and writes nothing") {
  const cli::Workspace workspace;
  for (const char* name : {"my-task", "2d", "sum.cu", "../x", "double", "check", "blockIdx",
                           "inline", "sizeof", "float4", "size_t"}) {
    const tool::Outcome outcome = workspace.tool({"new-lab", "40-x", "--task", name});
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.output, "cannot name a task");
  }
  CHECK_HAS(workspace.tool({"new-lab", "40-x", "--task", "a", "--from", "90"}).output,
            "--task cannot be used with --from");
  CHECK_FALSE(fs::exists(workspace.path("labs/40-x")));
}

}  // namespace
}  // namespace gpulab::handout
