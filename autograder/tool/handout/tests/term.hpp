// The fixture course with a second lab, and a student's copy of it.
#pragma once

#include "cli/tests/workspace.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

using cli::Args;

class Term : public cli::Workspace {
 public:
  Term() {
    as_instructor({"new-lab", "91-later", "--from", "90"});
    write("labs/published.txt", "90-fixture\n91-later\n");
  }

  /// Each of these expects an exit status, and returns what was printed.
  std::string as_instructor(const Args& arguments, int status = 0) {
    return in_course(path(""), arguments, status);
  }
  std::string as_student(const Args& arguments, int status = 0) {
    return in_course(path("student"), arguments, status);
  }
  std::string in_course(const std::filesystem::path& root, const Args& arguments, int status = 0) {
    environment["GPULAB_COURSE_DIR"] = root;
    const tool::Outcome outcome = tool(arguments);
    REQUIRE_MESSAGE(outcome.code == status, outcome.output);
    return outcome.output;
  }

  std::string sh(const std::string& line) const {
    const tool::Outcome outcome = shell("set -e; " + line);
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

  /// A new lab, a copied folder and a draft. All that is about them has the word "surprise".
  void add_own_labs() {
    as_instructor({"new-lab", "00-surprise", "--title", "A surprise"});
    sh(R"(for part in labs solutions; do cp -r $part/90-fixture $part/90-fixture-surprise; done
      mkdir -p labs/95-draft lectures/figures lectures/examples/00-surprise
      echo '![a](figures/a.svg) [b](more.md)' >>lectures/00-surprise.md
      echo '# surprise' | tee labs/95-draft/{README.md,lab.toml} lectures/{95-notes.md,more.md} \
        lectures/figures/a.svg lectures/examples/00-surprise/a.cu
      echo 'Next is [a surprise](00-surprise.md).' >>lectures/90-fixture.md)");
    write("lectures/syllabus.md",
          "# Syllabus\n\n| Lab |\n|---|\n| [Fixture](90-fixture.md) |\n"
          "| [A surprise](00-surprise.md) |\n| A surprise, again |\n"
          "| [A copy](../labs/90-fixture-surprise/README.md) |\n\n"
          "See the [figures](figures/) and [examples](examples/).\n");
  }

  /// The files in a handout or a site that give something of those labs away.
  std::string traces_of_own_labs(const std::string& folder) const {
    return sh("cd " + folder + "; find . -name '*surprise*' -o -name '95-*';" +
              "grep -rilw surprise . --exclude-dir={autograder,common,docs} || true");
  }

  bool has(const std::string& name) const { return is_taken(path(name)); }

  /// Changes if any file under a folder does, but for what `update` keeps for itself.
  std::string snapshot(const std::string& folder) const {
    return sh("find " + folder +
              " -name .gpulab -prune -o -type f -exec cksum {} + | sort | cksum");
  }
};

}  // namespace gpulab::handout
