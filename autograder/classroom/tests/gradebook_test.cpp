#include "classroom/gradebook.hpp"

#include "classroom/class_report.hpp"
#include "cli/tests/workspace.hpp"

namespace gpulab::classroom {
using namespace grading;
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
        "\"Lee, Ann\",1,2,ann,A,17.5\n\"Li, Bo\",2,1,bo,A,\n\"Ng, Cy\",3,,cy,A,EX\n\"Oz, "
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
  CHECK_HAS(result.csv, "\n#32,Lee,Zoë,9,#\n#2,Li,Bo,,#\n#3,Li,Bo,,#\n#4,Ng,Cy,,#\n");
  CHECK(result.unmatched.size() == 3);
}

TEST_CASE("a gradebook that is in doubt is refused, with the cause") {
  const std::string header = "Student,ID,Section,Lab 1 (7),Lab 2 (8)\n";
  CHECK_HAS(error_for(header), "`Lab 1 (7)`, `Lab 2 (8)`");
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
