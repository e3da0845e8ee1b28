// Compiles a task's source and links it to the course's own tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "grading/forbidden_use.hpp"
#include "grading/lab.hpp"
#include "grading/results.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/execution_context.hpp"

namespace gpulab::tool {

struct Program {
  Pass pass = {};
  std::string source = {};              ///< A test may read it as it runs.
  fs::path path = {};                   ///< Empty if there is a failure.
  Key key = {};                         ///< Of everything that went into it.
  std::optional<Failure> failure = {};  ///< It does not compile, or uses something forbidden.
  std::vector<Finding> findings = {};   ///< What the simulator does not support.
};

/// The compiler sees only copies of the task's file and the lab's headers, in a folder of their
/// own. The functions may be called from several threads, and cache what they make.
class ProgramBuilder {
 public:
  /// For a pass of one of the runtimes of a lab that has been prepared. For nvcc,
  /// `architecture` is "native" or a name such as "sm_75".
  ProgramBuilder(Lab lab, std::shared_ptr<const Runtime> runtime, Pass pass,
                 const std::string& architecture = "native");

  /// One whose programs gdb can step through. Its pass must be on the simulator.
  ProgramBuilder for_debugging() const;

  /// One whose programs estimate their times, on the lab's card or else an H100. Likewise.
  ProgramBuilder for_estimates() const;

  const Runtime& runtime() const { return *runtime_; }
  const Pass& pass() const { return pass_; }
  bool uses_nvcc() const { return runtime_->uses_nvcc(pass_.name); }

  /// The lab's own tests of a task, compiled.
  fs::path tests_object(const Task& task) const;

  Program build(const Task& task, const std::string& source, const fs::path& tests,
                const ExecutionContext& execution) const;

  /// The names of the task's tests in this pass, in order. No student's code runs to find them.
  std::vector<std::string> test_names(const Task& task, const fs::path& tests) const;

  /// Of everything that goes into a program, but for the source and the tests.
  const Key& key() const { return key_; }

 private:
  Placeholders placeholders_for(const std::string& architecture) const;
  const CompileRule& rule_for(const Task& task) const;
  Args all_libraries() const;  ///< With those that the compiler adds by itself.
  bool allows(const Task& task, const std::string& source, const ForbiddenName& use,
              const std::string& section) const;

  /// Compiles the task alone, as `command` would, and leaves its object ready to link in `task.o`.
  /// Sets the program's failure if the task uses something forbidden.
  Outcome compile_alone(const Task& task, Command command, const ExecutionContext& execution,
                        Program& program) const;

  Lab lab_;
  std::shared_ptr<const Runtime> runtime_;
  Pass pass_;
  std::vector<fs::path> companions_;  ///< The lab's headers and `files`.
  CompileSettings settings_;
  Placeholders placeholders_;  ///< For a task that runs on any card.
  Key key_;
};

/// Installs a lab's packages, and builds its runtimes and its tests.
void prepare_lab(const Lab& lab);

/// What CMake gives the compiler for a lab's tests, once the lab is prepared.
Args test_flags(const Lab& lab);

}  // namespace gpulab::tool
