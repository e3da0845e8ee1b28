// What a results folder keeps from one run to the next, through the real commands.
#include "archives.hpp"
#include "classroom.hpp"
#include "classroom/grade/class_state.hpp"
#include "classroom/import/entries.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
using cli::Args;
namespace fs = std::filesystem;
namespace {

/// Work that is handed in on 10 March is two days late, and loses 20%.
struct Rerun : Classroom {
  Rerun() {
    write("course.toml",
          "time_zone = 'UTC'\n[late]\npercent_per_day = 10\ntrust_canvas = true\n"
          "[[lab]]\nname = 90\ndue = '2025-03-08 23:59'\ntimes = 'times.csv'\nresults = 'out'\n");
    write("times.csv", "student,time\n");
  }

  std::string expect(int code, const std::string& source, const Args& more = {}) const {
    const Outcome outcome = grade(more, source);
    CHECK_MESSAGE(outcome.code == code, outcome.output);
    return outcome.output;
  }

  /// "id=score" for each student, with the status in place of a missing score.
  std::string scores(const std::string& folder = "out") const {
    const Sheet sheet = read_sheet(
        path(folder + "/grades.csv"), [](auto&) { return true; }, "");
    Args all;
    for (const SheetRow& row : sheet.rows)
      all.push_back(row.cells[0] + "=" + row.cells[row.cells[2].empty() ? 4 : 2]);
    return join(all, " ");
  }

  std::string wrong() const { return solved("negate", "return;"); }
};

TEST_CASE_FIXTURE(Rerun, "options and students stay, and a wrong export changes nothing") {
  write(
      "book.csv",
      "Student,ID,SIS Login ID,Section,Lab 1 (7),Lab 2 (8)\n\"Lee, Ann\",1,alee,A,,\nBo,2,bli,A,,\n"
      "Cy,3,cng,A,,\nDi,4,doz,A,,\n\"Student, Test\",9,,A,,\n");
  write("mapping.csv", "path,task\nleeann_1_10_task2.cu,negate\n");
  write("times.csv", "student,time\n2,2025-03-10 10:00\n");
  write("class/leeann_1_10_task2.cu", solved("negate"));
  write("class/bo_LATE_2_11_negate.cu", solved("negate"));
  write("class/studenttest_9_12_text.html", "");
  expect(0, "class",
         {"--course", "course.toml", "--gradebook", "book.csv", "--column", "Lab 2", "--mapping",
          "mapping.csv"});
  const std::string import_file = read("out/import.csv");
  CHECK_HAS(expect(0, "class"), "0 to grade, 3 unchanged");
  CHECK(scores() == "1=40 2=32 9=0");
  CHECK(read("out/import.csv") == import_file);
  CHECK_HAS(read("out/class.html"), "<td>Lee, Ann</td>");
  CHECK(shell("git init -q . && git status --porcelain out").output.empty());

  // Late batches, from the platform and by mail. Then the first export again, which is older.
  write("late/cy_3_20_negate.cu", solved("negate"));
  write("late/leeann_1_21_twice.cu", solved("twice"));
  CHECK_HAS(expect(1, "late"), "Lee, Ann (1): the new upload lacks `negate`");
  write("twice.cu", solved("twice"));
  CHECK_HAS(expect(2, "twice.cu", {"--student", "1"}), "does not settle `negate`");
  write("out/marks.csv", "student,item,points,reason\n1,negate,0,Withdrawn\n");
  CHECK_HAS(expect(0, "late"), "0 to grade, 4 unchanged");
  write("mail/doz/negate.cu", wrong());
  expect(0, "mail");
  CHECK_HAS(expect(0, "class"), "Lee, Ann (1): this export has older work");
  CHECK(scores() == "1=60 2=32 3=40 4=0 9=0");

  const std::string files = shell("find out -type f | sort | xargs cat | cksum").output;
  fs::copy(source_root() / "autograder/tool/classroom/tests/term-course", path(""),
           fs::copy_options::recursive);
  write("other/leeann_1_30_clamp_all.cpp", "");
  CHECK_HAS(expect(2, "other"), "holds work for 93-clamp, not for 90-fixture");
  write("essays.zip", zip({{"leeann_1_40_essay.pdf"}, {"bo_2_41_essay.pdf"}}));
  CHECK_HAS(expect(2, "essays.zip"), "none of the 2 students");
  write("moodle/Ann_2_assignsubmission_file/negate.cu", wrong());
  CHECK_HAS(expect(2, "moodle"), "has ids from canvas, and moodle has ids from moodle");
  write("short.toml", "[late]\npercent_per_day = 10\n");
  CHECK_HAS(expect(2, "class", {"--course", "short.toml"}), "no [[lab]] entry for 90-fixture");
  fs::rename(path("mapping.csv"), path("moved.csv"));
  CHECK_HAS(expect(2, "class"), "--mapping mapping.csv, which is not there now");
  CHECK(shell("find out -type f | sort | xargs cat | cksum").output == files);

  // New points reach those who are in no export at hand.
  write("course.toml", read("course.toml") + "points = { negate = 10 }\n");
  expect(0, "late", {"--mapping", "none"});
  CHECK(scores() == "1=60 2=8 3=10 4=0 9=0");
  CHECK(tool({"gradebook", "--course", "course.toml", "--out", "final", "--gradebook", "book.csv",
              "--column", "Lab 1"})
            .succeeded());
  CHECK_LACKS(read("final/final.csv"), "Student, Test");
  CHECK(shell("git status --porcelain final").output.empty());
}

TEST_CASE_FIXTURE(Rerun, "a time or a mark holds only for the work that it was given for") {
  write("class/ann/task2.cu", solved("negate"));
  write("class/bo/negate.cu", wrong());
  write("class/cy/negate.cu", wrong());
  write("class/di/negate.cu", wrong());
  write("roster.csv", "student\nann\nbo\ncy\ndi\ned\n");
  write("course.toml", "roster = 'roster.csv'\n" + read("course.toml"));
  write("times.csv", "student,time\nann,2025-03-08 10:00\n");
  CHECK_HAS(expect(1, "class", {"--course", "course.toml"}),
            "No task has the name of `ann/task2.cu`");
  const std::string marks =
      "student,item,points,reason\nbo,negate,15,Close\nbo,late,0,On time\n"
      "cy,negate,15,Close\ncy,late,0,On time\ned,total,0,No work\n";
  write("out/marks.csv", marks);
  write("mapping.csv", "path,task\nann/task2.cu,negate\n");
  expect(0, "class", {"--mapping", "mapping.csv"});
  CHECK(scores() == "ann=40 bo=15 cy=15 di=0 ed=0");
  CHECK_HAS(read("out/bo/feedback.html"), "set by staff</td><td class='number'>15 / 40");

  // Di's mark is entered for the work at hand, and new work arrives before the next run.
  write("out/marks.csv", marks + "di,total,5,An attempt\n");
  for (const char* file : {"ann/twice", "cy/twice", "bo/negate", "di/negate", "ed/negate"}) {
    write("class/" + std::string(file) + ".cu", solved(fs::path(file).filename()));
  }
  for (int run = 0; run < 2; ++run) {
    CHECK_HAS(expect(1, "class"), "times.csv, row 2 is the time of earlier work");
    CHECK(scores() ==
          "ann=awaiting-time bo=awaiting-marks cy=awaiting-marks di=awaiting-marks "
          "ed=awaiting-marks");
  }
  CHECK_HAS(tool({"gradebook", "--course", "course.toml", "--out", "final"}).output,
            "for work that has changed since");

  // Cy's file for negate is the same, so that override stands.
  write("out/marks.csv", "student,item,points,reason\ncy,negate,15,Close\ndi,total,5,Copied\n");
  write("times.csv",
        "student,time\nann,2025-03-10 10:00\nbo,2025-03-08 10:00\ncy,2025-03-08 "
        "10:00\ned,2025-03-10 10:00\n");
  expect(0, "class");
  CHECK(scores() == "ann=80 bo=40 cy=75 di=5 ed=32");

  write("course.toml",
        read("course.toml") + "[[extension]]\nstudent = 'anne'\nlab = 90\ndays = 3\n");
  CHECK_HAS(expect(1, "class"), "an extension to `anne`, who is not known");
  replace("course.toml", "anne", "ann");
  expect(0, "class");
  CHECK(scores() == "ann=100 bo=40 cy=75 di=5 ed=32");
}

TEST_CASE_FIXTURE(Rerun, "Moodle: teams, drafts, extensions, and downloads of different ages") {
  const std::string header =
      "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified "
      "(submission),Last modified (grade)\n";
  const auto row = [](const std::string& person, const std::string& status,
                      const std::string& group) {
    return "Participant " + person + ",\"" + status + "\"," + group +
           ",,100,\"Monday, 10 March 2025, 2:05 PM\",-\n";
  };
  const std::string late = "Submitted for grading - 1 day 14 hours late";
  const std::string extended =
      "Submitted for grading - Extension granted until: Monday, 10 March 2025, 2:05 PM";
  write("sheet.csv", header + row("21,Ann Lee,a@example.org", extended, "Red") +
                         row("22,Bo Li,b@example.org", late, "Team 2: Warps") +
                         row("23,Cy Roy,c@example.org", "Draft (not submitted)", "Blue") +
                         row("24,Ed Ng,e@example.org", extended, "Grey") +
                         row("25,Fay Yu,f@example.org", late, "Grey") +
                         "Participant 8,Di Oz,d@example.org,No submission,Green,,100,-,-\n");
  for (const char* team : {"Red_7", "Team 2 Warps_8", "Blue_9", "Grey_10"}) {
    write("class/" + std::string(team) + "_assignsubmission_file/negate.cu", solved("negate"));
  }
  expect(1, "class", {"--course", "course.toml", "--gradebook", "sheet.csv"});
  CHECK(scores() == "10=awaiting-time 7=40 8=32 9=draft");
  write("twice.cu", solved("twice"));
  CHECK_HAS(expect(2, "twice.cu", {"--student", "9"}), "the work is a draft");
  CHECK_HAS(read("out/import.csv"), "Team 2: Warps,32,");
  CHECK_HAS(read("out/import.csv"), "Green,,");
  Args feedback;
  for_each_entry(path("out/feedback.zip"),
                 [&](const Entry& entry) { feedback.push_back(entry.path); });
  CHECK(join(feedback) ==
        "Red_7_assignsubmission_file_feedback.html, Team 2 "
        "Warps_8_assignsubmission_file_feedback.html");

  write("out/marks.csv", "student,item,points,reason\n8,total,50,Oral exam\n");
  CHECK_HAS(expect(2, "class"), "the group Team 2 Warps, and also of the participant Di Oz");
  write("out/marks.csv",
        "student,item,points,reason\nd@example.org,total,50,Oral "
        "exam\nGrey,late,0,Ill\n9,total,0,A draft\n");
  write("class/Red_7_assignsubmission_file/twice.cu", solved("twice"));
  CHECK_HAS(expect(1, "class"), "Download the worksheet again");
  CHECK(scores() == "10=40 7=awaiting-time 8=32 9=0 d@example.org=50");
  CHECK_HAS(read("out/import.csv"), "Green,50,");

  replace("sheet.csv", "Red,,100,\"Monday, 10", "Red,,100,\"Tuesday, 11");
  replace("sheet.csv", "Warps,,100,\"Monday, 10", "Warps,,100,\"Tuesday, 11");
  CHECK_HAS(expect(1, "class"), "Download the submissions again");
  CHECK(scores() == "10=40 7=90 8=awaiting-time 9=0 d@example.org=50");
  write("mail/negate.cu", solved("negate"));
  expect(1, "mail", {"--student", "d@example.org"});
  CHECK(scores() == "10=40 7=90 8=awaiting-time 9=0 d@example.org=awaiting-marks");
  CHECK_HAS(read("out/import.csv"), "Red,90,100,\"Tuesday, 11 March 2025, 2:05 PM\",20");
}

TEST_CASE_FIXTURE(Rerun, "two exports in any order, with a mapping for both and a run that stops") {
  write("a/ann/t2.cu", wrong());
  write("a/bo/t2.cu", solved("negate"));
  write("a/cy/negate.cu", solved("negate"));
  write("a/cy/submission.toml", "format = 1\nauthors = ['cy', 'di']\n");
  write("a/ed/negate.cu", solved("negate"));
  write("plain.toml", "max_authors = 2\n");
  expect(1, "a", {"--course", "plain.toml"});
  write("b/ann/negate.cu", solved("negate"));
  write("b/cy/negate.cu", solved("negate", "// again"));
  write("b/ed/negate.cu", wrong());
  write("b/ed/old/negate.cu", solved("negate"));
  write("b/fay/t3.cu", solved("negate"));
  expect(1, "b");
  cli::Json killed = cli::Json::parse(read("out/.records/.ledger"));
  killed["ledger"].update({{"unfinished", whole_class}, {"unfinished_source", "../b"}});
  write("out/.records/.ledger", killed.dump());
  CHECK_HAS(expect(2, "a"), "of b, did not finish");
  expect(1, "b");
  CHECK(scores() == "ann=40 bo=ambiguous cy=40 di=40 ed=ambiguous fay=ambiguous");

  write("mapping.csv", "path,task\nann/t2.cu,negate\nbo/t2.cu,negate\nfay/t3.cu,negate\n");
  CHECK_HAS(expect(1, "a", {"--mapping", "mapping.csv"}),
            "fay: the mapping for this work has changed. Grade b again");
  write("c/bo/hw1/negate.cu", wrong());
  write("c/bo/README.txt", "");
  expect(1, "b");
  CHECK(scores() == "ann=40 bo=40 cy=40 di=40 ed=ambiguous fay=40");
  expect(1, "c");
  CHECK(scores() == "ann=40 bo=0 cy=40 di=40 ed=ambiguous fay=40");
}

TEST_CASE_FIXTURE(Rerun, "what staff enter for the last run's work is not taken for new work's") {
  write("class/anon_12aBc_11_negate.cu", solved("negate"));
  write("class/anon_77xYz_12_negate.cu", solved("negate"));
  write("class/ann_LATE_1_9_twice.cu", solved("twice"));
  expect(1, "class", {"--course", "course.toml"});
  write("times.csv", "student,time\n1,2025-03-09 10:00\n");
  write("out/marks.csv", "student,item,points,reason\n3,total,0,Nothing handed in\n");
  write("late/ann_LATE_1_20_twice.cu", solved("twice", "// better"));
  write("late/bo_2_11_negate.cu", solved("negate"));
  write("late/cy_3_21_negate.cu", solved("negate"));
  expect(1, "late");
  CHECK(scores() == "1=awaiting-time 2=40 3=awaiting-marks 77xYz=40");
}

TEST_CASE_FIXTURE(Rerun, "one file does not end a doubt about another task") {
  write("class/ann/twice.cu", solved("twice", "return;"));
  write("class/ann/task2.cu", solved("negate"));
  write("class/bo.zip", "PK\3\4 cut short");
  write("twice.cu", solved("twice"));
  write("negate.cu", solved("negate"));
  expect(1, "class");
  CHECK_HAS(expect(2, "twice.cu", {"--student", "ann"}), "does not settle `negate`");
  expect(1, "twice.cu", {"--student", "bo"});
  CHECK(scores() == "ann=ambiguous bo=refused");
  expect(1, "negate.cu", {"--student", "ann"});
  expect(0, "negate.cu", {"--student", "bo"});
  CHECK(scores() == "ann=40 bo=100");
}

TEST_CASE_FIXTURE(Rerun, "a kept mark does not make a late second part on time") {
  replace("course.toml", "trust_canvas = true", "cutoff_days = 3");
  write("course.toml", read("course.toml") + "tasks = ['negate']\n");
  write("class/ann/negate.cu", solved("negate"));
  write("class/bo/negate.cu", wrong());
  write("times.csv", "student,time\nann,2025-03-08 10:00\n");
  expect(0, "class", {"--course", "course.toml"});
  fs::remove_all(path("class/bo"));
  replace("course.toml", "tasks = ['negate']\n", "");
  write("class/ann/twice.cu", solved("twice"));
  write("times.csv", "student,time\nann,2025-03-23 10:00\n");
  CHECK_HAS(expect(0, "class", {"--keep-higher"}), "bo: `twice.cu` is missing.");
  CHECK(scores() == "ann=40 bo=0");
  write("out/marks.csv", "student,item,points,reason\nann,twice,50,Untidy\n");
  expect(0, "class");
  CHECK(scores() == "ann=40 bo=0");
}

/// format-1.tar.gz is a term as version 0.2.0 left it. Ann and Bo are partners, Cy is late, Di has
/// a mapping and an override, Ed's work came by mail, and Fay has only a total.
struct OldTerm : Rerun {
  OldTerm() {
    REQUIRE(run({"tar", "-xzf", source_root() / "autograder/tool/classroom/tests/format-1.tar.gz"})
                .succeeded());
  }

  Outcome regrade(const std::string& source, Args more = {}) const {
    more.insert(more.begin(), {"grade", "90", source, "--out", "term/graded"});
    return tool(more);
  }

  const Args gradebook = {"--gradebook", "term/gradebook.csv", "--column", "Lab 1"};
};

TEST_CASE_FIXTURE(OldTerm,
                  "a results folder of format 1 opens whole, and regrades to the same marks") {
  const auto tables = [&] {
    return read("term/graded/grades.csv") + read("term/graded/import.csv");
  };
  std::string stored = tables();
  stored.erase(stored.rfind("\"Zed, Gil\""));  // A row without a mark could clear one in Canvas.
  CHECK(tool({"gradebook", "--course", "term/course.toml", "--out", "final"}).succeeded());
  CHECK_HAS(read("final/final.csv"),
            "Bo\",100,,100,final\n3,\"Ng, Cy\",32,,32,final\n4,\"Oz, Di\",75,");

  CHECK_HAS(regrade("term/export").output, "Give --gradebook once more");
  CHECK_HAS(regrade("term/export", gradebook).output, "Give --mapping once more");
  Args all = gradebook;
  all.insert(all.end(), {"--mapping", "term/mapping.csv"});
  for (const Args& options : {all, Args()}) {
    const Outcome outcome = regrade("term/export", options);
    CHECK_MESSAGE(outcome.succeeded(), outcome.output);
    CHECK(tables() == stored);
  }
  CHECK_HAS(read("term/graded/4/feedback.html"), "Très proche");
  CHECK_HAS(read("term/graded/questions.html"), "negate_kernel(in, out, 5)");
  CHECK(cli::Json::parse(read("term/graded/run.json")).at("seed") == 123456789);
}

TEST_CASE_FIXTURE(OldTerm, "a results folder of format 1 takes one student, and a late batch") {
  write("negate.cu", solved("negate", R"(printf("seed %d\n", 123456788 + 1); return;)"));
  Args one = gradebook;
  one.insert(one.end(), {"--student", "gzed"});
  CHECK(regrade("negate.cu", one).succeeded());
  CHECK_HAS(read("term/graded/4/feedback.html"), "Negate each value");
  for (const char* file : {"term/graded/7/feedback.html", "term/graded/7/result.json"}) {
    CHECK_HAS(read(file), "seed [seed]");
    CHECK_LACKS(read(file), "123456789");
  }

  write("late/ngcy_LATE_3_30_twice.cu", solved("twice"));
  CHECK(regrade("late").code == 1);
  CHECK(scores("term/graded") == "1=100 2=100 3=ambiguous 4=75 5=60 6=70 7=0");
  CHECK_HAS(regrade("term/export").output, "Give --mapping once more");
}

}  // namespace
}  // namespace gpulab::classroom
