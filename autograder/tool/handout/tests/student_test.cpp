// update and pack
#include "term.hpp"

namespace gpulab::handout {
namespace {

const std::string lab = "labs/90-fixture/";
const std::string mine = "student/" + lab;
const std::string aside = "student/.gpulab/replaced/1/";

void change_skeleton(const Term& term, const std::string& task, const std::string& word) {
  term.replace("solutions/90-fixture/" + task, "//| // TODO", "//| // TODO " + word);
}

}  // namespace

TEST_CASE("an update brings labs and fixes, and loses nothing") {
  Term term;
  term.add_written_work();
  term.hand_out();
  for (const char* name : {"twice.cu", "report.md", "fixture.hpp", "README.md", "notes.txt"}) {
    term.write(mine + name, "mine");
  }
  term.sh("cd " + mine + "; sed -i 's/$/\\r/' negate.cu tests/twice.cpp; rm tests/negate.cpp");
  change_skeleton(term, "twice.cu", "first");
  change_skeleton(term, "negate.cu", "first");
  term.sh("cd " + lab +
          "; for f in fixture.hpp tests/twice.cpp report.md; do echo '// mended' >>$f; done");
  term.replace(lab + "lab.toml", "version = 3", "version = 4");
  term.write("solutions/90-fixture/blank/report.md", term.read(lab + "report.md"));
  term.as_instructor({"release", "out", "--labs", "90,91"});

  const std::string before = term.snapshot("student");
  CHECK_HAS(term.as_student({"update", "out", "--dry-run"}), "New lab: 91-later");
  CHECK(term.snapshot("student") == before);

  const std::string said = term.as_student({"update", "out"});
  CHECK_HAS(said, "ends in .new:\n  " + lab + "report.md\n  " + lab + "twice.cu\n");
  for (const std::string& kept : {mine + "twice.cu", mine + "report.md", mine + "README.md",
                                  mine + "notes.txt", aside + lab + "fixture.hpp"}) {
    CHECK(term.read(kept) == "mine");
  }
  for (const char* name : {"negate.cu", "fixture.hpp", "tests/twice.cpp", "tests/negate.cpp"}) {
    CHECK(term.read(mine + name) == term.read("out/" + lab + name));
  }
  CHECK(term.read(mine + "twice.cu.new") == term.read("out/" + lab + "twice.cu"));
  CHECK_FALSE(term.has(aside + lab + "tests"));
  term.sh("diff -r out/labs/91-later student/labs/91-later");

  term.write(mine + "twice.cu.new", "mine too");
  const std::string after = term.snapshot("student");
  CHECK_HAS(term.as_student({"update"}), "was already up to date");
  CHECK(term.snapshot("student") == after);

  change_skeleton(term, "twice.cu", "second");
  term.as_instructor({"release", "out"});
  term.as_student({"update"});
  CHECK_HAS(term.read(mine + "twice.cu.new"), "second");
  CHECK(term.read("student/.gpulab/replaced/2/" + lab + "twice.cu.new") == "mine too");
}

TEST_CASE("renamed tasks, withdrawn labs and older handouts leave work alone") {
  Term term;
  term.as_instructor({"release", "only 91.zip", "--labs", "91"});  // Older, but it undoes nothing.
  term.hand_out();
  term.write(mine + "twice.cu", "mine");
  term.sh(
      R"(sed -i 's/name = "twice"/name = "doubled"/; s/name = "negate"/name = "minus"/' labs/90*/lab.toml
    cd labs/90*/tests; mv twice.cpp doubled.cpp; mv negate.cpp minus.cpp; rm *.hpp; cd -
    cd solutions/90*; mv twice.cu doubled.cu; mv negate.cu minus.cu)");
  term.as_instructor({"release", "renamed", "--labs", "90"});

  term.as_student({"update", "only 91.zip"});
  CHECK(term.has(mine + "negate.cu"));
  CHECK(term.has("student/lectures/90-fixture.md"));
  CHECK_HAS(term.as_student({"update", "renamed"}),
            "gone or renamed. See the lab's README:\n  " + lab + "twice.cu");
  CHECK(files_under(term.path(mine + "tests"), "") == Args{"doubled.cpp", "minus.cpp"});
  CHECK(term.has("student/labs/91-later/twice.cu"));
  CHECK_FALSE(term.has(mine + "negate.cu"));

  CHECK_HAS(term.as_student({"update", "out"}, 2), "is older");
  CHECK(term.has(mine + "doubled.cu"));
  term.as_student({"update", "out", "--force"});
  CHECK_FALSE(term.has(mine + "doubled.cu"));
  CHECK(term.read(mine + "twice.cu") == "mine");
}

TEST_CASE("a bad handout changes nothing, and an update that was cut short can be finished") {
  Term term;
  term.hand_out();
  term.write(mine + "twice.cu", "mine");
  change_skeleton(term, "twice.cu", "first");
  term.as_instructor({"release", "out", "--labs", "all"});
  term.sh(R"(cp -r student whole; tar czf out.tgz out; head -c 20000 out.tgz >cut.tgz
    cp -r out bad; echo x >>bad/labs/91-later/twice.cu)");
  const std::string before = term.snapshot("student");
  CHECK_HAS(term.as_student({"update"}, 2), "name the new handout");
  CHECK_HAS(term.as_student({"update", "nowhere"}, 2), "there is no folder or archive");
  CHECK_HAS(term.as_student({"update", "labs"}, 2), "is not a handout");
  CHECK_HAS(term.as_student({"update", "cut.tgz"}, 2), "is damaged");
  CHECK_HAS(term.as_student({"update", "bad"}, 2), "not as they were released");
  term.sh("rm bad/gpulab");
  CHECK_HAS(term.as_student({"update", "bad", "--force"}, 2), "lacks these:\n  gpulab");
  term.replace("bad/handout.toml", "\"LICENSE\"", "\"../LICENSE\"");
  CHECK_HAS(term.as_student({"update", "bad"}, 2), "leads out");

  const std::string full_disk = "trap '' XFSZ; ulimit -f 1; \"$TOOL\"-handout update out";
  CHECK_HAS(term.shell(full_disk).output, "File too large");
  term.write("student/labs/91-later", "in the way");
  term.as_student({"update", "out"}, 2);
  term.sh("rm student/labs/91-later");
  CHECK(term.snapshot("student") == before);

  // As a power cut would leave it: some files moved in, some not, and the old manifest.
  term.sh(R"(mkdir -p student/.gpulab/incoming student/labs/91-later; rm student/gpulab
    cp out/README.md student; cp out/labs/91-later/lab.toml student/labs/91-later
    echo half >student/.gpulab/incoming/LICENSE)");
  term.as_student({"update", "out.tgz"});
  term.in_course(term.path("out"), {"update", "--into", "whole"});
  term.sh("diff -r -x .gpulab student whole; test -x student/gpulab");
  CHECK(term.read(mine + "twice.cu") == "mine");
  CHECK_FALSE(term.has(aside));
}

TEST_CASE("a clone with no manifest takes in a handout that has been through Windows") {
  Term term;
  term.as_instructor({"release", "out", "--labs", "90"});
  term.sh(R"(mkdir student; cp -r labs solutions student; cp -r out download
    sed -i 's/$/\r/' download/gpulab download/handout.toml; chmod -x download/gpulab; rm download/.git*)");
  for (const std::string& name :
       Args{lab + "twice.cu", "gpulab", "autograder/tool/cli/stale.cpp"}) {
    term.write("student/" + name, "mine");
  }
  CHECK_HAS(term.as_student({"update", "download"}), "had no handout.toml");
  for (const std::string& kept :
       {mine + "twice.cu", aside + "gpulab", aside + "autograder/tool/cli/stale.cpp"}) {
    CHECK(term.read(kept) == "mine");
  }
  CHECK(term.has(mine + "twice.cu.new"));
  CHECK_FALSE(term.has(mine + "negate.cu.new"));
  CHECK(term.has("student/labs/91-later/twice.cu"));
  term.sh(
      "diff -r out/autograder student/autograder; cmp out/gpulab student/gpulab; test -x "
      "student/gpulab");
}

TEST_CASE("pack checks the work, and writes it as it is") {
  Term term;
  term.add_written_work();
  term.hand_out();
  term.sh("sed 's/$/\\r/' solutions/90-fixture/twice.cu >" + mine + "twice.cu");
  std::string said = term.as_student({"pack", "90", "--author", "s1,zoë\"2", "--author", "s1"}, 1);
  CHECK_HAS(said, " 60 / 100");
  CHECK_HAS(said, "report.md is still as it was handed out");
  term.sh("mkdir x; cd x; cmake -E tar xf ../90-fixture.zip");
  CHECK(files_under(term.path("x"), "") == Args{"90-fixture/negate.cu", "90-fixture/report.md",
                                                "90-fixture/submission.toml",
                                                "90-fixture/twice.cu"});
  CHECK(term.read("x/90-fixture/twice.cu") == term.read(mine + "twice.cu"));
  CHECK(term.read("x/90-fixture/submission.toml") ==
        "format = 1\nlab = \"90-fixture\"\nlab_version = 3\nauthors = [\"s1\", \"zoë\\\"2\"]\n");

  term.sh("cp solutions/90-fixture/negate.cu " + mine);
  CHECK_HAS(term.as_student({"pack", "90"}), "by s1 and zoë");

  term.sh("cd " + mine + "; rm negate.cu; echo >>fixture.hpp");
  term.write(mine + "helpers.cuh", "");
  term.write(mine + "twice.cu", "#include \"helpers.cuh\"\n");
  CHECK_HAS(term.as_student({"pack", "90", "--out", "x"}, 2),
            "these:\n  " + lab + "fixture.hpp\n  " + lab + "helpers.cuh\n");
  CHECK_FALSE(term.has("x/90-fixture.zip"));
  said = term.as_student({"pack", "90", "--no-check", "--out", "x"});
  CHECK_HAS(said, "negate.cu is missing");
  CHECK_HAS(said, "fixture.hpp was changed");
  CHECK(term.has("x/90-fixture.zip"));

  term.write("photos.zip", "mine");
  CHECK_HAS(term.as_student({"pack", "90", "--out", "photos.zip"}, 2), "did not write it");
  CHECK(term.read("photos.zip") == "mine");
  CHECK_HAS(term.as_student({"pack", "90", "--out", mine + "twice.cu"}, 2), "ends in .zip");
  CHECK_HAS(term.as_student({"pack", "90", "--author", "A Name"}, 2), "is not an id");
  CHECK_HAS(term.as_instructor({"pack", "91", "--no-check"}), "names no author");
}

}  // namespace gpulab::handout
