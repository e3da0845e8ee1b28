// Writes the bundle.
#include <fmt/format.h>

#include <random>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "classroom/gradescope/bundle.hpp"
#include "classroom/import/sheet.hpp"
#include "classroom/marks/course_file.hpp"
#include "classroom/output/zip.hpp"
#include "cli/terminal.hpp"
#include "handout/archive.hpp"
#include "handout/contents.hpp"
#include "toolchain/libraries.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom::gradescope {
using namespace tool;
using handout::Files;
using handout::files_under;
using handout::load_file;
namespace {

constexpr const char* own_image = "debian-13";

std::string in_course(const std::string& path) { return fs::path(course_folder) / path; }

void add_tool(Files& files) {
  const fs::path root = source_root();
  std::vector<std::string> paths = handout::tool_sources(root);
  const auto is_skipped = [](const std::string& name) {
    return name == "tests" || handout::is_leftover(name);
  };
  for (const char* folder : {"autograder/tool/classroom", "autograder/tool/sandbox"}) {
    for (const std::string& path : files_under(root, folder, is_skipped)) paths.push_back(path);
  }
  paths.insert(paths.end(), {"CMakeLists.txt", "LICENSE"});
  for (const std::string& path : paths) files[in_course(path)] = load_file(root / path);
  for (const char* script : {"setup.sh", "run_autograder"}) {
    files[script] = {read_file(root / "autograder/tool/classroom/gradescope" / script), true};
  }
}

/// This machine's own copies, so that the bundle builds with the versions that this tool did.
void add_headers(Files& files) {
  const auto take = [&](const fs::path& include, const char* folder) {
    for (const std::string& path : files_under(include, folder)) {
      files["headers/include/" + path] = load_file(include / path);
    }
  };
  const auto declare = [&](const char* name, const char* definitions) {
    files[fmt::format("headers/lib/cmake/{0}/{0}Config.cmake", name)] = {fmt::format(
        "get_filename_component(folder ${{CMAKE_CURRENT_LIST_DIR}}/../../../include ABSOLUTE)\n"
        "add_library({0}::{0} INTERFACE IMPORTED)\n"
        "set_target_properties({0}::{0} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${{folder}}\n"
        "                      INTERFACE_COMPILE_DEFINITIONS \"{1}\")\n",
        name, definitions)};
  };
  take(GPULAB_TOML_INCLUDE, "toml++");
  take(GPULAB_DOCTEST_INCLUDE, "doctest");
  declare("doctest", "");
  take(GPULAB_FMT_INCLUDE, "fmt");
  declare("fmt", "FMT_HEADER_ONLY=1;FMT_DEPRECATED_HEAVY_CORE");
  take(GPULAB_JSON_INCLUDE, "nlohmann");
  declare("nlohmann_json", "");
}

void add_lab(Files& files, const Course& course, const Lab& lab) {
  std::vector<std::string> paths = files_under(course.root, "labs/" + lab.name);
  for (const Task& task : lab.tasks) {
    paths.push_back(
        (course.solution_folder(lab) / task.file_name()).lexically_relative(course.root));
  }
  for (const std::string& path : paths) files[in_course(path)] = load_file(course.root / path);
}

/// Only what decides this lab's score: the instructor's own file may name students.
void add_policy(Files& files, const Lab& lab, const LabPolicy& policy) {
  std::string text = fmt::format("format = 1\n\n[[lab]]\nname = {}\n", toml_string(lab.name));
  if (!policy.hidden_tests.empty()) {
    text += "hidden_tests = \"hidden\"\n";
    for (const std::string& path : files_under(policy.hidden_tests, "")) {
      files["private/hidden/" + path] = load_file(policy.hidden_tests / path);
    }
  }
  std::vector<std::string> tasks;
  for (const auto& [task, points] : policy.points) {
    text += fmt::format("points.{} = {}\n", toml_string(task), points);
    tasks.push_back(toml_string(task));
  }
  text += fmt::format("tasks = [{}]\n", join(tasks));
  for (const Voided& voided : policy.voided) {
    text += fmt::format("\n[[lab.void]]\ntask = {}\n{} = {}\nreason = {}\n",
                        toml_string(voided.task), voided.test.empty() ? "budget" : "test",
                        toml_string(voided.test + voided.budget), toml_string(voided.reason));
  }
  files[course_file] = {text};
}

/// A group of packages says in its own file why it does not work on an image.
void require_packages(const Lab& lab, const std::string& image) {
  const std::string mark = "# " + image + ": ";
  for (const std::string& group : joined(lab.packages, library_packages(lab.libraries))) {
    const fs::path table = source_root() / "cmake/packages" / (group + ".txt");
    if (!fs::exists(table)) {
      throw Error(fmt::format("{} needs the packages `{}`, and there is no {}", lab.name, group,
                              display_path(table)));
    }
    for (const std::string& line : split_lines(read_file(table))) {
      if (!line.starts_with(mark)) continue;
      throw Error(fmt::format(
          "{} cannot run on the image {}: {}.{} See docs/clusters.md#another-image.", lab.name,
          image, line.substr(mark.size()),
          image == own_image
              ? ""
              : fmt::format("\nTo export it for Debian 13, add `--image {}`.", own_image)));
    }
  }
}

/// Only an earlier bundle is replaced.
void require_destination(const fs::path& out) {
  if (out.extension() != ".zip") {
    throw Error(fmt::format("--out {}: Gradescope takes a .zip", display_path(out)));
  }
  cli::require_outputs({out});
  if (fs::exists(out) && !handout::archive_holds(out, "run_autograder")) {
    throw Error(fmt::format("{} is not an autograder, and is left as it is. Name another --out.",
                            display_path(out)));
  }
}

}  // namespace

int export_bundle(const cli::ExportOptions& options) {
  const Course course = current_course();
  const Lab lab = course.find_lab(options.lab);
  require_packages(lab, options.image);
  LabPolicy policy = load_policy(options.course_file, course, lab);
  const fs::path out = options.out.empty() ? fs::path(lab.name + "-gradescope.zip") : options.out;
  require_destination(out);

  const Settings settings{lab.name, options.seed.value_or(std::random_device()()),
                          options.megabytes, 60 * options.minutes};

  Files files;
  add_tool(files);
  add_headers(files);
  add_lab(files, course, lab);
  add_policy(files, lab, policy);
  files[settings_file] = {settings.toml()};
  const bool needs_docker = options.image == own_image;
  if (needs_docker) {
    files["Dockerfile"] =
        load_file(source_root() / "autograder/tool/classroom/gradescope/Dockerfile");
  }
  std::vector<ZipEntry> entries;
  for (const auto& [path, file] : files) entries.push_back({path, file.bytes, file.executable});
  write_file(out, zip_bytes(entries));

  if (!policy.speed_points.empty())
    fmt::print("Speed points are left out: Gradescope has no GPU.\n");
  if (!lab.written.empty()) fmt::print("Written work is left to Gradescope's manual grading.\n");
  policy.speed_points.clear();
  fmt::print("Wrote {}. It holds the solution, so keep it from students.\n", display_path(out));
  if (needs_docker) {
    fmt::print(
        "Unpack it, run `docker build` there, and push the image to a private repository.\n"
        "Name that under \"Manual Docker Configuration\", in ");
  } else {
    fmt::print("Upload it as the autograder of ");
  }
  fmt::print("an assignment with {} autograder points, {} MB and {}.\n",
             points_text(policy.max_score()), settings.megabytes,
             plural(settings.seconds / 60, "minute"));
  return 0;
}

}  // namespace gpulab::classroom::gradescope
