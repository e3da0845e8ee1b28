// A term that its course file shapes: the labs' order, parts and points, slip days and an exam.
// Each expected mark is worked out beside it.
#include "term.hpp"

namespace gpulab::classroom {
using namespace tool;
using cli::Args;
namespace fs = std::filesystem;
namespace {

// Lab 93 comes first, and lab 90 is handed out over two weeks. Its tasks are worth 25 and 12.5.
constexpr const char* shaped_course_file = R"(# Confidential: Di was in hospital.
format = 1
roster = "canvas.csv"
time_zone = "America/New_York"
max_authors = 2
slip_days = 3

[late]
percent_per_day = 10
grace_minutes = 30
cutoff_days = 2

[[extension]]
student = "dio"
lab = 93
days = 1
reason = "Confidential"

[[outside]]
name = "Exam"
file = "confidential-exam.csv"
out_of = 60
weight = 2

[[lab]]
name = "93"
due = "2025-02-01 23:59"
times = "confidential-93.csv"
results = "93"
written = false

[[lab]]
name = "90"
due = "2025-02-15 23:59"
times = "confidential-90.csv"
results = "90"
points = { twice = 25, negate = 12.5 }
late = { max_slip_days = 2 }
tasks = ["twice"]
)";

struct ShapedTerm : ShortTerm {
  ShapedTerm() {
    write("staff/course.toml", shaped_course_file);
    write("staff/confidential-93.csv",
          "student,time\n"
          "1,2025-02-02 00:20\n"    // Within the grace period.
          "2,2025-02-04 12:00\n"    // 3 days late.
          "3,2025-02-10 12:00\n"    // 9 days: too late even with slip days.
          "4,2025-02-03 12:00\n");  // 1 day after her extension.
    write("staff/confidential-90.csv",
          "student,time\n"
          "1,2025-02-17 10:00\n"  // 2 days late, and so is her partner Bo.
          "3,2025-02-18 10:00\n"  // 3 days.
          "4,2025-02-08 10:00\n");
    replace("staff/canvas.csv", "Ed,5,eoz,A,\nFay,6,fay,A,\n", "Ed,5,eoz,A,\n");
  }

  std::string release(int code, const Args& more = {}) const {
    return expect(code, joined({"release", "handout", "--course", "staff/course.toml"}, more));
  }

  /// What a workflow runs, in a student's copy.
  std::string push(int code, const std::string& who) const {
    const std::string launcher = read(who + "/gpulab");
    write_script(who + "/gpulab", R"(GPULAB_COURSE_DIR=$PWD exec "$TOOL" "$@")");
    const Outcome outcome =
        shell("cd " + who + " && GITHUB_STEP_SUMMARY=summary.md bash autograder/ci/check-push.sh");
    write(who + "/gpulab", launcher);
    REQUIRE_MESSAGE(outcome.code == code, outcome.output);
    return outcome.output;
  }

  std::string between(const std::string& file, const char* from, const char* to) const {
    const std::string rest = read(file).substr(read(file).find(from));
    return rest.substr(0, rest.find(to));
  }

  /// It passes the tests, and misses a budget that is worth a third of the task.
  std::string strided_twice() const {
    return replace_all(solved("twice"), "blockIdx.x * blockDim.x + threadIdx.x",
                       "threadIdx.x * gridDim.x + blockIdx.x");
  }
};

TEST_CASE_FIXTURE(ShapedTerm, "a term with a lab in two parts, slip days, an exam and a git host") {
  std::string filler;  // Short answers are not compared.
  for (int i = 0; i < 25; ++i) filler += "  v = (v + " + std::to_string(i) + ") / 3;\n";
  append("solutions/90-fixture/twice.cu",
         "// BEGIN SOLUTION\nint spare(int v) {\n" + filler + "  return v;\n}\n// END SOLUTION\n");
  CHECK_HAS(release(0, {"--labs", "90,93", "--ci", "gitlab"}), "90-fixture has only twice");
  CHECK(shell("grep -rlE 'onfidential|hospital|canvas.csv|\\<dio\\>' handout").output == "");
  CHECK(shell("find handout/labs -name 'negate*'").output == "");
  CHECK_HAS(read("handout/labs/90-fixture/README.md"), "Do `twice` (25 points).");
  const std::string front_page = read("handout/README.md");
  CHECK(front_page.find("[93-clamp]") < front_page.find("[90-fixture]"));
  for (const char* who : {"ann", "bo", "cy", "di"})
    fs::copy(path("handout"), path(who), fs::copy_options::recursive);
  const std::string list = as_student("di", {"list"});
  CHECK(list.starts_with("93-clamp"));
  CHECK_HAS(list, "0 /  25\n  Due 2025-02-15 23:59 -05:00.\n  twice");
  CHECK_LACKS(list, "negate");
  CHECK_HAS(list, "Next: edit di/labs/93-clamp/clamp_all.cpp");

  // The first part. Di misses a budget: 25 * 40/60.
  write("di/labs/90-fixture/twice.cu", strided_twice());
  const std::string check =
      as_student("di", {"check", "90", "--json", "di.json", "--report", "di.html"}, 1);
  CHECK_HAS(check, "16.67 / 25\n");
  CHECK_HAS(check, "It is worth 8.33 points.");
  CHECK_HAS(check, "Due 2025-02-15 23:59 -05:00.");
  CHECK(cli::Json::parse(read("di.json")).at("score") == 16.67);
  CHECK_HAS(read("di.html"), "16.67 of 25 points");
  CHECK_HAS(push(1, "di"), "\nScore: 90-fixture, 16.67 of 25 (66%)\n");
  CHECK_HAS(read("di/summary.md"), "over budget");
  CHECK_HAS(read("di/build/junit/90-fixture.xml"), R"(tests="5" failures="1")");
  CHECK_FALSE(fs::exists(path("di/build/junit/93-clamp.xml")));
  hand_in("di", "90", "inbox/90/4.zip", {});
  grade_lab(0, "90");
  CHECK_HAS(read("staff/90/grades.csv"), "4,4,16.67,25,graded\n");

  // A week later. The lab's version need not rise, and the workflow stays.
  replace("staff/course.toml", "tasks = [\"twice\"]\n", "");
  CHECK_HAS(expect(2, {"release", "handout"}), "Give --course again");
  release(0);
  CHECK(fs::exists(path("handout/.gitlab-ci.yml")));
  for (const char* who : {"ann", "cy", "di"}) {
    CHECK_HAS(as_student(who, {"update", path("handout")}),
              "New work in labs that you have:\n  labs/90-fixture/negate.cu\n");
  }
  CHECK(read("di/labs/90-fixture/twice.cu") == strided_twice());
  CHECK_HAS(as_student("di", {"list", "90"}), "16.67 / 37.5\n");
  CHECK_HAS(gradebook(2), "holds no grades for 93-clamp");
  for (const std::string who : {"ann", "cy"}) {
    write(who + "/labs/90-fixture/twice.cu", solved("twice"));
    write(who + "/labs/90-fixture/negate.cu", solved("negate"));
  }
  CHECK_HAS(push(0, "ann"), "Score: 90-fixture, 37.5 of 37.5 (100%)");
  hand_in("ann", "90", "inbox/90/1.zip", {"alee", "bli"});
  hand_in("cy", "90", "inbox/90/3.zip", {});
  hand_in("di", "90", "inbox/90/4.zip", {});
  replace("staff/confidential-90.csv", "4,2025-02-08 10:00", "4,2025-02-15 10:00");

  // The later lab is graded first. Only late work has to wait for the earlier one.
  CHECK_HAS(grade_lab(1, "90"), "how many slip days are left: grade 93-clamp first");
  CHECK_HAS(read("staff/90/grades.csv"), "3,3,,37.5,awaiting-time\n4,4,16.67,37.5,graded\n");
  for (const auto& [who, id] : {std::pair("ann", 1), {"bo", 2}, {"cy", 3}, {"di", 4}}) {
    solve_clamp(who, "i < n", "in[i] < 0 ? 0 : in[i] > 5 ? 5 : in[i]");
    hand_in(who, "93", "inbox/93/" + std::to_string(id) + ".zip", {});
  }
  const std::string earlier_lab = grade_lab(0, "93");
  CHECK_HAS(earlier_lab, "Slip days used for this lab (2):\n  Bo (2): 3 days\n  Di (4): 1 day\n");
  CHECK_HAS(earlier_lab, "90-fixture: Bo (bli) now has 30. Grade that lab again");
  CHECK_HAS(read("staff/93/3/feedback.html"), "you have 3 of the term&#39;s 3 left");

  // Di's one new file joins her other task. It is a day late, and she has two slip days left.
  write("mail/negate.cu", solved("negate"));
  replace("staff/confidential-90.csv", "4,2025-02-15 10:00", "4,2025-02-16 10:00");
  grade_lab(0, "90", {"--student", "dio"}, "mail/negate.cu");
  grade_lab(0, "90");
  CHECK_HAS(read("staff/90/1/feedback.html"), "on time with 2 slip days");
  CHECK_HAS(read("staff/90/3/feedback.html"), "1 day late after 2 slip days, which costs 10%");
  CHECK_HAS(read("staff/90/4/feedback.html"), "This lab uses 1. After it, you have 1 of");

  // All but Di have the reference solution, and Cy cannot explain it: 33.75 - 3.75.
  const std::string matches = between("staff/90/class.html", "Matching code", "</table>");
  CHECK_HAS(matches, "The same as the reference solution");
  for (const char* link : {"1/feedback", "bli/feedback", "3/feedback"}) CHECK_HAS(matches, link);
  CHECK_LACKS(matches, "4/feedback");
  // A warp's 32 floats fill 4 sectors. Di's are 16 floats apart, so each is in its own.
  CHECK_HAS(between("staff/90/questions.html", "id='a-3'", "</section>"), "<p>4 sectors.");
  CHECK_HAS(between("staff/90/questions.html", "id='a-4'", "</section>"), "<p>32 sectors.");
  append("staff/90/marks.csv", "cng,,questions,,-3.75,Unsure of the index\n");
  CHECK_HAS(grade_lab(0, "90"), "Cy (3): 33.75 -> 30");

  write("staff/confidential-exam.csv", "student;points\nalee;54\n2;30,5\nCNG;45\neoz;12\n");
  CHECK_HAS(gradebook(2), "Exam: Di (4) has no mark");
  append("staff/confidential-exam.csv", "dio;EX\n");
  gradebook(0);
  CHECK(read("final/final.csv") ==
        "student,name,93-clamp (of 100),90-fixture (of 37.5),Exam (of 60),slip days used (of 3),"
        "dropped,final,status\n"
        "1,Ann,100,37.5,54,2,,95,final\n"          // (1 + 1 + 2 * 0.9) / 4
        "2,Bo,100,30,30.5,3,,70.42,final\n"        // (1 + 0.8 + 2 * 30.5/60) / 4
        "3,Cy,0,30,45,2,,57.5,final\n"             // (0 + 0.8 + 2 * 0.75) / 4
        "4,Di,100,29.17,excused,2,,88.89,final\n"  // (1 + 29.17/37.5) / 2
        "5,Ed,missing,missing,12,0,,10,final\n");  // 2 * 0.2 / 4

  // An excusal gives Bo his slip days back. The exam is never dropped, nor the last lab.
  append("staff/course.toml", "[[excusal]]\nstudent = 'bli'\nlab = 93\n[final]\ndrop_lowest = 2\n");
  CHECK_HAS(gradebook(0), "again (1):\n  90-fixture: Bo (bli) now has 37.5");
  CHECK_HAS(read("final/final.csv"),
            "2,Bo,excused,37.5,30.5,2,,67.22,final\n"  // (1 + 2 * 30.5/60) / 3
            "3,Cy,0,30,45,2,93-clamp,76.67,final\n");  // (0.8 + 2 * 0.75) / 3
  CHECK_HAS(read("final/final.csv"), "5,Ed,missing,missing,12,0,93-clamp,13.33,final\n");
}

TEST_CASE_FIXTURE(ShapedTerm, "an unsettled lab holds up only those whose slip days it could use") {
  replace("staff/course.toml", "written = false", "written = true");
  replace("staff/course.toml", "tasks = [\"twice\"]\n", "");
  write("staff/confidential-93.csv", "student,time\n1,2025-02-01 10:00\n");
  for (const std::string id : {"1", "3"}) {
    write("inbox/93/" + id + "/clamp_all.cpp", read("solutions/93-clamp/clamp_all.cpp"));
    write("inbox/90/" + id + "/twice.cu", solved("twice"));
  }
  write("inbox/93/1/answers.md", "Each, once.\n");
  write("inbox/90/4/twice.cu", solved("twice"));
  write("inbox/90/4/old/twice.cu", strided_twice());
  grade_lab(1, "93");  // Ann was on time, and waits for a mark. Cy's time is not known.
  CHECK_HAS(grade_lab(1, "90"), "are left: they have no score for 93-clamp");
  CHECK_HAS(read("staff/90/grades.csv"),
            "1,1,25,37.5,missing-files\n3,3,,37.5,awaiting-time\n4,4,,37.5,ambiguous\n");

  // One file settles only the doubt about its own task, and may be written work.
  write("negate.cu", solved("negate"));
  grade_lab(1, "90", {"--student", "4"}, "negate.cu");
  CHECK_HAS(read("staff/90/grades.csv"), "4,4,,37.5,ambiguous\n");
  replace("staff/confidential-90.csv", "02-08", "02-09");
  grade_lab(1, "90", {"--student", "4"}, "inbox/90/4/twice.cu");
  CHECK_HAS(read("staff/90/grades.csv"), "4,4,37.5,37.5,graded\n");
  grade_lab(1, "93", {"--student", "3"}, "inbox/93/1/answers.md");
  CHECK(read("staff/93/3/files/answers.md") == "Each, once.\n");
  CHECK(fs::exists(path("staff/93/3/files/clamp_all.cpp")));
}

TEST_CASE_FIXTURE(ShapedTerm, "a later lab's hidden tests need not be there yet") {
  append("staff/course.toml", "hidden_tests = 'unwritten'\n");
  release(0, {"--labs", "93"});
  write("inbox/93/1/clamp_all.cpp", read("solutions/93-clamp/clamp_all.cpp"));
  grade_lab(0, "93");
  write("inbox/90/1/twice.cu", solved("twice"));
  CHECK_HAS(grade_lab(2, "90"), "there is no folder staff/unwritten");
}

TEST_CASE_FIXTURE(ShapedTerm, "a kept mark does not make late written work on time") {
  replace("staff/course.toml", "written = false", "written = true");
  write("inbox/93/1/clamp_all.cpp", read("solutions/93-clamp/clamp_all.cpp"));
  grade_lab(0, "93");
  const std::string on_time = read("staff/93/grades.csv");
  CHECK_HAS(on_time, "1,1,100,120,graded");
  write("inbox/93/1/answers.md", "Each, once.\n");
  replace("staff/confidential-93.csv", "1,2025-02-02", "1,2025-02-20");
  grade_lab(1, "93", {"--keep-higher"});
  append("staff/93/marks.csv", "1,,answers,,20,Good\n");
  grade_lab(0, "93");
  CHECK(read("staff/93/grades.csv") == on_time);
}

TEST_CASE_FIXTURE(ShapedTerm, "a push is judged by the lab that is due next") {
  replace("staff/course.toml", "2025-02-15", "2999-02-15");
  release(0, {"--labs", "90,93", "--ci", "github"});
  CHECK_HAS(read("handout/.github/workflows/check.yml"), "bash autograder/ci/check-push.sh");
  solve_clamp("handout", "i < n", "in[i] < 0 ? 0 : in[i] > 5 ? 5 : in[i]");
  const std::string log = push(1, "handout");
  CHECK_HAS(log, "100 / 100");
  CHECK_HAS(log, "::notice title=Score::90-fixture, 0 of 25 (0%25)\n");
}

TEST_CASE_FIXTURE(ShapedTerm, "next week's zip does not lose the course file or the workflow") {
  expect(0,
         {"release", "1.zip", "--labs", "90", "--course", "staff/course.toml", "--ci", "github"});
  CHECK_HAS(expect(2, {"release", "2.zip", "--labs", "90"}), "Give --course again");
  CHECK_HAS(expect(2, {"release", "2.zip", "--labs", "90", "--course", "none"}), "`--ci github`");
}

}  // namespace
}  // namespace gpulab::classroom
