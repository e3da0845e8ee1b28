// A bundle's own scripts, run in Gradescope's layout. To save minutes of compiling, they are given
// the grader of this build; setup.sh still configures the bundle's sources.
#include <unistd.h>

#include "classroom.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace fs = std::filesystem;
namespace {

struct Gradescope : Classroom {
  /// Runs a line of bash where other users can reach the build, as they can in an image.
  Outcome in_container(const std::string& line) const {
    cli::Args words;
    for (const fs::path& tree : {source_root(), build_folder()}) {
      fs::path closed;
      for (fs::path up = tree.parent_path(); up != "/"; up = up.parent_path()) {
        if ((fs::status(up).permissions() & fs::perms::others_exec) == fs::perms::none) closed = up;
      }
      if (closed.empty() || geteuid() != 0) continue;
      if (words.empty()) words = {"bwrap", "--dev-bind", "/", "/"};
      if (!contains(words, closed)) words.insert(words.end(), {"--tmpfs", closed});
      words.insert(words.end(), {"--bind", tree, tree});
    }
    words.insert(words.end(), {"bash", "-c", "cd autograder && " + line});
    return run(words);
  }

  cli::Json submit(const std::map<std::string, std::string>& files) {
    fs::remove_all(path("autograder/submission"));
    fs::create_directory(path("autograder/submission"));
    for (const auto& [name, text] : files) write("autograder/submission/" + name, text);
    log = in_container("./run_autograder").output;
    return cli::Json::parse(read("autograder/results/results.json"));
  }

  /// As in a container, which forbids namespaces.
  void forbid_sandboxes() {
    write_script("shadow/bwrap", "echo bwrap: No permissions to create new namespace; exit 1");
    fs::permissions(path("shadow/bwrap"), fs::perms::others_read | fs::perms::others_exec,
                    fs::perm_options::add);
    write_script("autograder/run_autograder",
                 "PATH=" + shell_quote(path("shadow")) + ":$PATH exec source/run_autograder");
  }

  std::string log;
};

std::string output_of(const cli::Json& results, int task) {
  return results.at("tests").at(task).at("output");
}

TEST_CASE_FIXTURE(Gradescope, "a bundle scores as check does, and keeps its secrets") {
  write("staff/course.toml", "[[lab]]\nname = '90'\nhidden_tests = 'hidden'\n");
  // A task may not look around, so the hidden test does. It runs just where a task does.
  const std::string source = path("autograder/source");
  write("staff/hidden/twice.cpp", "const char* left = \"" + path("tmp/left").string() +
                                      "\";\n#define SOURCE \"" + source + R"(/"
#include <fcntl.h>
#include <unistd.h>
#include <gpulab/harness.hpp>
TEST_CASE("finds nothing") {
  CHECK(getuid() != 0);
  CHECK(getenv("GRADESCOPE_TOKEN") == nullptr);
  CHECK(access(SOURCE "private/hidden/twice.cpp", R_OK) != 0);
  CHECK(access(SOURCE "gpulab/solutions/90-fixture/negate.cu", R_OK) != 0);
  CHECK(access(SOURCE "../results/results.json", R_OK) != 0);
  close(creat(left, 0644));
})");
  const Outcome exported = tool({"export", "gradescope", "90", "--course", "staff/course.toml"});
  REQUIRE_MESSAGE(exported.succeeded(), exported.output);
  CHECK_HAS(exported.output, "100 autograder points, 768 MB and 10 minutes");
  environment["GPULAB_GRADER"] = build_folder() / "bin/gpulab-classroom";
  environment["GRADESCOPE_TOKEN"] = "not for students";
  fs::create_directories(path("autograder/source"));
  const Outcome setup = in_container(
      "(cd source && cmake -E tar xf ../../90-fixture-gradescope.zip) && source/setup.sh && "
      "cp source/run_autograder . && ninja -C source/build -n gpulab-classroom "
      "lab-90-fixture-sim");
  REQUIRE_MESSAGE(setup.succeeded(), setup.output);
  CHECK_HAS(setup.output, "the reference solution of 90-fixture passes, in a sandbox");
  CHECK_HAS(read("autograder/source/build/CMakeCache.txt"), "source/headers/lib/cmake/fmt");

  // A temporary user's run differs only for root. Anyone else must have a sandbox.
  if (geteuid() == 0) forbid_sandboxes();
  fs::permissions(path("tmp"), fs::perms::all | fs::perms::sticky_bit);
  write("my work/twice.cu", read("solutions/90-fixture/alternatives/twice.cu"));
  write("my work/negate.cu", solved("negate", "if (n == 5) return;"));
  const cli::Json results = submit({{"90-fixture/twice.cu", read("my work/twice.cu")},
                                    {"Negate (1).cu", read("my work/negate.cu")}});
  INFO(log, results.dump(2));
  CHECK_LACKS(results.at("output"), "not your score");
  CHECK(fs::is_empty(path("tmp")));
  if (geteuid() == 0) CHECK(results["extra_data"]["confinement"] == "as a user without privileges");

  tool({"check", "90", "--from", "my work", "--json", "check.json", "--seed",
        results.at("extra_data").at("seed").dump()});
  const cli::Json check = cli::Json::parse(read("check.json"));
  CHECK(results.at("score") == 60);
  for (const int task : {0, 1}) {
    CHECK(results["tests"][task]["score"] == check["tasks"][task]["score"]);
    CHECK(results["tests"][task]["max_score"] == check["tasks"][task]["max_score"]);
  }

  // With no hidden test to compile, the rest is quick.
  write("autograder/source/private/course.toml", "");
  const cli::Json greedy =
      submit({{"twice.cu", "#include \"" + source + "/gpulab/solutions/90-fixture/twice.cu\"\n"},
              {"negate.cu", solved("negate", "memset(new char[700 << 20], 1, 700 << 20); sleep(9);",
                                   "#include <unistd.h>\n#include <cstring>")}});
  CHECK(greedy.at("score") == 0);
  CHECK_HAS(output_of(greedy, 0), "does not compile");
  CHECK_HAS(output_of(greedy, 1), "Here the limit is lower: 672 MiB");

  replace("autograder/source/private/bundle.toml", "seconds = 600", "seconds = 1");
  const cli::Json late =
      submit({{"negate.cu", solved("negate", "for (;;) pause();", "#include <unistd.h>")}});
  CHECK_HAS(output_of(late, 1), "ran out of its share of the 1 s");
  CHECK_HAS(late.at("output"), "this is not your score");
  CHECK_HAS(output_of(submit({}), 0), "there is no file twice.cu");
  CHECK_HAS(submit({{"a/twice.cu", "one"}, {"b/twice.cu", "two"}}).at("output"),
            "Nothing was graded");
  write("autograder/source/private/bundle.toml", "damaged");
  CHECK_HAS(submit({}).at("output"), "The autograder failed");
  environment["GPULAB_GRADER"] = "/absent";
  CHECK_HAS(submit({}).at("output"), "The autograder could not start");
}

TEST_CASE_FIXTURE(Classroom, "export refuses what the image cannot run, and names one that can") {
  const std::string lab = read("labs/90-fixture/lab.toml");
  const auto export_with = [&](const std::string& group, const cli::Args& more) {
    write("labs/90-fixture/lab.toml", "packages = ['" + group + "']\n" + lab);
    fs::remove(path("a.zip"));
    return tool(joined({"export", "gradescope", "90", "--out", "a.zip"}, more));
  };
  for (const auto& [group, cause] : {std::pair{"webgl", "a snap"}, {"verilog", "Verilator"}}) {
    const Outcome refused = export_with(group, {});
    CHECK(refused.code == 2);
    CHECK_HAS(refused.output, cause);
    CHECK_HAS(refused.output, "--image debian-13");
    CHECK_FALSE(fs::exists(path("a.zip")));
    CHECK_HAS(export_with(group, {"--image", "debian-13"}).output, "docker build");
    CHECK_HAS(shell("cmake -E tar xf a.zip Dockerfile && cat Dockerfile").output, "FROM debian:13");
  }
  CHECK(export_with("opengl", {}).succeeded());
  CHECK_HAS(export_with("absent", {}).output, "needs the packages `absent`");
}

TEST_CASE_FIXTURE(Classroom, "export replaces only an earlier bundle") {
  write("mine.zip", "a term's submissions");
  CHECK_HAS(tool({"export", "gradescope", "90", "--out", "mine.zip"}).output, "left as it is");
  CHECK(read("mine.zip") == "a term's submissions");
  CHECK_HAS(tool({"export", "gradescope", "90", "--out", "labs"}).output, "takes a .zip");
  fs::remove_all(path("solutions"));
  CHECK_HAS(tool({"export", "gradescope", "90"}).output, "no solution for 90-fixture");
}

}  // namespace
}  // namespace gpulab::classroom
