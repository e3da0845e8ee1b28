// A class for the fixture lab, whose tasks are twice (60 points) and negate (40).
#pragma once

#include "cli/tests/workspace.hpp"

namespace gpulab::classroom {

struct Classroom : cli::Workspace {
  Classroom() {
    std::filesystem::create_directory(path("tmp"));
    std::filesystem::permissions(path(".."), std::filesystem::perms::others_exec,
                                 std::filesystem::perm_options::add);
    environment["TMPDIR"] = path("tmp");
  }

  /// The solution, with `before` ahead of it and `inside` at the start of its host function.
  std::string solved(const std::string& task, const std::string& inside = "",
                     const std::string& before = "") const {
    std::string source = read("solutions/90-fixture/" + task + ".cu");
    return before + "\n" + source.insert(source.find("  if (n == 0) return;"), inside + "\n");
  }

  tool::Outcome grade(cli::Args more = {}, const std::string& source = "class") const {
    more.insert(more.begin(), {"grade", "90", source, "--out", "out"});
    return tool(more);
  }

  cli::Json result(const std::string& student) const {
    return cli::Json::parse(read("out/" + student + "/result.json"));
  }

  /// Of negate: "passed", or the kind of its failure.
  std::string verdict(const std::string& student) const {
    const cli::Json task = result(student).at("tasks").at(1);
    return task.at("failure").is_null() ? task.at("status") : task.at("failure").at("kind");
  }
};

}  // namespace gpulab::classroom
