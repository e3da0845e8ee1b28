// The check, list, hint and doctor commands, as a student meets them.
#include "base/cache.hpp"
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
using tool::Outcome;
namespace fs = std::filesystem;
namespace {

/// A comment that no earlier run of the tests has put in the cache.
std::string fresh_comment(const Workspace& workspace) {
  return "// " + workspace.path("").string() + "\n";
}

TEST_CASE("the solution earns full marks, with the documented JSON keys and a report") {
  const Workspace workspace;
  const Outcome outcome = workspace.tool({"check", "fixture", "--solution", "--seed", "5", "--json",
                                          "new folder/out.json", "--report", "out.html"});
  REQUIRE_MESSAGE(outcome.code == 0, outcome.output);
  CHECK_HAS(outcome.output, "100 / 100\n");
  CHECK_HAS(outcome.output, "PASS  sectors per load: 4 (at most 4.5)\n");
  const Json result = Json::parse(workspace.read("new folder/out.json"));
  CHECK(result["format"] == 1);
  CHECK(result["lab"] == "90-fixture");
  CHECK(result["lab_version"] == 3);
  CHECK(result["device"] == "sim");
  CHECK(result["seed"] == 5);
  CHECK(result["score"] == 100);
  CHECK(result["max_score"] == 100);
  const Json& task = result["tasks"][0];
  CHECK(task["name"] == "twice");
  CHECK(task["score"] == 60);
  CHECK(task["max_score"] == 60);
  CHECK(task["tests"].size() == 3);
  CHECK(task["findings"] == Json::array());
  CHECK_HAS(workspace.read("out.html"), "twice_kernel");
}

TEST_CASE("JUnit XML has a case for each test and budget, and a student's text stays text") {
  const Workspace workspace;
  const auto junit = [&](const Args& more) {
    workspace.tool(tool::joined({"check", "90", "--junit", "out.xml"}, more));
    return workspace.read("out.xml");
  };
  CHECK_HAS(junit({}), R"(name="90-fixture.negate" tests="3" failures="1" errors="0" skipped="2")");
  CHECK_HAS(junit({"--solution"}), R"(name="budget: sectors per load"></testcase>)");
  CHECK_LACKS(workspace.read("out.xml"), "<failure");
  workspace.replace("my work/negate.cu", "-in[i];", "-in[i]");
  workspace.replace("my work/twice.cu", "if (n == 0) return;",
                    R"(printf("</failure>&\x1b\xff\uFFFF\n");)");
  const std::string xml = junit({"--from", "my work"});
  CHECK_HAS(xml, R"(name="can be tested"><failure type="compile-error")");
  CHECK_HAS(xml, R"(name="doubles no values"><failure type="invalid-launch")");
  CHECK_HAS(xml, "&lt;/failure&gt;&amp;");
  for (const char* forbidden : {"\x1b", "\xff", "\uFFFF"}) CHECK_LACKS(xml, forbidden);
}

TEST_CASE("a skeleton is not started, and checking it changes no file of the course") {
  const Workspace workspace;
  const std::string before = tool::Key().add_stamp(workspace.path("")).text();
  const Outcome outcome = workspace.tool({"check", "90"});
  CHECK(outcome.code == 1);
  CHECK_HAS(outcome.output, "TODO  not started: Double each value\n");
  CHECK_HAS(outcome.output, "labs/90-fixture/twice.cu, and delete not_started() on line 10\n");
  CHECK_HAS(outcome.output, " 0 / 100\n");
  CHECK(tool::Key().add_stamp(workspace.path("")).text() == before);
}

TEST_CASE("a lab is named by number, name or folder, and a task by name or file") {
  const Workspace workspace;
  for (const char* lab : {"090", "90-fixture", "labs/90-fixture/"}) {
    const Outcome outcome = workspace.tool({"check", lab, "--solution", "--task", "negate.cu"});
    CHECK_HAS(outcome.output, "40 / 40");
    CHECK_LACKS(outcome.output, "twice");
  }
  CHECK(workspace.shell(R"(cd labs/90* && "$TOOL" check . --from "../../my work")").code == 0);
  CHECK(workspace.shell(R"(cd labs/90*/tests && "$TOOL" check --from "../../../my work")").code ==
        0);
}

TEST_CASE("tasks can follow the lab, or stand alone in its folder") {
  const Workspace workspace;
  for (const char* line :
       {R"("$TOOL" check 90 negate)", R"("$TOOL" check 90 negate.cu)",
        R"("$TOOL" check labs/90-fixture/negate.cu)", R"(cd labs/90* && "$TOOL" check negate)",
        R"(cd labs/90* && "$TOOL" check ./negate.cu)"}) {
    const std::string output = workspace.shell(line).output;
    CHECK_HAS(output, "0 / 40");
    CHECK_LACKS(output, "twice");
  }
  CHECK_HAS(workspace.tool({"check", "90", "negate", "twice"}).output, "0 / 100");
  CHECK_HAS(workspace.shell(R"(cd labs/90* && "$TOOL" check negate twice)").output, "0 / 100");
  CHECK_HAS(workspace.shell(R"(cd labs/90* && "$TOOL" check twise)").output, "mean `twice`?");

  const Outcome both =
      workspace.shell(R"(cp -r labs/90* labs/91-twice && cd labs/90* && "$TOOL" check twice)");
  CHECK(both.code == 2);
  CHECK_HAS(both.output, "Write `91-twice` or `90 twice`.");
}

TEST_CASE("wrong usage exits 2 with the cause") {
  const Workspace workspace;
  const std::vector<std::pair<Args, std::string>> cases = {
      {{"chekc"}, "Choose from: check, run"},
      {{"check"}, "LAB is required"},
      {{"check", "77"}, "there is no lab `77`. Choose from: 90-fixture."},
      {{"check", "lab90"}, "Did you mean `90-fixture`?"},
      {{"check", "fix"}, "Did you mean `90-fixture`?"},
      {{"check", "90", "twise"}, "Did you mean `twice`?"},
      {{"check", "90", "my work/twice.cu"}, "add --from DIR"},
      {{"check", "90", "--gdb", "--watch"}, "--gdb cannot be used with"},
      {{"help", "chek"}, "Did you mean `check`?"},
      {{"check", "90", "--task", "twise"}, "Did you mean `twice`?"},
      {{"check", "90", "--from", "nowhere"}, "--from nowhere: there is no such folder"},
      {{"check", "90", "--solution", "--from", "."}, "excludes"},
      {{"check", "90", "--seed", "1e3"}, "--seed takes a whole number from 0 to 4294967295"},
      {{"check", "90", "--seed", "4294967296"}, "--seed takes a whole number"},
      {{"check", "90", "--device", "cpu"}, "--device takes sim or gpu"},
      {{"check", "90", "--json", "my work"}, "it is a folder"},
      {{"check", "90", "--json", "my work/twice.cu"}, "a source file's name"},
      {{"check", "90", "--report", "my work/twice.cu/a.html"}, "is not a folder"},
      {{"run", "absent.cu"}, "cannot read absent.cu: No such file or directory"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = workspace.tool(arguments);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.output, message);
  }
}

TEST_CASE("colour is for terminals only, and NO_COLOR turns it off") {
  Workspace workspace;
  const std::string command = R"("$TOOL" check 90 --solution)";
  CHECK_LACKS(workspace.shell(command).output, "\x1b[");
  CHECK_HAS(workspace.on_terminal(command).output, "\x1b[32mPASS");
  workspace.environment["NO_COLOR"] = "1";
  const std::string plain = workspace.on_terminal(command).output;
  CHECK_HAS(plain, "PASS");
  CHECK_LACKS(plain, "\x1b[");
}

/// Makes `negate` print the time and then go on to `rest`, so that each run has a report of its
/// own.
void print_the_time(const Workspace& workspace, const std::string& rest) {
  workspace.replace("my work/negate.cu", "if (n == 0) return;",
                    "timespec now; clock_gettime(CLOCK_REALTIME, &now);"
                    R"(fprintf(stderr, "at %ld %ld\n", now.tv_sec, now.tv_nsec);)" +
                        rest);
}

std::string time_printed(const Workspace& workspace, const std::string& seed = "1") {
  const std::string report =
      workspace.tool({"check", "90", "--from", "my work", "--task", "negate", "--seed", seed})
          .output;
  const std::size_t start = report.find("| at ");
  REQUIRE_MESSAGE(start != report.npos, report);
  return report.substr(start, report.find('\n', start) - start);
}

TEST_CASE("results are cached until the source, a header or the seed changes") {
  const Workspace workspace;
  print_the_time(workspace, "return;");
  const std::string first = time_printed(workspace);
  CHECK(time_printed(workspace) == first);
  CHECK(time_printed(workspace, "2") != first);
  workspace.replace("my work/negate.cu", "-in[i]", "0 - in[i]");
  const std::string edited = time_printed(workspace);
  CHECK(edited != first);
  workspace.replace("labs/90-fixture/fixture.hpp", "likewise", "too");
  CHECK(time_printed(workspace) != edited);
}

TEST_CASE("a timeout is never cached") {
  const Workspace workspace;
  print_the_time(workspace, "for (volatile bool on = true; on;) {}");
  const std::string first = time_printed(workspace);
  CHECK(time_printed(workspace) != first);
}

TEST_CASE("two commands at once agree") {
  const Workspace workspace;
  workspace.write("my work/twice.cu",
                  fresh_comment(workspace) + workspace.read("my work/twice.cu"));
  const Outcome outcome = workspace.shell(R"(
    "$TOOL" check 90 --from "my work" --seed 1 --json a.json &
    "$TOOL" check 90 --from "my work" --seed 1 --json b.json && wait $!)");
  REQUIRE_MESSAGE(outcome.code == 0, outcome.output);
  CHECK(workspace.read("a.json") == workspace.read("b.json"));
}

TEST_CASE("--watch checks again when a file is saved") {
  const Workspace workspace;
  const Outcome outcome = workspace.shell(R"(
    : >log
    "$TOOL" check 90 --watch >>log 2>&1 &
    rounds() { while kill -0 $! && (($(grep -c Watching log) < $1)); do sleep 0.1; done; }
    rounds 1
    cp "my work/negate.cu" labs/90-fixture/
    rounds 2
    kill $!
    cat log)");
  CHECK_HAS(outcome.output, " 0 / 100\n");
  CHECK_HAS(outcome.output, " 40 / 100\n");
}

TEST_CASE("list and hint follow the student's progress") {
  const Workspace workspace;
  fs::remove_all(tool::build_folder() / "progress/90-fixture");
  CHECK_HAS(workspace.tool({"list"}).output, "not started\n");
  const std::string first = workspace.tool({"hint", "90"}).output;
  CHECK_HAS(first, "1. Give each thread");
  CHECK_LACKS(first, "Guard");
  const std::string second = workspace.tool({"hint", "90", "twice"}).output;
  CHECK_HAS(second, "2. Guard the last block.\nThere are no more hints. Read: lectures/90");

  workspace.write("labs/90-fixture/twice.cu", workspace.read("my work/twice.cu"));
  workspace.tool({"check", "90", "--solution"});
  CHECK_HAS(workspace.tool({"list"}).output, "to be checked\n");
  workspace.tool({"check", "90"});
  const std::string list = workspace.tool({"list", "90"}).output;
  CHECK_HAS(list, "60 /  60  done\n");
  CHECK_HAS(list, "Next: edit labs/90-fixture/negate.cu");
  CHECK_HAS(workspace.tool({"hint", "90"}).output, "90-fixture / negate");
}

TEST_CASE("a missing or unfit GPU or nvcc is never the student's failure") {
  Workspace workspace;
  workspace.environment["LD_LIBRARY_PATH"] = MOCK_DRIVER_FOLDER;
  workspace.environment["CUDACXX"] = workspace.path("nvcc");
  std::string reason;
  SUBCASE("no device") { reason = "the NVIDIA driver finds none (error 100)"; }
  SUBCASE("an old device") {
    workspace.environment["MOCK_GPU"] = "6 1 12000";
    reason = "the Mock GPU has compute capability 6.1";
  }
  SUBCASE("no nvcc") {
    workspace.environment["MOCK_GPU"] = "8 6 12000";
    reason = "nvcc was not found. Install the CUDA Toolkit";
    CHECK(workspace.tool({"check", "90", "--nvcc"}).code == 2);
  }
  SUBCASE("an old driver") {
    workspace.environment["MOCK_GPU"] = "8 6 12040";
    workspace.write_script("nvcc", "echo Cuda compilation tools, release 13.0, V13.0.88");
    reason = "nvcc is from CUDA 13, but the NVIDIA driver supports only CUDA 12";
  }
  const Outcome demanded = workspace.tool({"check", "90", "--solution", "--device", "gpu"});
  CHECK(demanded.code == 2);
  CHECK_HAS(demanded.output, reason);

  const Outcome by_default = workspace.tool({"check", "90", "--solution"});
  CHECK(by_default.code == 0);
  CHECK(tool::contains(by_default.output, reason) == workspace.environment.contains("MOCK_GPU"));

  const Outcome doctor = workspace.tool({"doctor"});
  CHECK(doctor.code == 0);
  CHECK_HAS(doctor.output, "compiled and ran a kernel");
  CHECK_HAS(doctor.output, reason);
}

}  // namespace
}  // namespace gpulab::cli
