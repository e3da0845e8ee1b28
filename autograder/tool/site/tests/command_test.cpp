// `gpulab notes` as it is typed, and the folder that it writes.
#include "base/error.hpp"
#include "handout/tests/term.hpp"
#include "site/site.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::site {
namespace {

TEST_CASE("a student's site gains a lab with an update") {
  handout::Term term;
  term.hand_out();
  term.write("student/lectures/mine.md", "# My <b>\"own\"</b> notes: a & b\n\n[gone](gone.md)\n");
  const std::string said = term.as_student({"notes", "--out", "my site"});
  CHECK_HAS(said, "the pages have 1 fault");
  CHECK_HAS(said, "my%20site/index.html");
  CHECK_HAS(term.read("my site/index.html"), "href=\"labs/90-fixture/index.html\"");
  CHECK(term.has("my site/lectures/mine.html"));
  CHECK_FALSE(term.has("my site/labs/91-later"));

  term.as_instructor({"release", "out", "--labs", "all"});
  term.as_student({"update", "out"});
  term.sh("rm student/lectures/mine.md; echo mine > 'my site/CNAME'");
  CHECK_LACKS(term.as_student({"notes", "--out", "my site/"}), "fault");
  CHECK_HAS(term.read("my site/lectures/90-fixture.html"), "href=\"91-later.html\"");
  CHECK_FALSE(term.has("my site/lectures/mine.html"));
  CHECK(term.read("my site/CNAME") == "mine\n");
}

TEST_CASE("a site has no rubric, and an instructor's own labs only when they are named") {
  handout::Term term;
  term.add_own_labs();
  term.add_written_work();
  term.write("labs/90-fixture/README.md", "# Lab\n[rules](lab.toml)\n");
  term.as_instructor({"notes", "--out", "site", "--labs", "90-fixture,00"});
  CHECK(term.has("site/lectures/figures/a.svg"));
  CHECK(term.has("site/lectures/more.html"));
  CHECK_HAS(term.read("site/assets/search_index.js"), "A surprise, again");
  CHECK_FALSE(term.has("site/lectures/91-later.html"));

  CHECK_HAS(term.as_instructor({"notes", "--out", "site"}), "all,00-surprise");
  CHECK(term.traces_of_own_labs("site") == "");
  CHECK_LACKS(term.read("site/lectures/figures/index.html"), "a.svg");
  CHECK_FALSE(term.has("site/assets/figures"));
  CHECK(term.has("site/lectures/91-later.html"));
  CHECK_LACKS(term.read("site/labs/90-fixture/lab.toml.html"), "It says why");

  term.as_instructor({"release", "student", "--labs", "00"});
  CHECK_LACKS(term.as_student({"notes", "--out", "site"}), "Left out");
  CHECK(term.has("site/labs/00-surprise/index.html"));

  term.as_instructor({"update", "student"});
  CHECK_HAS(term.as_instructor({"notes", "--out", "site"}), "own labs: 90-fixture-surprise");
}

TEST_CASE("the solutions are in the site only with --solutions, and without their markup") {
  handout::Term term;
  term.sh(
      "echo '[a](mistakes.toml) [b](alternatives/) [c](../91-later/)' "
      ">>solutions/90-fixture/README.md");
  term.write("labs/90-fixture/README.md", "# Lab\n[The solution](../../solutions/90-fixture/)\n");
  CHECK_HAS(term.as_instructor({"notes", "--out", "site", "--solutions", "--labs", "90"}),
            "with the solutions");
  CHECK(term.sh("cd site/solutions; find . -type f | sort") ==
        "./90-fixture/index.html\n./90-fixture/negate.cu.html\n./90-fixture/twice.cu.html\n");
  const std::string code = term.read("site/solutions/90-fixture/twice.cu.html");
  CHECK_HAS(code, ">blockIdx</span>");
  for (const char* markup : {"SOLUTION", "//|", "TODO"}) CHECK_LACKS(code, markup);
  CHECK_HAS(term.read("site/index.html"), "solutions/90-fixture/index.html");
  CHECK_HAS(term.read("site/assets/search_index.js"), "with another sign");

  term.as_instructor({"notes", "--out", "site"});
  CHECK(term.sh("grep -rlE 'another sign|twice_kernel|solutions/9' site || true") == "");
  CHECK_FALSE(term.has("site/solutions"));

  term.hand_out();
  CHECK_HAS(term.as_student({"notes", "--solutions"}, 2), "has no solutions/ folder");
  term.sh("echo '[d](gone.cu)' >>solutions/90-fixture/README.md");
  CHECK_HAS(term.as_instructor({"notes", "--check"}, 1),
            "there is no solutions/90-fixture/gone.cu");
}

TEST_CASE("a handout of the real course has no broken link") {
  handout::Term term;
  term.in_course(tool::source_root(), {"release", "student", "--labs", "02"});
  CHECK_HAS(term.as_student({"notes", "--check"}), "no faults");
  CHECK(term.has("student/docs/findings/programs/race.cu"));
  CHECK(term.has("student/lectures/glossary.md"));
  CHECK(term.has("student/autograder/tool/site/theme/mkdocs.yml"));
}

TEST_CASE("what is not the site's is never written over") {
  handout::Term term;
  const std::string before = term.snapshot(".");
  CHECK_HAS(term.as_instructor({"notes", "--out", "labs"}, 2),
            "holds files that `notes` did not write");
  CHECK_HAS(term.as_instructor({"notes", "--out", "lectures/90-fixture.md"}, 2), "is not a folder");
  CHECK_HAS(term.as_instructor({"notes", "--out", "new", "--check"}, 2), "cannot be used with");
  CHECK(term.snapshot(".") == before);

  save_site({{"a.html", {"a"}}, {"old/b.html", {"b"}}}, term.path("site"));
  term.sh(
      "echo mine > site/c.html; echo ../lectures/90-fixture.md >> site/.gpulab-notes;"
      "ln -s ../labs site/labs");
  for (const char* path : {"c.html", "labs/d.html"}) {
    CHECK_THROWS_AS(save_site({{"a.html", {"new"}}, {path, {"new"}}}, term.path("site")),
                    tool::Error);
  }
  CHECK(term.read("site/a.html") == "a");
  save_site({{"a.html", {"new"}}}, term.path("site"));
  CHECK(term.read("site/a.html") == "new");
  CHECK(term.read("site/c.html") == "mine\n");
  CHECK_FALSE(term.has("site/old"));
  CHECK(term.has("lectures/90-fixture.md"));
}

TEST_CASE("a failure of MkDocs is passed on, and leaves no site") {
  handout::Term term;
  term.write_script("bin/mkdocs", "echo no such theme; exit 1");
  const tool::Outcome outcome = term.shell("PATH=$PWD/bin:$PATH \"$TOOL\" notes --out site");
  CHECK(outcome.code == 2);
  CHECK_HAS(outcome.output, "no such theme");
  CHECK_FALSE(term.has("site"));
}

}  // namespace
}  // namespace gpulab::site
