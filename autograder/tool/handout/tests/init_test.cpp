// `init` from a whole course and from a handout. packaging/tests/ has it from a package.
#include "term.hpp"

namespace gpulab::handout {
namespace {

TEST_CASE("a whole course makes a workspace with no answers, and updates it") {
  Term term;
  term.sh("cp 'my work/twice.cu' labs/90-fixture; mkdir -p student/.git");
  CHECK_HAS(term.as_instructor({"init", "student"}), "2 labs");
  CHECK_HAS(term.read("student/labs/90-fixture/twice.cu"), "not_started");
  CHECK_FALSE(term.has("student/solutions"));
  term.sh("test -x student/gpulab");

  term.write("student/labs/90-fixture/twice.cu", "// mine\n");
  term.write("labs/90-fixture/README.md", "Mended.\n");
  CHECK_HAS(term.as_student({"update"}, 2), "gpulab' update --into ");
  term.as_instructor({"update", "--into", "student"});
  CHECK(term.read("student/labs/90-fixture/README.md") == "Mended.\n");
  CHECK(term.read("student/labs/90-fixture/twice.cu") == "// mine\n");
}

TEST_CASE("init changes nothing that is there, and hands on nobody's work") {
  Term term;
  term.hand_out();
  term.as_student({"init", "second"});
  term.sh("diff -r -x .gpulab out second");

  term.write("student/labs/90-fixture/twice.cu", "// mine\n");
  const std::string before = term.snapshot(".");
  CHECK_HAS(term.as_instructor({"init", "student"}, 2), "is a workspace already");
  CHECK_HAS(term.as_instructor({"init", "my work"}, 2), "is not empty");
  CHECK_HAS(term.as_instructor({"init", "my work/twice.cu"}, 2), "is a file");
  CHECK_HAS(term.as_instructor({"init", "my work/twice.cu/below"}, 2), "Not a directory");
  CHECK_HAS(term.as_instructor({"init", "labs/new"}, 2), "part of the course itself");
  CHECK_HAS(term.as_student({"init", "third"}, 2), "twice.cu has been worked on");
  CHECK(term.snapshot(".") == before);
  CHECK_FALSE(term.has("third"));
}

}  // namespace
}  // namespace gpulab::handout
