// A term with partners, late work and regrades. Each expected mark is worked out beside it.
#include "term.hpp"

#include "classroom/import/entries.hpp"

namespace gpulab::classroom {
using namespace tool;
using cli::Args;
namespace fs = std::filesystem;
namespace {

constexpr const char* course_file = R"(format = 1
roster = "canvas.csv"
time_zone = "America/New_York"
max_authors = 2

[late]
percent_per_day = 10
trust_canvas = true

[[extension]]
student = "dio"
lab = 90
days = 3

[[excusal]]
student = 5
lab = 90

[[lab]]
name = "90"
due = "2025-03-08 23:59"
times = "times.csv"
results = "90"
weight = 1

[[lab]]
name = "93"
results = "93"
weight = 3
)";

TEST_CASE_FIXTURE(ShortTerm, "a term, from the first handout to the final marks") {
  write("staff/course.toml", course_file);
  write("staff/times.csv", "student,time\n");
  expect(0, {"release", "handout", "--labs", "90,93"});
  for (const char* who : {"ann", "bo", "cy", "di", "ed"})
    fs::copy(path("handout"), path(who), fs::copy_options::recursive);

  // Lab 90. Ann and Bo are partners, Cy is late, and Di's work brings the grader down.
  write("ann/labs/90-fixture/twice.cu", solved("twice"));
  write("ann/labs/90-fixture/negate.cu", solved("negate"));
  hand_in("ann", "90", "inbox/90/ann_1_10_90-fixture.zip", {"alee", "BLI"});
  write("inbox/90/cy_LATE_3_11_negate.cu", solved("negate"));
  write("inbox/90/di_4_12_negate.cu", solved("negate", R"(fputs("fault\n", stderr); _Exit(2);)"));
  write("inbox/90/gone_9_text.html", "I have left the course.");
  CHECK_HAS(grade_lab(2, "90"), "Canvas marks it late, but gives no time");
  CHECK_HAS(read("staff/90/grades.csv"),
            "1,ann,100,100,graded\n2,Bo,100,100,graded\n3,cy,,100,awaiting-time\n4,di,,100,grader-"
            "fault\n");
  CHECK(fs::exists(path("staff/90/similarity/submissions/1+2/twice.cu")));
  CHECK(read("staff/90/similarity/base/twice.cu") == read("labs/90-fixture/twice.cu"));

  // Lab 93. Bo forgets negative values, and Cy's loop is right for all that the contract allows.
  const std::string right = "in[i] < 0 ? 0 : in[i] > 5 ? 5 : in[i]";
  solve_clamp("ann", "i < n", right);
  solve_clamp("bo", "i < n", "in[i] > 5 ? 5 : in[i]");
  solve_clamp("cy", "i != n", right);
  for (const char* who : {"ann", "cy"})
    append(std::string(who) + "/labs/93-clamp/answers.md", "Each, once.\n");
  hand_in("ann", "93", "inbox/93/ann_1_20_93-clamp.zip", {"alee", "bli"});
  hand_in("bo", "93", "inbox/93/bo_2_21_93-clamp.zip", {});
  hand_in("cy", "93", "inbox/93/cy_3_22_93-clamp.zip", {"cng"});
  CHECK_HAS(grade_lab(0, "93"), "Bo (2) is named by Ann (1), but has other work");
  const std::string first_grades = read("staff/93/grades.csv");
  CHECK_HAS(first_grades, "1,ann,100,100,graded\n2,bo,100,100,graded\n3,cy,0,100,graded\n");
  CHECK_HAS(read("staff/93/1/files/answers.md"), "Each, once.");

  // One test is mended and the other voided. Ed takes in the new handout before he packs.
  write("labs/93-clamp/values.txt", "1 7 -2\n");
  replace("labs/93-clamp/lab.toml", "version = 1", "version = 2");
  append("staff/course.toml",
         "void = [{ task = 'clamp_all', test = 'takes a negative count', reason = 'Not in the "
         "contract.' }]\n");
  CHECK_HAS(gradebook(2), "graded with other points or tests");
  expect(0, {"release", "handout", "--labs", "90,93"});
  solve_clamp("ed", "i < n", right);
  append("ed/labs/93-clamp/answers.md", "All n of them, once each.\n");
  as_student("ed", {"update", path("handout")});
  CHECK(read("ed/labs/93-clamp/values.txt") == "1 7 -2\n");
  hand_in("ed", "93", "inbox/93/ed_5_23_93-clamp.zip", {"eoz"});

  CHECK_HAS(grade_lab(0, "93", {"--preview"}),
            "3 of 4 scores would change\n  Bo (2): 100 -> 0\n  Cy (3): 0 -> 100\n  Ed (5): none -> "
            "100\n");
  CHECK(read("staff/93/grades.csv") == first_grades);
  const std::string regrade = grade_lab(0, "93", {"--keep-higher"});
  CHECK_HAS(regrade, "0 to grade, 0 unchanged, 4 from the preview");
  CHECK_HAS(regrade,
            "Ann (1): This was packed with version 1 of the lab, and graded with version 2.");
  CHECK_LACKS(regrade, "(5): This was packed");
  CHECK_HAS(read("staff/93/2/feedback.html"), "The earlier mark was higher");
  CHECK_HAS(read("staff/93/3/feedback.html"), "Not in the contract.");

  // Written work and overrides, and a plain rerun that must keep Bo's mark.
  replace("staff/93/marks.csv", "1,ann,answers,20,,", "1,ann,answers,20,15,No word on why");
  CHECK_HAS(grade_lab(1, "93"), "Cy (3): `answers` has no mark");
  append("staff/93/marks.csv",
         "cng,,answers,,\"7,5\",Half right\n5,,answers,,20,Good\n5,,extra,,-6,No <b>comments\n"
         "dio,,total,,50,Oral exam\n");
  CHECK_HAS(grade_lab(0, "93"), "0 to grade, 4 unchanged");
  CHECK_HAS(read("staff/93/grades.csv"),
            "1,ann,115,120,graded\n2,bo,100,120,graded\n3,cy,107.5,120,graded\n4,Di,50,120,"
            "overridden\n5,ed,114,120,graded\n");
  CHECK_HAS(read("staff/93/5/feedback.html"), "114 of 120 points");
  CHECK_HAS(read("staff/93/5/feedback.html"), "No &lt;b&gt;comments");
  CHECK(cli::Json::parse(read("staff/93/5/result.json")).at("score") == 114);
  Args feedback;
  for_each_entry(path("staff/93/feedback.zip"),
                 [&](const Entry& entry) { feedback.push_back(entry.path); });
  CHECK(join(feedback, " ") ==
        "ann_1_20_feedback.zip bo_2_21_feedback.zip cy_3_22_feedback.zip ed_5_23_feedback.zip");

  const std::string refusal = gradebook(2);
  CHECK_HAS(refusal, "Di (4) has no score (grader-fault)");
  CHECK_HAS(refusal, "Cy (3) has no score (awaiting-time)");
  CHECK_FALSE(fs::exists(path("final")));

  // The clocks went forward on 9 March. Cy is under 24 hours late, yet into a second day: 40 less
  // 20%. Di sends new work within her extension, which the old export must not undo.
  append("staff/times.csv", "3,2025-03-10 00:30\ndio,2025-03-12T03:59:30Z\n");
  write("mail/twice.cu", solved("twice"));
  grade_lab(0, "90", {"--student", "dio"}, "mail");
  CHECK_HAS(grade_lab(0, "90"), "0 to grade, 5 unchanged");
  CHECK_HAS(read("staff/90/grades.csv"),
            "1,ann,100,100,graded\n2,Bo,100,100,graded\n3,cy,32,100,missing-files\n4,di,60,100,"
            "missing-files\n");

  // Until the stranger's work is accounted for, it could be Fay's.
  CHECK_HAS(gradebook(1), "90-fixture: gone (9)");
  CHECK_HAS(read("final/final.csv"), "6,Fay,missing,missing,,,withheld\n");
  append("staff/course.toml", "[final]\nwithdrawn = ['9']\n");
  gradebook(0);
  CHECK(read("final/final.csv") ==
        "student,name,90-fixture (of 100),93-clamp (of 120),dropped,final,status\n"
        "1,Ann,100,115,,96.88,final\n"  // (1 + 3 * 115/120) / 4 = 0.96875
        "2,Bo,100,100,,87.5,final\n"    // (1 + 3 * 100/120) / 4
        "3,Cy,32,107.5,,75.19,final\n"  // (0.32 + 3 * 107.5/120) / 4 = 0.751875
        "4,Di,60,50,,46.25,final\n"     // (0.6 + 3 * 50/120) / 4
        "5,Ed,excused,114,,95,final\n"  // 114/120
        "6,Fay,missing,missing,,0,final\n");
  CHECK_HAS(read("final/import.csv"),
            "Ann,1,alee,A,48.44\nBo,2,bli,A,43.75\nCy,3,cng,A,37.6\nDi,4,dio,A,23.13\nEd,5,eoz,A,"
            "47.5\nFay,6,fay,A,0\n");

  append("staff/course.toml", "drop_lowest = 1\ndecimals = 0\n");
  gradebook(0);
  CHECK_HAS(read("final/final.csv"),
            "1,Ann,100,115,93-clamp,100,final\n2,Bo,100,100,93-clamp,100,final\n"
            "3,Cy,32,107.5,90-fixture,90,final\n4,Di,60,50,93-clamp,60,final\n"
            "5,Ed,excused,114,,95,final\n");
}

}  // namespace
}  // namespace gpulab::classroom
