// The fixture course with a second lab, and a student's copy of it.
#pragma once

#include "cli/tests/workspace.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

using cli::Words;

class Term : public cli::Workspace {
 public:
  Term() { as_instructor({"new-lab", "91-later", "--from", "90"}); }

  /// Each of these expects an exit status, and returns what was printed.
  std::string as_instructor(const Words& arguments, int status = 0) {
    return in_course(path(""), arguments, status);
  }
  std::string as_student(const Words& arguments, int status = 0) {
    return in_course(path("student"), arguments, status);
  }
  std::string in_course(const std::filesystem::path& root, const Words& arguments, int status = 0) {
    environment["GPULAB_COURSE_DIR"] = root;
    const grading::Outcome outcome = tool(arguments);
    REQUIRE_MESSAGE(outcome.code == status, outcome.output);
    return outcome.output;
  }

  std::string sh(const std::string& line) const {
    const grading::Outcome outcome = shell("set -e; " + line);
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
    return outcome.output;
  }

  /// Releases lab 90 into out/, and copies that to student/.
  void hand_out() {
    as_instructor({"release", "out", "--labs", "90"});
    sh("cp -r out student");
  }

  /// Gives lab 90 a file to write in, and a data file.
  void add_written_work() const {
    write("labs/90-fixture/report.md", "Why is it fast?\n");
    write("labs/90-fixture/table.txt", "1 2 3\n");
    replace("labs/90-fixture/lab.toml", "[read]",
            "files = ['table.txt']\n[[written]]\nname = 'report'\nfile = 'report.md'\npoints = 5\n"
            "rubric = 'It says why.'\n[read]");
  }

  bool has(const std::string& name) const { return is_taken(path(name)); }

  /// Changes if any file under a folder does, but for what `update` keeps for itself.
  std::string snapshot(const std::string& folder) const {
    return sh("find " + folder +
              " -name .gpulab -prune -o -type f -exec cksum {} + | sort | cksum");
  }
};

}  // namespace gpulab::handout
