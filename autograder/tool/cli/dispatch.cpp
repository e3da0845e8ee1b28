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

/// A command that a helper program runs. `start` is called once the command line is accepted.
template <typename Options>
Subcommand delegated(const std::function<int()>& start) {
  return {subcommand<Options>(nullptr).declare, start};
}

/// Builds a helper program, which is a CMake target in bin/, and becomes it.
[[noreturn]] void become(const std::string& program, const std::string& description,
                         Args arguments) {
  arguments.insert(arguments.begin(), tool::helper_program(program, description));
  tool::replace_process(arguments);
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
    prepare_classroom();
    become("gpulab-classroom", "the class grader", arguments);
  };
  NotesOptions notes;
  const auto site = [&]() -> int {
    prepare_site(notes);
    become("gpulab-site", "the tool behind notes", arguments);
  };
  const std::vector<Subcommand> commands = {subcommand(check_command),
                                            subcommand(run_command),
                                            subcommand(list_command),
                                            subcommand(hint_command),
                                            subcommand(doctor_command),
                                            delegated<BenchOptions>(bench),
                                            delegated<ViewOptions>(bench),
                                            delegated<StudyOptions>(bench),
                                            {[&](Parser& parser) { notes.declare(parser); }, site},
                                            delegated<InitOptions>(handout),
                                            delegated<PackOptions>(handout),
                                            delegated<UpdateOptions>(handout),
                                            delegated<ReleaseOptions>(handout),
                                            delegated<NewLabOptions>(handout),
                                            delegated<GradeOptions>(classroom),
                                            delegated<GradebookOptions>(classroom),
                                            delegated<ExportOptions>(classroom),
                                            subcommand(test_command),
                                            subcommand(prove_command),
                                            subcommand(skeleton_command)};
  return run_program(arguments, commands);
}

}  // namespace gpulab::cli
