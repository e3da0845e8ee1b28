#include "classroom/grade/hidden_tests.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "grading/program_builder.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

void compile_test_file(const fs::path& source, const fs::path& object, const Lab& lab) {
  // Without debug information, so that no finding names a line of the tests.
  Command command{.arguments = {built_file("c++"), "-std=c++20", "-O1", "-g0", "-fPIE", "-I",
                                lab.folder, "-I", lab.folder / "tests", "-c", source, "-o", object},
                  .environment = compiler_environment(),
                  .limits = compiler_limits()};
  for (const std::string& flag : test_flags(lab)) command.arguments.push_back(flag);
  const Outcome outcome = run_in_turn(command);
  if (outcome.succeeded()) return;
  require_sound_compiler(outcome, false);
  throw Error(fmt::format("the hidden tests in {} do not compile:\n{}", display_path(source),
                          join(compile_failure(outcome).details, "\n")));
}

}  // namespace

HiddenTests compile_hidden_tests(const fs::path& folder, const Lab& lab, const fs::path& scratch) {
  HiddenTests tests;
  if (folder.empty()) return tests;
  const std::vector<fs::path> sources = files_in(folder, {".cpp"});
  if (sources.empty()) {
    throw Error(
        fmt::format("{} holds no hidden tests. Name each file after its task, as in {}.cpp.",
                    display_path(folder), lab.tasks.front().name));
  }
  const Args all_tasks = load_lab(lab.folder).task_names();  // Assigned or not.
  for (const fs::path& source : sources) {
    const std::string task = source.stem();
    if (!contains(all_tasks, task)) {
      throw Error(fmt::format("{} is named after no task. {}", display_path(source),
                              suggest(task, all_tasks)));
    }
    tests.objects[task] = scratch / (task + ".hidden.o");
  }
  parallel_for(sources.size(), [&](std::size_t i) {
    compile_test_file(sources[i], tests.objects.at(sources[i].stem()), lab);
  });
  for (const auto& [task, object] : tests.objects) tests.key.add(task).add(read_file(object));
  return tests;
}

}  // namespace gpulab::classroom
