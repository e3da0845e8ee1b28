// gpulab test, prove and skeleton
#include <fmt/format.h>

#include "authoring/proof.hpp"
#include "authoring/skeleton.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/handout_commands.hpp"
#include "cli/terminal.hpp"
#include "grading/checker.hpp"
#include "grading/course.hpp"
#include "toolchain/libraries.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

/// Returns how many of the claims are false.
std::size_t print_claims(const std::vector<Claim>& claims) {
  const Style style = Style::of(stdout);
  std::size_t failed = 0;
  for (const Claim& claim : claims) {
    fmt::print("  {}  {}\n", claim.problem ? style.bad("FAIL") : style.good("PASS"), claim.text);
    if (!claim.problem) continue;
    for (const std::string& line : split_lines(*claim.problem)) fmt::print("        {}\n", line);
    ++failed;
  }
  std::fflush(stdout);
  return failed;
}

/// Every group but the linters', and Thrust's, for which the toolkit may stand in.
Args all_package_groups() {
  Args groups;
  for (const fs::path& file : files_in(source_root() / "cmake/packages", {".txt"})) {
    if (!contains(file.stem().string(), "lint") && file.stem() != "thrust")
      groups.push_back(file.stem());
  }
  return groups;
}

void say_nvcc_is_absent() {
  fmt::print("  {}  nvcc was not found, so nothing was compiled for a real GPU\n",
             Style::of(stdout).caution("SKIP"));
}

}  // namespace

void TestOptions::declare(Parser& parser) {
  parser.command("test", authors, "Run the project's own tests, or those of one lab");
  parser.lab(lab);
  parser.rest(ctest_arguments);
  parser.footer("Arguments after -- are passed to ctest.");
}

int test_command(const TestOptions& options) {
  require_whole_course(source_root(), "test");
  std::vector<std::string> ctest = {built_file("ctest"),
                                    "--test-dir",
                                    build_folder(),
                                    "--output-on-failure",
                                    "--no-tests=error",
                                    "--parallel",
                                    std::to_string(processor_count())};
  if (options.lab.empty()) {
    make_ready({.description = "everything",
                .packages = joined({"--available"},
                                   joined(all_package_groups(), library_packages({"thrust"}))),
                .options = {"-DBUILD_TESTING=ON"},
                .targets = {"all"}});
  } else {
    const Lab lab = current_course().find_lab(options.lab);
    prepare_lab(lab);
    ctest.insert(ctest.end(), {"--label-regex", "^" + lab.name + "$"});
  }
  ctest.insert(ctest.end(), options.ctest_arguments.begin(), options.ctest_arguments.end());
  const Outcome outcome = run_process({.arguments = ctest, .pass_through = true});
  if (!find_nvcc()) say_nvcc_is_absent();
  return outcome.succeeded() ? 0 : 1;
}

void ProveOptions::declare(Parser& parser) {
  parser.command("prove", authors, "Check that a lab accepts right answers and rejects wrong ones");
  parser.lab(lab).required();
  parser.choice("--only", {"simulator", "nvcc"}, part, "Do one half of the proof");
  parser.number("--seed", seed, 0, largest_seed, "Choose the tests' random inputs");
}

int prove_command(const ProveOptions& options) {
  const Course course = current_course();
  const Lab lab = course.find_lab(options.lab);
  std::size_t failed = 0;
  if (options.part != "nvcc") {
    failed += print_claims(prove_files(course, lab));
    failed += print_claims(prove_verdicts(course, lab, options.seed));
  }
  if (options.part != "simulator" && lab.runtime->nvcc_pass() != nullptr) {
    if (!find_nvcc() && options.part.empty()) {
      say_nvcc_is_absent();
    } else {
      failed += print_claims(prove_nvcc(course, lab));
    }
  }
  fmt::print("{}: {}\n", lab.name, failed == 0 ? "proved" : plural(failed, "claim") + " failed");
  return failed == 0 ? 0 : 1;
}

void SkeletonOptions::declare(Parser& parser) {
  parser.command("skeleton", authors, "Write a lab's skeletons from its solutions");
  parser.lab(lab).required();
  parser.flag("--force", force, "Overwrite a file even if it seems to hold someone's work");
}

int skeleton_command(const SkeletonOptions& options) {
  const Course course = current_course();
  const Lab lab = course.find_lab(options.lab);
  // Nothing is written until all is known to be well.
  std::vector<Source> changed;
  for (const Task& task : lab.tasks) {
    const fs::path file = lab.folder / task.file_name();
    const std::string skeleton =
        make_skeleton(load_source(course.solution_folder(lab) / task.file_name()));
    if (fs::exists(file)) {
      const std::string present = read_file(file);
      if (present == skeleton) continue;
      if (!options.force && not_started_line(present) == 0) {
        throw Error(
            fmt::format("{} does not call not_started(), so it may hold someone's work. "
                        "Nothing was written; --force overwrites it.",
                        display_path(file)));
      }
    }
    changed.push_back({file, skeleton});
  }
  const fs::path backups = course.backup_folder() / "labs" / lab.name;
  for (const Source& skeleton : changed) {
    if (fs::exists(skeleton.path)) {
      const fs::path copy = backups / fs::path(skeleton.path).filename();
      write_file(copy, read_file(skeleton.path));
      fmt::print("kept the old file as {}\n", display_path(copy));
    }
    write_file(skeleton.path, skeleton.text);
    fmt::print("wrote {}\n", display_path(skeleton.path));
  }
  if (changed.empty()) fmt::print("The skeletons of {} are up to date.\n", lab.name);
  return 0;
}

}  // namespace gpulab::cli
