// Labs that are not CUDA, on the smallest runtime.
#include "toolchain/runtime.hpp"

#include "grading/checker.hpp"
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

using tool::Outcome;

struct HostCourse : Workspace {
  HostCourse() {
    std::filesystem::copy(tool::source_root() / "autograder/tool/cli/tests/host-course", path(""),
                          std::filesystem::copy_options::recursive);
  }
  Outcome check_changed(const std::string& old_text, const std::string& text) const {
    replace("solutions/92-host/scale.cpp", old_text, text);
    return tool({"check", "92", "--solution"});
  }
};

TEST_CASE("a solution passes the cases of its pass, and a skeleton is not started") {
  const HostCourse course;
  const Outcome solved = course.tool({"check", "92", "--solution"});
  CHECK(solved.code == 0);
  CHECK_HAS(solved.output, "PASS  1 test\n");
  CHECK_HAS(course.tool({"check", "92"}).output, "labs/92-host/scale.cpp, and delete");
}

TEST_CASE("faults in plain C++ are named") {
  CHECK_HAS(HostCourse().check_changed("i < n", "i <= n").output, "`out[3]` was written");
  CHECK_HAS(HostCourse().check_changed("in[i];", "in[i]").output, "scale.cpp:9:");
  CHECK_HAS(HostCourse().check_changed("out[i]", "out[i + (1L << 44)]").output, "scale.cpp:9 ");
}

TEST_CASE("a lab with no pass on a GPU says so") {
  const Outcome outcome = HostCourse().tool({"check", "92", "--device", "gpu"});
  CHECK(outcome.code == 2);
  CHECK_HAS(outcome.output, "none of its tasks runs on one");
}

TEST_CASE("each runtime of a mixed lab has its own GPU, or its own reason for having none") {
  tool::Lab lab;
  const auto add_task = [&](const std::string& name, const Args& find_gpu) {
    lab.runtime = std::make_shared<tool::Runtime>(
        tool::Runtime{.name = name, .title = name, .find_gpu = find_gpu});
    lab.tasks.emplace_back().runtime = lab.runtime;
  };
  add_task("A", {"echo", "Card"});
  CHECK(describe_passes(lab, ask_runtimes_for_gpus(lab).gpu) == "with A and the Card");

  add_task("Z", {"echo", "Card"});
  CHECK(describe_passes(lab, ask_runtimes_for_gpus(lab).gpu) == "with A, Z and the Card");
  lab.tasks.pop_back();

  add_task("B", {"sh", "-c", "echo B has no driver; exit 1"});
  add_task("C", {"echo", "Chip"});
  add_task("D", {});
  CHECK(can_use_gpu(lab));
  const tool::GpuSearch search = ask_runtimes_for_gpus(lab);
  REQUIRE(search.gpu.has_value());
  CHECK(search.gpu.value().name_in_runtime ==
        std::map<std::string, std::string>{{"A", "Card"}, {"C", "Chip"}});
  CHECK(search.gpu.value().name == "Card (A) and Chip (C)");
  CHECK(search.why_not == "B has no driver");
  CHECK(describe_passes(lab) == "with A, B, C and D");
}

TEST_CASE("a wrong runtime or file name is reported with its line") {
  const HostCourse course;
  course.replace("labs/92-host/lab.toml", "points", "file = \"scale.cu\"\npoints");
  CHECK_HAS(course.tool({"check", "92"}).output, "lab.toml:11: `file` must be scale.cpp");
  course.replace("labs/92-host/lab.toml", "\"cpp\"", "\"cppp\"");
  CHECK_HAS(course.tool({"check", "92"}).output, "lab.toml:5:");
}

TEST_CASE("placeholders expand within a word, or to several words") {
  const tool::Placeholders known = {{"a", {"x y"}}, {"many", {"1", "2"}}, {"none", {}}};
  CHECK(tool::expand({"-I{a}/{a}", "{many}", "{none}", "{other}", "{", ""}, known) ==
        Args{"-Ix y/x y", "1", "2", "{other}", "{", ""});
  CHECK(tool::expand({"-I{many}", "-I{none}"}, known) == Args{"-I1", "-I2"});
}

}  // namespace
}  // namespace gpulab::cli
