// A term through the real commands, with two labs: 90-fixture (twice 60, negate 40) and 93-clamp
// (100, and 20 for written work).
#pragma once

#include "classroom.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {

struct ShortTerm : Classroom {
  ShortTerm() {
    std::filesystem::copy(
        gpulab::tool::source_root() / "autograder/tool/classroom/tests/term-course", path(""),
        std::filesystem::copy_options::recursive);
    write("staff/canvas.csv",
          "Student,ID,SIS Login ID,Section,Labs (7)\n    Points Possible,,,,50\nAnn,1,alee,A,\n"
          "Bo,2,bli,A,\nCy,3,cng,A,\nDi,4,dio,A,\nEd,5,eoz,A,\nFay,6,fay,A,\n");
  }

  std::string expect(int code, const cli::Args& arguments) const {
    const auto outcome = tool(arguments);
    REQUIRE_MESSAGE(outcome.code == code, outcome.output);
    return outcome.output;
  }

  /// Runs the tool in the student's copy of the handout.
  std::string as_student(const std::string& who, const cli::Args& arguments, int code = 0) {
    const auto instructors = environment["GPULAB_COURSE_DIR"];
    environment["GPULAB_COURSE_DIR"] = path(who);
    std::string output = expect(code, arguments);
    environment["GPULAB_COURSE_DIR"] = instructors;
    return output;
  }

  void hand_in(const std::string& who, const std::string& lab, const std::string& zip,
               const cli::Args& authors) {
    cli::Args arguments = {"pack", lab, "--out", path(zip), "--no-check"};
    for (const std::string& id : authors) arguments.insert(arguments.end(), {"--author", id});
    as_student(who, arguments);
  }

  void solve_clamp(const std::string& who, const std::string& loop,
                   const std::string& value) const {
    write(who + "/labs/93-clamp/clamp_all.cpp",
          "void clamp_all(const int* in, int* out, int n) { for (int i = 0; " + loop +
              "; ++i) out[i] = " + value + "; }\n");
  }

  std::string grade_lab(int code, const std::string& lab, cli::Args more = {},
                        const std::string& source = "") const {
    more.insert(more.begin(), {"grade", lab, source.empty() ? "inbox/" + lab : source, "--out",
                               "staff/" + lab, "--course", "staff/course.toml"});
    return expect(code, more);
  }

  std::string gradebook(int code) const {
    return expect(code, {"gradebook", "--course", "staff/course.toml", "--out", "final",
                         "--gradebook", "staff/canvas.csv"});
  }

  void append(const std::string& file, const std::string& text) const {
    write(file, read(file) + text);
  }
};

}  // namespace gpulab::classroom
