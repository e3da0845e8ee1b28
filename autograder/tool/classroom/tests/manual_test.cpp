// Runs a term of the real course with the files and commands of docs/instructors.md, as written.
#include <regex>

#include "archives.hpp"
#include "classroom.hpp"
#include "grading/lab.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace fs = std::filesystem;
namespace {

struct Manual : Classroom {
  Manual() {
    environment["GPULAB_COURSE_DIR"] = std::nullopt;
    write_script("clone/gpulab", R"(exec "$TOOL" "$@")");
    std::string language;
    for (const std::string& line : split_lines(read_file(source_root() / "docs/instructors.md"))) {
      if (line.starts_with("```")) {
        language = line.substr(3);
      } else if (language == "toml") {
        course_file += line + "\n";
      } else if (language == "sh") {
        if (line.starts_with("./gpulab")) commands.emplace_back();
        commands.back() += line + "\n";
      }
    }
    write("term/course.toml", course_file);
  }

  /// Runs a command in the instructor's clone.
  std::string expect(int code, const std::string& command) const {
    const Outcome outcome = shell("cd clone && " + command);
    REQUIRE_MESSAGE(outcome.code == code, command, outcome.output);
    return outcome.output;
  }

  /// The manual's next command, which must hold these words.
  const std::string& next(const std::string& words) {
    REQUIRE_MESSAGE(contains(commands.at(taken), words), commands.at(taken));
    return commands.at(taken++);
  }

  static std::string solution(const std::string& file) {
    return read_file(source_root() / "solutions" / file);
  }

  std::string course_file;
  std::vector<std::string> commands;
  std::size_t taken = 0;
};

TEST_CASE_FIXTURE(Manual, "the instructors' manual, from the first handout to the final marks") {
  write("term/gradebook.csv",
        "Student,ID,SIS Login ID,Section,Lab 1 (71),Lab 2 (72),Final (79)\n    Points "
        "Possible,,,,100,100,100\n"
        "Ann,1,alee,A,,,\nBo,2,bli,A,,,\nCy,3,cng,A,,,\nDi,4,doz,A,,,\n");
  expect(0, next("release"));
  CHECK(fs::exists(path("handout/labs/02-memory-access/lab.toml")));
  expect(0, next("notes"));
  CHECK(fs::exists(path("site/index.html")));

  const Lab first = load_lab(source_root() / "labs/01-vector-ops");
  const Lab second = load_lab(source_root() / "labs/02-memory-access");
  const std::string multiply = solution(first.name + "/multiply.cu");
  const std::string points = std::to_string(first.task("multiply").points);
  std::vector<Packed> whole = {{"submission.toml", "format = 1\nauthors = ['alee', 'bli']\n"}};
  for (const Task& task : first.tasks)
    whole.push_back({task.file_name(), solution(first.name + "/" + task.file_name())});
  write("term/01.zip",
        zip({{"ann_1_10_01-vector-ops.zip", zip(whole)}, {"cy_3_11_task1.cu", multiply}}));
  const std::string grade_first = next("grade 01 ../term/01.zip");
  CHECK_HAS(expect(1, grade_first), "No task has the name of `cy_3_11_task1.cu`");

  write("term/mapping-01.csv", "path,task\ncy_3_11_task1.cu,multiply\n");
  expect(0, next("--mapping"));
  const std::string imported =
      "Lab 1 (71)\nPoints Possible,,,,100\nAnn,1,alee,A,100\nBo,2,bli,A,100\nCy,3,cng,A," + points +
      "\n";
  CHECK_HAS(read("term/graded/01/import.csv"), imported);

  write("term/01-late.zip",
        zip({{"di_LATE_4_12_01-vector-ops.zip", zip({whole.begin() + 1, whole.end()})}}));
  const std::string late_batch = next("01-late.zip");
  CHECK_HAS(expect(1, late_batch), "Di (4): Canvas marks it late");
  write("term/times-01.csv", "student,time\ndoz,2026-02-08 09:00\n");
  replace("term/course.toml", "name = \"01\"", "name = \"01\"\ntimes = \"times-01.csv\"");
  expect(0, late_batch);
  expect(0, grade_first);
  CHECK_HAS(read("term/graded/01/import.csv"),
            imported + "Di,4,doz,A,90\n");  // 2 days late, with 1 slip day.

  write("term/mail/01-vector-ops.zip", zip({whole.begin() + 1, whole.end()}));
  CHECK_HAS(expect(1, next("--student cng")), "Cy (3): the export gives no time");
  write("term/times-01.csv", read("term/times-01.csv") + "cng,2026-02-07 09:00\n");
  CHECK_HAS(expect(0, next("--preview")), "Cy (3): none -> 100");
  expect(0, next("--keep-higher"));

  const std::string final_marks = next("gradebook");
  CHECK_HAS(expect(2, final_marks), "holds no grades for 02-memory-access");
  write("term/02.zip", zip({{"ann_1_20_" + second.tasks[0].file_name(), "// no time"}}));
  std::string grade_second = std::regex_replace(grade_first, std::regex("01"), "02");
  expect(0, grade_second.replace(grade_second.find("Lab 1"), 5, "Lab 2"));
  write("term/exam.csv", "student,points\nalee,60\nbli,30\ncng,45\ndoz,0\n");
  expect(0, final_marks);
  CHECK_HAS(
      read("term/final/import.csv"),  // (Lab 01 + 2 * 0 + the exam) / 4
      "Final (79)\nPoints "
      "Possible,,,,100\nAnn,1,alee,A,50\nBo,2,bli,A,37.5\nCy,3,cng,A,43.75\nDi,4,doz,A,22.5\n");
  CHECK(taken == commands.size());
}

}  // namespace
}  // namespace gpulab::classroom
