// What `release`, `init` and `update` must keep from students, whatever slips an instructor makes.
#include "handout/passages.hpp"
#include "handout/rubrics.hpp"
#include "handout/selection.hpp"
#include "handout/written.hpp"
#include "term.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
namespace {

constexpr const char* lab_toml = "labs/90-fixture/lab.toml";
constexpr const char* solved_twice = "solutions/90-fixture/twice.cu";

TEST_CASE("a mistyped marker stops a release, in a solution or in a header") {
  Term term;
  term.write("labs/90-fixture/extra.cuh", "\n/* begin_solution */\n");
  CHECK_HAS(term.as_instructor({"release", "out"}, 2), "extra.cuh: line 2 looks like the marker");
  term.replace(solved_twice, "BEGIN SOLUTION\n  //| // TODO: compute one element.",
               "Begin solution");
  term.replace(solved_twice, "END SOLUTION", "End solution");
  CHECK_HAS(term.as_instructor({"release", "out"}, 2), "twice.cu:6: this looks like a mistyped");
  CHECK_HAS(term.as_instructor({"prove", "90"}, 2), "twice.cu:6: this looks like a mistyped");
  CHECK_FALSE(term.has("out"));
}

TEST_CASE("a kernel with no markers at all stops a release") {
  Term term;
  term.sh(std::string("sed -i '6,7d; 10d' ") + solved_twice);
  CHECK_HAS(term.as_instructor({"release", "out"}, 2), "twice.cu:7 is outside every marked region");
  term.as_instructor({"release", "out", "--allow", "labs/90-fixture/twice.cu"});
}

TEST_CASE("an instructor's own labs go out only when named") {
  Term term;
  term.add_own_labs();
  for (const Args& command : {Args{"release", "a"},
                              {"release", "b", "--labs", "all"},
                              {"release", "c", "--labs", "90-91"},
                              {"init", "d"}}) {
    const std::string said = term.as_instructor(command);
    CHECK_HAS(said, "your own labs: 00-surprise, 90-fixture-surprise, 95-draft.");
    CHECK_HAS(said, command[1] == "c" ? "90-fixture,91-later,00-surprise" : "all,00-surprise");
    CHECK(term.has(command[1] + "/labs/91-later"));
    CHECK(term.traces_of_own_labs(command[1]) == "");
    CHECK_HAS(term.read(command[1] + "/lectures/syllabus.md"), "| [Fixture](90-fixture.md) |");
  }

  term.as_instructor({"release", "a", "--labs", "all,00"});
  term.as_instructor({"update", "a", "--into", "d"});
  term.write("labs/00-surprise/README.md", "Fixed.\n");
  term.as_instructor({"release", "a"});
  term.as_instructor({"release", "a", "--labs", "all"});
  term.as_instructor({"update", "--into", "d"});
  for (const std::string copy : {"a", "d"}) {
    CHECK(term.read(copy + "/labs/00-surprise/README.md") == "Fixed.\n");
    CHECK_HAS(term.read(copy + "/lectures/syllabus.md"), "00-surprise.md");
    CHECK_FALSE(term.has(copy + "/labs/90-fixture-surprise"));
  }

  term.sh("rm labs/published.txt");
  CHECK_HAS(term.as_instructor({"release", "e"}, 2), "Name some of these with --labs");
}

TEST_CASE("a passage is a row, an item, a section or a sentence") {
  CHECK(without_passages("# T\n\nOne. Read [Dr. A](x.md)\nsoon. Two.\n\n| a |\n| x.md |\n| b |\n\n"
                         "- c\n- d\n  x.md\n1. e\n\n## x.md\nf\n### g\n## h\n`x.md`, max.md\n",
                         {"x.md"}) ==
        "# T\n\nOne. Two.\n\n| a |\n| b |\n\n- c\n1. e\n\n## h\n`x.md`, max.md\n");
  CHECK(without_passages("x.md", {"x.md"}) == "");
}

TEST_CASE("a change that can alter a score needs a new version") {
  Term term;
  term.add_written_work();
  term.sh(R"(cd labs/90-fixture; mkdir scenes; touch scenes/a.hpp tests/a.txt view.cpp
    echo '#include "scenes/a.hpp"' >>tests/twice.cpp)");
  term.as_instructor({"release", "out", "--labs", "90"});
  term.as_instructor({"release", "week1.zip", "--labs", "90"});
  term.sh("cp -r labs/90-fixture kept");
  const std::string before = term.snapshot("out week1.zip");
  for (const char* change :
       {"echo >>tests/twice.cpp", "echo >>tests/check_scaled.hpp", "echo >>fixture.hpp",
        "echo >>scenes/a.hpp", "echo >>table.txt", "rm tests/a.txt", "touch bench.cu",
        "sed -i 's/max = 4.5/max = 4/' lab.toml", "sed -i 's/points = 5$/points = 6/' lab.toml",
        "sed -i 's/time_limit = 3/time_limit = 2/' lab.toml", "sed -i '/^forbidden/d' lab.toml",
        R"(sed -i '/^version/a gpu = "a100"' lab.toml)",
        R"(sed -i '/^name = "twice"/a architecture = "sm_80"' lab.toml)",
        "echo >>fixture.hpp; sed -i 's/version = 3/version = 2/' lab.toml"}) {
    CAPTURE(change);
    term.sh(std::string("cd labs/90-fixture; ") + change);
    CHECK_HAS(term.as_instructor({"release", "out", "--force"}, 2), "set `version = 4` in labs/90");
    term.sh("rm -r labs/90-fixture; cp -r kept labs/90-fixture");
  }

  term.sh("echo >>labs/90-fixture/tests/twice.cpp");
  for (const char* zip : {"week1.zip", "week2.zip"}) {
    CHECK_HAS(term.as_instructor({"release", zip}, 2), "changed since week1.zip");
  }
  CHECK(term.snapshot("out week1.zip") == before);
  term.replace(lab_toml, "version = 3", "version = 4");
  for (const char* place : {"out", "week2.zip"}) term.as_instructor({"release", place});

  term.sh(R"(cd labs/90-fixture; echo >>README.md; echo >>view.cpp
    sed -i 's/Guard the/Mind the/; s/Double each/Twice each/; s/Neighbouring/Adjacent/' lab.toml)");
  CHECK_HAS(term.as_instructor({"release", "out"}), "Wrote out");
}

TEST_CASE("answers typed into written work are not handed out") {
  Term term;
  term.add_written_work();
  const std::string report = "labs/90-fixture/report.md";
  const std::string questions = term.read(report);
  term.as_instructor({"release", "out"});
  term.sh("git init -q; git add labs; git -c user.name=a -c user.email=a@b commit -qm a");
  term.write(report, questions + "It coalesces.\n");
  term.sh("git add labs");
  CHECK_HAS(term.as_instructor({"release", "out"}, 2), "report.md: it differs from the earlier");
  CHECK_HAS(term.as_instructor({"init", "new"}, 2), "report.md: it differs from git's last commit");

  term.sh("rm -rf .git");
  term.write("solutions/90-fixture/blank/report.md", questions);
  CHECK_HAS(term.as_instructor({"release", "new"}, 2), "it differs from its blank copy");
  term.sh("cp " + report + " solutions/90-fixture/blank/");
  term.as_instructor({"release", "out"});
  CHECK(term.read("out/" + report) == term.read(report));

  term.write("solutions/90-fixture/blank/report.md", "");
  term.write("labs/90-fixture/README.md", "Write [a report](report.md).\n");
  term.as_instructor({"release", "out"});
  CHECK_FALSE(term.has("out/" + report));
}

TEST_CASE("each published lab has blank copies of its written work") {
  const tool::Course course{tool::source_root()};
  for (const tool::Lab& lab : select_labs(course, {"all"}).labs) {
    for (const tool::Written& written : lab.written) {
      CHECK_MESSAGE(is_taken(blank_copy(course, lab, written)), lab.name, "/", written.file);
    }
  }
}

TEST_CASE("rubrics stay with the staff") {
  CHECK(without_rubrics("# it's\nrubric = \"\"\"\na \\\"\"\" b\"\"\"\"\nhint = 'rubric = \"c\"'\n"
                        "w = [{ 'rubric'='d\\', e = \"\" }]\nrubric = '''f\n'g'''\n") ==
        "# it's\nrubric = \"\"\nhint = 'rubric = \"c\"'\n"
        "w = [{ 'rubric'=\"\", e = \"\" }]\nrubric = \"\"\n");
  Term term;
  term.add_written_work();
  term.hand_out();
  CHECK_LACKS(term.read(std::string("student/") + lab_toml), "It says why");
  CHECK_HAS(term.as_student({"list", "90"}), "twice");
}

TEST_CASE("what was added to a handout is neither lost nor left to give an answer away") {
  Term term;
  term.as_instructor({"release", "out"});
  term.sh("cp 'my work/twice.cu' out/try.cu");
  CHECK_HAS(term.as_instructor({"release", "out"}, 2), "try.cu: it lies in out");

  term.sh("rm out/try.cu; echo mine >out/dates.txt; cmake -E tar cf out.zip --format=zip out");
  CHECK_HAS(term.as_instructor({"release", "out.zip"}, 2), "in out.zip:\n  dates.txt");
  term.as_instructor({"release", "out.zip", "--force"});
  CHECK(term.read(".gpulab/replaced/1/dates.txt") == "mine\n");
}

}  // namespace
}  // namespace gpulab::handout
