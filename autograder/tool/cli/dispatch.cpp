#include "cli/dispatch.hpp"

#include "base/process.hpp"
#include "cli/bench_commands.hpp"
#include "cli/classroom_commands.hpp"
#include "cli/commands.hpp"
#include "cli/handout_commands.hpp"
#include "cli/notes_command.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
namespace {

/// Builds a helper program, which is a CMake target in bin/, and becomes it.
[[noreturn]] void become(const std::string& program, const std::string& description,
                         Args arguments) {
  arguments.insert(arguments.begin(), tool::helper_program(program, description));
  tool::replace_process(arguments);
}

/// `run` takes two options as compilers spell them, and `exec` needs no -- before its command.
Args in_standard_form(Args words) {
  for (std::size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
    if (words[0] == "run" && (words[i] == "-fopenmp" || words[i].starts_with("-arch"))) {
      words[i].insert(0, "-");
    } else if (words[0] == "exec" && !words[i].starts_with('-') && words[i - 1] != "--gpu") {
      words.insert(words.begin() + static_cast<long>(i), "--");
      break;
    }
  }
  return words;
}

}  // namespace

int dispatch(int argc, char** argv) {
  const Args arguments(argv + 1, argv + argc);
  const auto bench = [&]() -> int {
    become("gpulab-bench", "the tool behind " + arguments.front(), arguments);
  };
  const auto handout = [&]() -> int {
    become("gpulab-handout", "the handout commands", arguments);
  };
  const auto classroom = [&]() -> int {
    require_whole_course(tool::source_root(), arguments.front());
    tool::make_ready({.packages = {"grade"}});
    become("gpulab-classroom", "the class grader", arguments);
  };
  // Only the class grader reads a course file.
  const auto release = [&] {
    return parsed<ReleaseOptions>().has_course() ? classroom() : handout();
  };
  const auto site = [&]() -> int {
    tool::make_ready(
        {.packages = parsed<NotesOptions>().check ? Args{"markdown"} : Args{"markdown", "notes"}});
    become("gpulab-site", "the tool behind notes", arguments);
  };
  const std::vector<Subcommand> commands = {subcommand(check_command),
                                            subcommand(run_command),
                                            subcommand(exec_command),
                                            subcommand(list_command),
                                            subcommand(hint_command),
                                            subcommand(doctor_command),
                                            {declare_options<BenchOptions>, bench},
                                            {declare_options<ViewOptions>, bench},
                                            {declare_options<StudyOptions>, bench},
                                            {declare_options<NotesOptions>, site},
                                            {declare_options<InitOptions>, handout},
                                            {declare_options<PackOptions>, handout},
                                            {declare_options<UpdateOptions>, handout},
                                            {declare_options<ReleaseOptions>, release},
                                            {declare_options<NewLabOptions>, handout},
                                            {declare_options<GradeOptions>, classroom},
                                            {declare_options<GradebookOptions>, classroom},
                                            {declare_options<ExportOptions>, classroom},
                                            subcommand(test_command),
                                            subcommand(prove_command),
                                            subcommand(skeleton_command)};
  return run_program(in_standard_form(arguments), commands);
}

}  // namespace gpulab::cli
