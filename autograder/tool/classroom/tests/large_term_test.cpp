#include <fmt/format.h>
#include <sys/resource.h>

#include "classroom.hpp"
#include "classroom/grade/records_json.hpp"
#include "classroom/grade/results_folder.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// Unlike wall time, it changes little on a busy machine.
double user_seconds_of_children() {
  rusage usage = {};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec) + 1e-6 * usage.ru_utime.tv_usec;
}

TEST_CASE_FIXTURE(Classroom, "final marks for 3,000 students in all labs take seconds") {
  constexpr int students = 3000;
  environment["GPULAB_COURSE_DIR"] = std::nullopt;
  std::string roster = "Student,ID,SIS User ID,SIS Login ID,Section,Labs (7)\n";
  std::string times = "student,time\n";
  ClassState state{Platform::canvas};
  for (int i = 0; i < students; ++i) {
    const Student student{std::to_string(10'000 + i), fmt::format("Müller, No. {}", i)};
    roster += fmt::format("\"{}\",{},s{},login{},A,\n", student.name, student.id, i, i);
    if (i % 10 == 1) times += fmt::format("login{},2025-03-09 10:00\n", i);
    state.members.push_back(
        {.student = student,
         .people = {{student, {fmt::format("s{}", i), fmt::format("login{}", i)}}},
         .work = "0123456789abcdef",
         .arrival = {.on_canvas = true}});
  }
  write("roster.csv", roster);
  write("times.csv", times);
  std::string course =
      "roster = 'roster.csv'\ntime_zone = 'UTC'\n[late]\npercent_per_day = 10\ntrust_canvas = "
      "true\n";
  for (const std::filesystem::path& folder : Course{source_root()}.lab_folders()) {
    const Lab lab = load_lab(folder);
    course += fmt::format(
        "[[lab]]\nname = '{0}'\nresults = '{0}'\ndue = '2025-03-08 23:59'\ntimes = "
        "'times.csv'\nwritten = false\n",
        lab.name);
    Grade grade{.student = {}, .max_score = 100};
    for (const Task& task : lab.tasks)
      grade.tasks.push_back({task.name, 1.0 * task.points, 1.0 * task.points, "passed"});
    write(lab.name + ".json", nlohmann::json{{"grade", grade}}.dump(2));
    ResultsFolder(path(lab.name), lab).save(state);
    write(lab.name + "/run.json", "{}");
    for (const Member& member : state.members) {
      std::filesystem::create_hard_link(
          path(lab.name + ".json"), path(lab.name + "/.records/" + member.student.id + ".json"));
    }
  }
  write("course.toml", course);

  const double before = user_seconds_of_children();
  const Outcome outcome =
      tool({"gradebook", "--course", "course.toml", "--out", "final", "--gradebook", "roster.csv"});
  const double seconds = user_seconds_of_children() - before;
  MESSAGE("gradebook took ", seconds, " s of processor time");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output.substr(0, 2000));
  CHECK_HAS(read("final/import.csv"),
            "10000,s0,login0,A,100\n\"Müller, No. 1\",10001,s1,login1,A,90\n");
  CHECK(seconds < 20);
}

}  // namespace
}  // namespace gpulab::classroom
