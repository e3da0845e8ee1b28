#include "authoring/proof.hpp"
#include "grading/course.hpp"
#include "handout/links.hpp"
#include "term.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
using namespace tool;

TEST_CASE("part of a lab with a viewer has every skeleton, and only the assigned tests") {
  Term term;
  term.write("labs/90-fixture/view.cpp", "int main() {}\n");
  term.write("course.toml", "[[lab]]\nname = 90\ntasks = ['twice']\n");
  const Args release = {"release", "student", "--labs", "90", "--course", "course.toml"};
  term.as_instructor(release);
  CHECK(term.sh("find student/labs -name 'negate*'") == "student/labs/90-fixture/negate.cu\n");
  CHECK_LACKS(term.as_student({"list"}), "negate");
  term.write("course.toml", "[[lab]]\nname = 90\n");
  term.as_instructor(release);  // The version need not rise.
  CHECK_HAS(term.sh("ls student/labs/90-fixture/tests"), "negate.cpp");
}

TEST_CASE("a handout has the chosen labs, and none of what lies about in their folders") {
  Term term;
  term.add_written_work();
  const std::string skeleton = term.read("labs/90-fixture/twice.cu");
  term.sh(R"(cd labs/90-fixture; mkdir hidden bench; solved=../../solutions/90-fixture/twice.cu
    for name in twice.cu twice.cu~ mine.cu hidden/twice.cpp tests/twice_more.cpp bench/twice2.cu; do
      cp $solved $name; done)");
  term.write("lectures/90-fixture.md",
             "![A grid](figures/a%20grid.svg) [the\n`next` one](91-later.md#guards), "
             "[lab](../labs/90-fixture/), `f[0](x)`, [web](https://example.org/a)\n");
  for (const char* name : {"figures/a grid.svg", "figures/91.svg", "examples/90-fixture/a.cu",
                           "examples/91-later/b.cu"}) {
    term.write(std::string("lectures/") + name, "text\n");
  }
  term.write("labs/90-fixture/fixture.hpp", "#include \"private_bins.cuh\"\n");
  term.write("labs/90-fixture/private_bins.cuh", "");
  term.write("labs/90-fixture/solution.cuh", "");
  term.write("handout-extras/syllabus.md", "Week 1\n");

  const std::string said = term.as_instructor({"release", "out", "--labs", "1-90"});
  CHECK_HAS(said, "labs/90-fixture/twice.cu differs from its skeleton");
  CHECK_HAS(said, "left out labs/90-fixture/mine.cu");
  CHECK(term.read("out/labs/90-fixture/twice.cu") == skeleton);
  CHECK(files_under(term.path("out/labs"), "", [](auto&) { return false; }) ==
        Args{"90-fixture/README.md", "90-fixture/fixture.hpp", "90-fixture/lab.toml",
             "90-fixture/negate.cu", "90-fixture/private_bins.cuh", "90-fixture/report.md",
             "90-fixture/table.txt", "90-fixture/tests/check_scaled.hpp",
             "90-fixture/tests/negate.cpp", "90-fixture/tests/twice.cpp", "90-fixture/twice.cu"});
  CHECK(files_under(term.path("out/lectures"), "") ==
        Args{"90-fixture.md", "examples/90-fixture/a.cu", "figures/a grid.svg"});
  CHECK(term.read("out/lectures/90-fixture.md") ==
        "![A grid](figures/a%20grid.svg) the\n`next` one, "
        "[lab](../labs/90-fixture/), `f[0](x)`, [web](https://example.org/a)\n");
  CHECK(term.read("out/syllabus.md") == "Week 1\n");
  CHECK_HAS(term.read("out/README.md"), "./gpulab check 90");
  CHECK_LACKS(term.read("out/README.md"), "91-later");
  CHECK_FALSE(term.has("out/solutions"));
  CHECK_HAS(term.in_course(term.path("out"), {"release", "again"}, 2), "this is a handout");
  CHECK_HAS(term.as_instructor({"release", "x", "--labs", "92-95"}, 2), "names no lab");
}

TEST_CASE("an answer under another name stops a release") {
  Term term;
  term.sh(
      "grep -v -e SOLUTION -e '//|' solutions/90-fixture/twice.cu | sed 's/ = /=/' "
      ">labs/90-fixture/helper.cuh");
  term.add_written_work();
  term.write("solutions/90-fixture/report.md",
             "It coalesces its loads.\nIt has many threads.\nIt reads each once.\n");
  term.sh("cp solutions/90-fixture/report.md labs/90-fixture/");
  const std::string said = term.as_instructor({"release", "out"}, 2);
  CHECK_HAS(said, "labs/90-fixture/helper.cuh: it repeats solutions/90-fixture/twice.cu");
  CHECK_HAS(said, "labs/90-fixture/report.md: it repeats solutions/90-fixture/report.md");
  CHECK_FALSE(term.has("out"));
  term.write("labs/90-fixture/report.md", "Why?\n");
  term.as_instructor({"release", "out", "--allow", "labs/90-fixture/helper.cuh"});
  CHECK(term.has("out/labs/90-fixture/helper.cuh"));
}

TEST_CASE("release writes only into a free place or its own handout") {
  Term term;
  term.write("thesis/README.md", "mine");
  term.write("thesis.zip", "mine");
  for (const char* place : {"thesis", "thesis/README.md", "thesis.zip", ".."}) {
    CHECK_HAS(term.as_instructor({"release", place, "--force"}, 2), "is not a handout");
  }
  CHECK(term.sh("cat thesis/* thesis.zip") == "minemine");
  CHECK_HAS(term.as_instructor({"release", "labs/out"}, 2), "part of the course");

  term.write("out/.git/HEAD", "ref");
  term.as_instructor({"release", "out", "--labs", "90"});
  const std::string first = term.snapshot("out");
  CHECK_HAS(term.as_instructor({"release", "out"}), "Nothing has changed");
  CHECK(term.snapshot("out") == first);

  term.write("out/notes.txt", "mine");
  term.write("out/labs/90-fixture/twice.cu", "an attempt");
  CHECK_HAS(term.as_instructor({"release", "out", "--labs", "91"}, 2), "labs/90-fixture/twice.cu");
  CHECK_FALSE(term.has("out/labs/91-later"));
  const std::string said = term.as_instructor({"release", "out", "--labs", "91", "--force"});
  CHECK_HAS(said, "90-fixture is no longer in the handout");
  CHECK_HAS(said, "notes.txt");
  CHECK_FALSE(term.has("out/labs/90-fixture"));
  CHECK(term.sh("cat out/.git/HEAD out/notes.txt") == "refmine");
  CHECK(term.read(".gpulab/replaced/1/labs/90-fixture/twice.cu") == "an attempt");
}

// handout/tests/from_scratch.sh does the whole build.
TEST_CASE("the handout of the real course has no loose ends, and CMake accepts it") {
  Term term;
  term.in_course(source_root(), {"release", "out", "--labs", "0-9999"});
  const Args paths = files_under(term.path("out"), "");
  for (const std::string& path : paths) {
    CAPTURE(path);
    const std::string text = term.read("out/" + path);
    const bool is_code = !path.starts_with("labs/") && !path.starts_with("lectures/") &&
                         !path.starts_with("docs/findings/programs/") &&
                         !path.ends_with("/card_constants.cu");  // A lecture links to it.
    REQUIRE_FALSE((is_code && path.ends_with(".cu")));
    REQUIRE_FALSE(path.starts_with("solutions/"));
    REQUIRE_FALSE(contains(text, "#include \"classroom" + std::string("/")));
    if (!path.ends_with(".md")) continue;
    for (const std::string& target : link_targets(path, text)) {
      CHECK_MESSAGE(term.has("out/" + target), target);
    }
  }
  for (const std::string& path : files_under(source_root(), "labs")) {
    if (path == "labs/published.txt") continue;
    CHECK_MESSAGE(term.has("out/" + path), "a handout leaves out ", path);
  }
  term.sh("out/cmake/build-targets.sh \"$PWD/out/build\" ''");
  CHECK_HAS(term.sh("ninja -C out/build -t query gpulab-handout"), "bin/gpulab-handout");
}

TEST_CASE("an instructor's lab keeps its number when a published one arrives with the same") {
  Term term;
  term.replace("labs/91-later/lab.toml", "version =", "gives_way = true\nversion =");
  term.sh("for part in labs solutions; do cp -r $part/90-fixture $part/91-surprise; done");
  term.write("lectures/91-surprise-draft.md", "# surprise");
  term.write("lectures/91-draft.md", "# surprise");
  const Course course{term.path("")};
  CHECK(course.find_lab("91").name == "91-surprise");
  CHECK(course.find_lab("later").short_name() == "91-later");
  CHECK(course.find_lab("90").short_name() == "90");

  term.as_instructor({"release", "range", "--labs", "90-91"});
  CHECK(term.sh("ls range/labs") == "90-fixture\n91-surprise\n");
  term.as_instructor({"release", "published"});
  CHECK(term.sh("ls published/labs") == "90-fixture\n91-later\n");
  CHECK(term.traces_of_own_labs("published").empty());
  term.as_instructor({"release", "both", "--labs", "all,91"});
  CHECK(Course{term.path("both")}.find_lab("91").name == "91-surprise");
}

TEST_CASE("a new lab holds up under its new name") {
  Term term;
  term.write("labs/90-fixture/twice.cu", "an attempt");
  term.write("labs/90-fixture/README.md", "# Lab 90\n`check 90`, 90 points, lab 901, 90-fixture\n");
  term.write("lectures/90-fixture.md",
             term.read("lectures/90-fixture.md") + "figures/90-fixture-a.svg\n");
  term.write("solutions/90-fixture/CMakeLists.txt", "add_custom_target(only-once)\n");
  term.as_instructor({"new-lab", "7-mine", "--from", "fixture", "--title", "My \"own\""});
  term.as_instructor({"new-lab", "heat-flow"});
  const Course course{term.path("")};
  for (const char* name : {"07-mine", "92-heat-flow"}) {
    for (const Claim& claim : prove_files(course, course.find_lab(name))) {
      CHECK_MESSAGE(!claim.problem, claim.text);
    }
  }
  CHECK_FALSE(term.has("solutions/07-mine/CMakeLists.txt"));
  CHECK(course.find_lab("7").title == "My \"own\"");
  CHECK(course.find_lab("92").title == "Heat flow");
  CHECK(term.read("labs/07-mine/README.md") ==
        "# Lab 07: My \"own\"\n`check 07`, 90 points, lab 901, 07-mine\n");
  CHECK_HAS(term.read("lectures/07-mine.md"), "figures/90-fixture-a.svg");
  CHECK_LACKS(term.sh("cat labs/92*/*.* lectures/92*"), "caffold");
  // The scaffold itself is proved by the test 00-scaffold.simulator.
  const std::string scaffold = shell_quote(source_root() / "autograder/tool/handout/scaffold");
  term.sh("diff -r " + scaffold + "/solutions/00* solutions/92*; diff -r " + scaffold +
          "/labs/00*/tests labs/92*/tests");

  CHECK_HAS(term.as_instructor({"new-lab", "90-other"}, 2), "93-other is free");
  for (const char* name : {"../x", "My Lab", "95"}) {
    CHECK_HAS(term.as_instructor({"new-lab", name}, 2), "cannot name a lab");
  }
  term.write("lectures/95-x.md", "a draft");
  CHECK_HAS(term.as_instructor({"new-lab", "95-x"}, 2), "already exists");
  CHECK(term.read("lectures/95-x.md") == "a draft");
  CHECK_FALSE(term.has("labs/95-x"));
}

}  // namespace gpulab::handout
