// Reads exports without grading them. Each file's text is a word that shows which was chosen.
#include "archives.hpp"
#include "classroom/grade/results_folder.hpp"
#include "classroom/import/class_export.hpp"
#include "cli/tests/workspace.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

struct Inbox : cli::Workspace {
  Lab lab = load_lab(path("labs/90-fixture"));
  ClassExport found;
  Background background;

  /// "id (name): the text of twice.cu", for each student.
  std::string read_source(const std::string& source, const std::string& mapping = "") {
    write("mapping.csv", "path,student,name,task\n" + mapping);
    found = read_export(path(source), lab, {}, load_mapping(path("mapping.csv"), lab),
                        path("scratch"), background);
    std::string text;
    for (const Submission& each : found.submissions) {
      text += each.student.id + " (" + each.student.name + "): ";
      text += each.obstacle == Obstacle::refused     ? "refused"
              : each.obstacle == Obstacle::ambiguous ? "ambiguous"
              : each.files.contains("twice")         ? read_file(each.files.at("twice").copy)
                                                     : "missing";
      text += "\n";
    }
    return text;
  }

  std::string read_zip(const std::vector<Packed>& members, const std::string& mapping = "") {
    write("export.zip", zip(members));
    return read_source("export.zip", mapping);
  }

  std::string notes(std::size_t student) const { return join(found.submissions.at(student).notes); }

  std::string error_for(const std::vector<Packed>& members, const std::string& mapping = "") {
    try {
      return "no error: " + read_zip(members, mapping);
    } catch (const std::exception& error) {
      return error.what();
    }
  }
};

TEST_CASE_FIXTURE(Inbox, "Canvas: late marks, renamed copies, later uploads and text entries") {
  CHECK(
      read_zip({{"müllerzoë_11_900_twice.cu", "old"},
                {"müllerzoë_11_1000_twice-1.cu", "new"},
                {"lee_LATE_12_901_Twice (2).cu", "late"},
                {"kim_13_text.html", "see my email"},
                {"anon_14_902_lab_1_2_final.zip", zip({{"twice.cu", "zipped"}})},
                {"ng_15_903_twice.cu", "one"},
                {"ng_15_904_lab.zip", zip({{"twice.cu", "another"}})},
                {"twice.cu", "nobody's"}}) ==
      "11 (müllerzoë): new\n12 (lee): late\n13 (kim): missing\n14 ((anonymous)): zipped\n15 (ng): "
      "ambiguous\n");
  CHECK(found.platform == Platform::canvas);
  CHECK(found.submissions[1].late);
  CHECK(found.strays == std::vector<std::string>{"twice.cu"});
}

TEST_CASE_FIXTURE(Inbox, "Canvas: a group's number is never taken for a student's") {
  const std::vector<Packed> members = {{"team_1_1042_5550_lab.zip", zip({{"twice.cu", "one"}})},
                                       {"team_2_1043_5551_twice.cu", "two"},
                                       {"team_2_1045_5554_ours.zip", zip({{"twice.cu", "doubt"}})},
                                       {"team_3_LATE_1046_5555_twice.cu", "three"},
                                       {"leeann_1044_5552_2_3_lab.zip", zip({{"twice.cu", "own"}})},
                                       {"nged_2_1043_1_lab.zip", zip({{"twice.cu", "Ed's"}})}};
  CHECK(read_zip(members) == "1046 (team_3): three\n");
  CHECK(found.strays.size() == 5);
  CHECK_HAS(error_for({members[1]}), "Give --gradebook or --mapping");

  write("book.csv",
        "Student,ID,Section\nCy,1042,A\nDi,1043,A\n\"Lee, Ann\",1044,A\nFay,1045,A\n\"Ng, "
        "Ed\",2,A\n");
  const Roster roster = Roster::read(path("book.csv"));
  background.roster = &roster;
  CHECK(read_zip(members) ==
        "1042 (team_1): one\n1043 (team_2): two\n1044 (leeann): own\n1046 (team_3): three\n2 "
        "(nged): Ed's\n");
  CHECK(found.strays == std::vector<std::string>{"team_2_1045_5554_ours.zip"});
}

TEST_CASE_FIXTURE(Inbox, "Blackboard: a late batch keeps the whole of a username") {
  background.uploads = {"Lab_1_kim_attempt_2025-02-01-10-00-00_twice.cu"};
  CHECK(read_zip({{"Lab_1_j_doe_attempt_2025-02-02-09-00-00_twice.cu", "a"}}) ==
        "j_doe (j_doe): a\n");
}

TEST_CASE_FIXTURE(Inbox, "names that only look like Canvas's never merge two students") {
  CHECK_HAS(error_for({{"ann_2024_01_lab.zip", zip({})}, {"bob_2024_01_lab.zip", zip({})}}),
            "--platform folders");
}

TEST_CASE_FIXTURE(Inbox, "Moodle: folders old and new, and flat") {
  CHECK(read_zip({{"Lab 1/Zoë O'Neil_21_assignsubmission_file/twice.cu", "a"},
                  {"Lab 1/李 雷_22_assignsubmission_file_/src/twice.cu", "b"},
                  {"Lab 1/Al Li_23_assignsubmission_file_twice.cu", "c"}}) ==
        "21 (Zoë O'Neil): a\n22 (李 雷): b\n23 (Al Li): c\n");
}

TEST_CASE_FIXTURE(Inbox, "Blackboard: the latest attempt counts, even if it lacks a file") {
  CHECK(read_zip({{"Lab_1_j_doe_attempt_2025-02-02-09-00-00_twice.cu", "new"},
                  {"Lab_1_j_doe_attempt_2025-02-01-23-00-00_twice.cu", "old"},
                  {"Lab_1_jli_attempt_2025-02-01-10-00-00_twice.cu", "old"},
                  {"Lab_1_jli_attempt_2025-02-03-10-00-00.txt", "receipt"}}) ==
        "j_doe (j_doe): new\njli (jli): missing\n");
  CHECK_HAS(notes(1), "Only an earlier attempt has it");
  CHECK(found.submissions[0].time == "2025-02-02 09:00:00");
}

TEST_CASE_FIXTURE(Inbox, "Brightspace: times are compared as times, or not at all") {
  CHECK(read_zip({{"31-7 - Ann Lee-Smith - Sep 20, 2024 935 PM/twice.cu", "new"},
                  {"31-7 - Ann Lee-Smith - Sep 20, 2024 1201 PM/twice.cu", "old"},
                  {"32-7 - Bo Li - Oct 1, 2024 1205 AM - twice-1.cu", "new"},
                  {"32-7 - Bo Li - Sep 30, 2024 1159 PM - twice.cu", "old"},
                  {"33-7 - Cy Roy - 2 févr. 2024 0900/twice.cu", "one"},
                  {"33-7 - Cy Roy - 3 août 2024 0900/twice.cu", "another"},
                  {"index.html", ""}}) ==
        "31 (Ann Lee-Smith): new\n32 (Bo Li): new\n33 (Cy Roy): ambiguous\n");
  CHECK(found.submissions[0].time == "2024-09-20 21:35");
  CHECK(found.submissions[2].time.empty());
}

TEST_CASE_FIXTURE(Inbox, "Gradescope: partners share a submission") {
  CHECK(read_zip({{"assignment_9_export/submission_1/twice.cu", "ours"},
                  {"assignment_9_export/submission_2/twice.cu", "unlisted"},
                  {"assignment_9_export/submission_metadata.yml",
                   "---\nsubmission_1:\n  :submitters:\n  - :name: Ann\n    :sid: '007'\n"
                   "  - :name: Bo\n    :sid:\n    :email: bo@example.org\n"
                   "  :created_at: 2025-01-01 10:00:00.000000000 Z\n"}}) ==
        "007 (Ann): ours\nbo@example.org (Bo): ours\n");
  CHECK(found.strays == std::vector<std::string>{"submission_2/"});
}

TEST_CASE_FIXTURE(Inbox, "a folder or an archive for each student, with all that students put in") {
  write("class/a/lab 1/TWICE copy.cu.txt", "a");
  write("class/a/__MACOSX/lab 1/._twice.cu", "fork");
  write("class/b.tar.gz", tar_gz({{"outer/inner.zip", zip({{"x\\twice.cu", "b"}})}}));
  write("class/c.zip", zip({{"gpulab/labs/90-fixture/twice.cu", "c"},
                            {"gpulab/labs/91-other/twice.cu", "other lab"},
                            {"gpulab/solutions/90-fixture/twice.cu", "solution"},
                            {"gpulab/build/cache/0f/twice.cu", "cached"},
                            {"gpulab/compile_commands.json", "", "build/compile_commands.json"}}));
  write("class/d/labs/90-fixture/twice.cu", read("labs/90-fixture/twice.cu"));
  write("class/d/twice.cu", "d");
  write("class/e/twice.cu", "e\n");
  write("class/e/windows/twice.cu",
        "\xEF\xBB\xBF"
        "e\r\n");
  write("class/f/task1.cu", "f");
  write("class/g/solutions/90-fixture/twice.cu", "solution");
  CHECK(read_source("class") ==
        "a (a): a\nb (b): b\nc (c): c\nd (d): d\ne (e): e\n\nf (f): missing\ng (g): missing\n");
  CHECK_HAS(notes(5), "No task has the name of `f/task1.cu`");
}

TEST_CASE_FIXTURE(Inbox, "a task in C++ is not confused with its tests or a newer skeleton") {
  lab.tasks[0].extension = ".cpp";
  write("labs/90-fixture/twice.cpp", "skeleton");
  CHECK(read_zip({{"a/labs/90-fixture/twice.cpp", "a"},
                  {"a/labs/90-fixture/twice.cpp.new", "newer"},
                  {"a/labs/90-fixture/tests/twice.cpp", "tests"},
                  {"b/Twice (2).cpp.txt", "b"}}) == "a (a): a\nb (b): b\n");
}

TEST_CASE_FIXTURE(Inbox, "one student's work is told from an export with a stray file") {
  write("own/twice.cu", "");
  CHECK(is_own_work(path("own"), "1", lab));
  write("own/ann_1_10_twice.cu", "");
  CHECK_FALSE(is_own_work(path("own"), "1", lab));
}

TEST_CASE_FIXTURE(Inbox, "a class of one student is not taken for an enclosing folder") {
  write("class/ann/src/twice.cu", "a");
  CHECK(read_source("class") == "ann (ann): a\n");
  CHECK(read_zip({{"class/ann/twice.cu", "a"}, {"class/bo/twice.cu", "b"}}) ==
        "ann (ann): a\nbo (bo): b\n");
}

TEST_CASE_FIXTURE(Inbox, "what is past a limit, or is no plain file, is refused for that student") {
  std::vector<Packed> many;
  for (int i = 0; i <= 20'000; ++i) many.push_back({std::to_string(i)});
  std::string deep = zip({{"twice.cu", "deep"}});
  for (int i = 0; i < 3; ++i) deep = zip({{"again.zip", deep}});
  const std::string huge =
      zip({{"twice.cu", "before"}, {"zeros", std::string(1 << 20, '0'), "", 513}});
  const std::string whole = zip({{"twice.cu", "cut"}});
  CHECK(read_zip({{"a.zip", zip(many)},
                  {"b.zip", deep},
                  {"c.zip", huge},
                  {"d.zip", zip({{"twice.cu", "", "../other/twice.cu"}})},
                  {"e.zip", zip({{"../twice.cu", "outside"}})},
                  {"f.zip", whole.substr(0, whole.size() - 30)},
                  {"g.zip", zip({{"twice.cu", std::string(1024, ' '), "", 1025}})},
                  {"h.zip", whole}}) ==
        "a (a): refused\nb (b): refused\nc (c): refused\nd (d): refused\ne (e): refused\n"
        "f (f): refused\ng (g): refused\nh (h): cut\n");
  const std::vector<std::string> reasons = {
      "more than 20000 files", "only 3 deep", "more than 512 MiB", "a link",
      "points outside",        "damaged",     "larger than 1 MiB"};
  for (std::size_t i = 0; i < reasons.size(); ++i) CHECK_HAS(notes(i), reasons[i]);

  write("class/a/twice.cu", "a");
  std::filesystem::create_directory_symlink("a", path("class/b"));
  CHECK(read_source("class") == "a (a): a\nb (b): refused\n");
}

TEST_CASE_FIXTURE(Inbox, "a mapping settles doubts, and covers any other layout") {
  const std::vector<Packed> members = {{"ann/v1/twice.cu", "old"},
                                       {"ann/v2/twice.cu", "new"},
                                       {"bo/task1.cu", "b"},
                                       {"s17-twice.cu", "c"},
                                       {"staff/twice.cu", "test"}};
  CHECK(read_zip(members) == "ann (ann): ambiguous\nbo (bo): missing\nstaff (staff): test\n");
  CHECK_HAS(notes(0), "`ann/v1/twice.cu`, `ann/v2/twice.cu`");
  CHECK(read_zip(members,
                 "ann/v2/twice.cu,,,twice\nbo/"
                 "task1.cu,,,Twice.cu\ns17-*,17,Cy,\ns17-*,18,Di,\nstaff,,,ignore\n") ==
        "17 (Cy): c\n18 (Di): c\nann (ann): new\nbo (bo): b\n");
  CHECK_HAS(error_for(members, "bo,1.04E+09,,\n"), "rounded the id");
  CHECK_HAS(error_for(members, "bob,1,,\n"), "row 2");
  CHECK_HAS(error_for(members, "bo,,,twise\n"), "Did you mean `twice`?");
}

TEST_CASE("no id leads out of the results folder, or onto one of its files") {
  CHECK(folder_name("../x") == "%2E.%2Fx");
  CHECK(folder_name("grades.csv") == "%67rades.csv");
  CHECK(folder_name("Zoë Li") == "Zoë Li");
}

}  // namespace
}  // namespace gpulab::classroom
