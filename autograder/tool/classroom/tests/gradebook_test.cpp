#include "classroom/marks/gradebook.hpp"

#include "classroom/output/class_report.hpp"
#include "cli/tests/workspace.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

using Lines = std::vector<std::string>;

Grade scored(const std::string& id, double score, const std::string& name = "") {
  return {.student = {id, name}, .max_score = 100, .tasks = {{"task", score, 100}}};
}

Import filled(const std::string& bytes, const std::vector<Grade>& grades, Platform source,
              const std::string& column = "") {
  const TemporaryFolder folder;
  write_file(folder.path() / "book.csv", bytes);
  return Gradebook(folder.path() / "book.csv", column).fill(grades, source);
}

std::string error_for(const std::string& bytes, const std::string& column = "") {
  try {
    return "no error: " + filled(bytes, {scored("1", 1)}, Platform::folders, column).csv;
  } catch (const std::exception& error) {
    return error.what();
  }
}

TEST_CASE("Canvas: one column is filled and scaled, and nothing else is changed") {
  Grade faulty = scored("5", 0);
  faulty.status = Status::grader_fault;
  const Import result = filled(
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71),Lab 10 (72),Current Score\n"
      ",,,,,Manual Posting,,\n"
      "    Points Possible,,,,,20.00,50.00,(read only)\n"
      "\"Lee, Ann\",1,2,ann,A,,40,80\n\"Li, Bo\",2,1,bo,A,,,\n\"Ng, Cy\",3,,cy,A,EX,,\n"
      "\"Oz, Di\",5,,di,A,12,,\n",
      {scored("1", 87.5), scored("3", 50), scored("4", 10, "gone"), faulty}, Platform::canvas,
      "lab 1");
  CHECK(result.csv ==
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71)\nPoints Possible,,,,,20\n"
        "\"Lee, Ann\",1,2,ann,A,17.5\n\"Ng, Cy\",3,,cy,A,EX\n\"Oz, "
        "Di\",5,,di,A,12\n");
  CHECK(result.unmatched == Lines{"gone (4)"});
  CHECK(result.absent == Lines{"Li, Bo (2)"});
}

TEST_CASE("Canvas: columns that were moved go back to the order that it reads") {
  CHECK(filled("Lab (7),Section,ID,Student\n,A,1,Ann\n", {scored("1", 9)}, Platform::canvas).csv ==
        "Student,ID,Section,Lab (7)\nAnn,1,A,9\n");
}

TEST_CASE("Moodle: a translated worksheet, saved with semicolons in Windows-1252") {
  CHECK(filled("sep=;\r\nID;Name;Bewertung;Bestwertung;Zuletzt\r\n"
               "Teilnehmer/in21;\x8Aimon M\xFCller;;10,00;-\r\n;;;;\r\n",
               {scored("21", 75)}, Platform::moodle, "Bewertung")
            .csv ==
        "ID,Name,Bewertung,Bestwertung,Zuletzt\nTeilnehmer/in21,Šimon Müller,7.5,\"10,00\",-\n");
}

TEST_CASE("Moodle: a team's grade goes to its members, not to the participant with its number") {
  CHECK_HAS(filled("Identifier,Group,Grade,Maximum Grade\nParticipant 1,Red,,100\n"
                   "Participant 2,Blue,,100\nParticipant 3,Red,,100\n",
                   {scored("2", 80, "Red")}, Platform::moodle)
                .csv,
            "1,Red,80,100\nParticipant 2,Blue,,100\nParticipant 3,Red,80,100\n");
}

TEST_CASE("Moodle: a team is found under the name that Moodle gives its folder, or not at all") {
  const auto team_sheet = [](const std::string& header) {
    return header +
           "\nParticipant 7,Ann Lee,ok,Team 2: R&D/Warps,,100\nParticipant 8,Di Oz,ok,Green,,100\n"
           "Participant 9,Bo Li,ok,A/B,,100\nParticipant 10,Cy Roy,ok,AB,,100\n";
  };
  for (const char* header : {"Identifier,Full name,Status,Group,Grade,Maximum Grade",
                             "ID,Name,Status,Gruppe,Bewertung,Bestwertung"}) {
    const std::string column = contains(header, "Grade") ? "" : "Bewertung";
    for (const char* name : {"Team 2 RDWarps", "Team 2 Ramp;DWarps"}) {
      CHECK_HAS(filled(team_sheet(header), {scored("8", 80, name)}, Platform::moodle, column).csv,
                "Warps,80,100\nParticipant 8,Di Oz,ok,Green,,100\n");
    }
    const Import lost =
        filled(team_sheet(header), {scored("8", 80, "Renamed"), scored("9", 80, "AB")},
               Platform::moodle, column);
    CHECK_LACKS(lost.csv, "80");
    CHECK(lost.unmatched.size() == 2);
  }
}

TEST_CASE("Moodle: the import holds only what Moodle will take, and no comments") {
  Grade regraded = scored("2", 90);
  regraded.rescored = true;
  const Import result = filled(
      "Identifier,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback "
      "comments\n"
      "Participant 1,,20,Yes,-,+1 for the report\nParticipant 2,,20,Yes,-,\nParticipant "
      "3,,20,No,-,\n",
      {scored("1", 105), regraded, scored("3", 50)}, Platform::moodle);
  CHECK_HAS(result.csv,
            "Last modified (grade)\nParticipant 1,20,20,Yes,-\nParticipant 2,18,20,Yes,20");
  CHECK(result.capped == Lines{"1: 21"});
  CHECK(result.locked == Lines{"3: 10"});
}

TEST_CASE("Canvas: an id that is not a user's reaches no import file") {
  const std::vector<Grade> grades = {scored("12aBc", 70, anonymous_name),
                                     scored("12345", 70, anonymous_name), scored("7x", 70)};
  const Import fresh = *fresh_import(grades, Platform::canvas, "Lab");
  const Import result = filled("Student,ID,SIS Login ID,Section,Lab (7)\nAnn,12345,12abc,A,\n",
                               grades, Platform::canvas);
  for (const Import& each : {fresh, result}) {
    CHECK_LACKS(each.csv, "70");
    CHECK(each.unmatched.size() == 3);
    CHECK_HAS(each.unmatched[0], "once Canvas shows the names");
  }
}

TEST_CASE("a sheet in a code page is read rightly, or must be saved as UTF-8") {
  const auto with_name = [](const std::string& bytes) {
    return error_for("Student,ID,Section,Lab (7)\n\"" + bytes + "\",1,A,\n");
  };
  CHECK_HAS(with_name("Zo\xEB"), "Zoë");
  CHECK_HAS(with_name("Mu\xF1oz, Jos\xE9"), "Muñoz, José");
  CHECK_HAS(with_name("\xC8\xE2\xE0\xED\xEE\xE2\xE0, \xCC\xE0\xF0\xE8\xFF"), "Иванова, Мария");
  CHECK_HAS(with_name("\x82\xE6\x82\xAD\x82\xC5\x82\xAB\x82\xDC\x82\xB5\x82\xBD"),
            "よくできました");
  CHECK_HAS(with_name("Nowak, \xA3ucja"), "Save it as UTF-8");
  CHECK_HAS(with_name("Dvo\xF8\xE1k, Ji\xF8\xED"), "Save it as UTF-8");
}

TEST_CASE("a sheet past a limit is refused") {
  const std::string header = "Student,ID,Section,Lab (7)\n";
  CHECK_HAS(error_for(header + std::string(10 << 20, ',')), "larger than 10 MiB");
  CHECK_HAS(error_for(header + std::string(50'001, '\n')), "50000 rows at most");
}

TEST_CASE("Blackboard: UTF-16 with tabs, and a username that lost its zeros") {
  std::string bytes = "\xFF\xFE";
  for (const char c :
       std::string("\"Last Name\"\tUsername\tLab [Total Pts: 100 Score] |66\r\nLi\t123\t\r\n")) {
    bytes += {c, '\0'};
  }
  CHECK(filled(bytes, {scored("00123", 60)}, Platform::blackboard).csv ==
        "Last Name,Username,Lab [Total Pts: 100 Score] |66\nLi,123,60\n");
}

TEST_CASE("Brightspace: a name counts only if it is one student's on both sides") {
  const Import result = filled(
      "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line "
      "Indicator\n"
      "#32,Lee,Zoë,,#\n#2,Li,Bo,,#\n#3,Li,Bo,,#\n#4,Ng,Cy,,#\n",
      {scored("31", 90, "Zoe\xCC\x88 Lee"), scored("32", 50, "Bo Li"), scored("33", 1, "Cy Ng"),
       scored("34", 2, "Cy Ng")},
      Platform::brightspace);
  CHECK(result.csv.ends_with("Indicator\n#32,Lee,Zoë,9,#\n"));
  CHECK(result.unmatched.size() == 3);
}

TEST_CASE("a gradebook that is in doubt is refused, with the cause") {
  const std::string header = "Student,ID,Section,Lab 1 (7),Lab 2 (8)\n";
  CHECK_HAS(error_for(header), "`Lab 1 (7)`, `Lab 2 (8)`");
  CHECK_HAS(error_for("Student,ID,Section,Prelab 1 (7)\n", "Lab 1"), "say with --column");
  CHECK_HAS(error_for(header + "Ann,1.23457E+11,A,,\n", "Lab 1"),
            "row 2: a spreadsheet has rounded");
  CHECK_HAS(error_for(header + "Lee, Ann,1,A,5,6\n", "Lab 1"), "row 2: it has more cells");
  CHECK_HAS(error_for(header + "\"Lee,1,A,,\nBo,2,A,,\n", "Lab 1"), "never closed");
  CHECK_HAS(error_for(header + "Punkte,,,20,\nAnn,1,A,,\n", "Lab 1"), "should be Points Possible");
  CHECK_HAS(error_for("PK\3\4 a workbook"), "Save it as CSV");
  CHECK_HAS(error_for("name,mark\n"), "has no header");
}

TEST_CASE("names stay text in CSV") {
  CHECK(grades_csv({scored("7", 12.5, "=SUM(1,\"2\")"), scored("8", 100, "-Ann")}) ==
        "student,name,score,max_score,status\n7,\"'=SUM(1,\"\"2\"\")\",12.5,100,graded\n8,'-Ann,"
        "100,100,graded\n");
}

}  // namespace
}  // namespace gpulab::classroom
