#include "handout/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "authoring/skeleton.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "handout/front_page.hpp"
#include "handout/links.hpp"
#include "handout/manifest.hpp"
#include "handout/omissions.hpp"
#include "handout/rubrics.hpp"
#include "handout/written.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

using Names = std::vector<std::string>;

/// Whether a student needs this file of the lab's folder, which is not one of their own.
bool is_supplied(const Lab& lab, const fs::path& name) {
  const std::string stem = name.stem();
  if (*name.begin() == "tests" && name.extension() == ".cpp") {
    return name.parent_path() == "tests" && contains(lab.task_names(), stem);
  }
  if (sounds_private(name)) return false;
  if (contains(header_extensions, name.extension())) return true;
  if (!name.has_parent_path()) {
    return name == "README.md" || name == "lab.toml" || name == "check_input.cpp" ||
           name == "bench.cu" || name == "bench.cpp" || name == "view.cpp";
  }
  const bool is_attempt = std::ranges::any_of(lab.tasks, [&](const Task& task) {
    return stem.starts_with(task.name) &&
           fs::path(task.file_name()).extension() == name.extension();
  });
  return !is_attempt &&
         contains({"tests", "bench", "view", "study", "data", "figures"}, *name.begin());
}

/// Whether a link from a student's page brings its target into the handout.
bool follows_link(const std::string& target, const std::string& lab) {
  static const Names staff_pages = {"authoring", "clusters", "developing",  "grading",
                                    "handouts",  "harness",  "instructors", "lab-format",
                                    "marks",     "runtimes", "sandbox"};
  const std::string folder = "labs/" + lab + "/";
  if (target.starts_with(folder)) return !sounds_private(target.substr(folder.size()));
  if (target.starts_with("docs/")) return !contains(staff_pages, fs::path(target).stem());
  return target.starts_with("lectures/figures/");
}

/// A handout has no solutions. So a line that runs one goes, and a sentence that says where a
/// figure came from names the command that students have.
std::string without_solution_commands(const std::string& page) {
  if (!contains(page, " --solution")) return page;
  static const std::regex line(R"(\n *(\$ )?(\./)?gpulab [^\n`#]* --solution\b[^\n]*)");
  static const std::regex quoted(
      "`((?:\\./gpulab|gpulab|check|bench|view|study)\\b[^`]*) --solution\\b([^`]*)`");
  return std::regex_replace(std::regex_replace(page, line, ""), quoted,
                            "`$1$2` (run on the reference solution)");
}

class Gatherer {
 public:
  Gatherer(const Course& course, const Selection& selection)
      : course_(course), omissions_(course, selection) {}

  void add_tool() {
    for (const std::string& path : tool_sources(source_root())) {
      if (!omissions_.is_private_figure(path)) take(source_root(), path, "");
    }
    for (const std::string& path : files_under(source_root(), "docs/findings/programs")) {
      take(source_root(), path, "");
    }
    for (const char* path :
         {"gpulab", "CMakeLists.txt", "CMakePresets.json", "LICENSE", ".clang-format", ".clangd",
          "docs/students.md", "docs/findings.md", "docs/installing.md", ".devcontainer/Dockerfile",
          ".devcontainer/devcontainer.json", "packaging/conda/environment.yml",
          "packaging/notebook/gpulab.ipynb"}) {
      take(source_root(), path, "");
    }
  }

  void add_lab(const Lab& lab) {
    const std::string folder = "labs/" + lab.name + "/";
    for (const Task& task : lab.tasks) add_skeleton(lab, task);
    for (const std::string& name : lab.files) take(course_.root, folder + name, lab.name);
    const Names paths = files_under(course_.root, folder);
    for (const std::string& path : paths) {
      if (is_supplied(lab, path.substr(folder.size()))) take(course_.root, path, lab.name);
    }
    add_included(lab, paths);
    add_lecture(lab);
    for (const Written& written : lab.written) add_questions(lab, written);
    files()[folder + "lab.toml"].bytes = without_rubrics(files()[folder + "lab.toml"].bytes);
    for (const std::string& path : paths) {
      if (files().contains(path) || contains(work_files(lab), path.substr(folder.size()))) continue;
      note("left out {}. If students need it, link to it from the lab's README", path);
    }
  }

  /// The opening lecture, the syllabus and the glossary, which belong to no lab.
  void add_front_matter() {
    for (const std::string& path : files_under(course_.root, "lectures")) {
      const bool is_opening =
          path.starts_with("lectures/00-") || path.starts_with("lectures/examples/00-");
      if (path.ends_with("/CMakeLists.txt") || omissions_.hides(path) ||
          omissions_.is_named_after_one(path)) {
        continue;
      }
      if (is_opening || path == "lectures/syllabus.md" || path == "lectures/glossary.md") {
        take(course_.root, path, "");
      }
    }
  }

  void add_workflow(const std::string& host) {
    if (!workflow_paths.contains(host)) return;
    files()[workflow_paths.at(host)] = load_file(source_root() / "autograder/ci" / (host + ".yml"));
  }

  Contents finish(std::vector<Lab> labs, const Assignments& assignments) {
    for (const Lab& lab : labs) {
      if (assignments.contains(lab.name)) assign(lab, assignments.at(lab.name), files());
    }
    std::ranges::stable_sort(labs, {}, [&](const Lab& lab) {
      return (assignments.contains(lab.name) ? assignments.at(lab.name) : Assignment()).position;
    });
    files()["README.md"] = {front_page(labs)};
    files()[".gitignore"] = {
        "/build/\n/build-*/\n/.cache/\n/.gpulab/\n/compile_commands.json\n/study-report/\n/"
        "*.zip\n"};
    files()[".gitattributes"] = {"# Scripts must keep their line ends on Windows.\n* -text\n"};
    const fs::path extras = course_.root / extras_folder;
    for (const std::string& path : files_under(extras, "")) {
      if (path == manifest_name || (files().contains(path) && path != "README.md")) {
        throw Error(fmt::format("{} would replace a file of the handout. Change the course's own.",
                                display_path(extras / path)));
      }
      files()[path] = load(extras, path);
    }
    for (auto& [path, file] : files()) {
      if (!path.ends_with(".md")) continue;
      file.bytes = without_links(path, without_solution_commands(file.bytes),
                                 [&](const std::string& to) { return has(to); });
    }
    return std::move(contents_);
  }

 private:
  Files& files() { return contents_.files; }

  void note(fmt::format_string<const std::string&> text, const std::string& path) {
    contents_.notes.push_back(fmt::format(text, path));
  }

  bool has(const std::string& file_or_folder) {
    const auto inside = files().lower_bound(file_or_folder + "/");
    return file_or_folder == "." || files().contains(file_or_folder) ||
           (inside != files().end() && inside->first.starts_with(file_or_folder + "/"));
  }

  File load(const fs::path& root, const std::string& path) const {
    File file = load_file(root / path);
    if (path.ends_with(".md")) file.bytes = omissions_.without_mentions(path, file.bytes);
    return file;
  }

  /// Takes a file, and the figures and manuals that it links to.
  void take(const fs::path& root, const std::string& path, const std::string& lab) {
    if (files().contains(path)) return;
    File& file = files()[path] = load(root, path);
    file.lab = lab;
    if (!path.ends_with(".md")) return;
    for (const std::string& target : link_targets(path, file.bytes)) {
      const fs::path home = target.starts_with("docs/") ? source_root() : course_.root;
      if (follows_link(target, lab) && fs::is_regular_file(home / target)) take(home, target, lab);
    }
  }

  /// From the solution: the file in labs/ may hold the instructor's own attempt.
  void add_skeleton(const Lab& lab, const Task& task) {
    const std::string path = "labs/" + lab.name + "/" + task.file_name();
    const std::string skeleton =
        make_skeleton(load_source(course_.solution_folder(lab) / task.file_name()));
    files()[path] = {.bytes = skeleton, .work = true, .lab = lab.name};
    if (digest_of_file(course_.root / path) != digest(skeleton)) {
      note("{} differs from its skeleton; the handout has the skeleton", path);
    }
  }

  /// Takes those of `paths` that the lab's code includes, whatever they are called.
  void add_included(const Lab& lab, const Names& paths) {
    for (const std::string& path : paths) {
      const auto includes_it = [&](const std::string& other) {
        return files().contains(other) && includes_file(files()[other].bytes, path);
      };
      if (files().contains(path) || std::ranges::none_of(paths, includes_it)) continue;
      take(course_.root, path, lab.name);
      return add_included(lab, paths);
    }
  }

  void add_questions(const Lab& lab, const Written& written) {
    const std::string path = "labs/" + lab.name + "/" + written.file;
    if (!is_taken(course_.root / path)) return;
    if (digest_of_file(blank_copy(course_, lab, written)) == digest("")) {
      files().erase(path);  // Students create it, so this one is the instructor's.
      return;
    }
    take(course_.root, path, lab.name);
    files()[path].work = true;
  }

  void add_lecture(const Lab& lab) {
    const std::string lecture = fs::path(lab.lecture).lexically_normal();
    if (!stays_inside(lecture) || !fs::is_regular_file(course_.root / lecture)) {
      throw Error(fmt::format("the lecture of {}, {}, is not in the course", lab.name, lecture));
    }
    take(course_.root, lecture, lab.name);
    // A copy of a lab quotes the examples of its original.
    const std::string folder = "lectures/examples/";
    for (const std::string& path : files_under(course_.root, folder)) {
      if (path.ends_with("/CMakeLists.txt")) continue;  // It only adds tests.
      const std::string topic = *fs::path(path.substr(folder.size())).begin();
      if (topic == fs::path(lecture).stem() ||
          contains(files()[lecture].bytes, "<!-- from examples/" + topic + "/")) {
        take(course_.root, path, lab.name);
      }
    }
  }

  const Course& course_;
  Omissions omissions_;
  Contents contents_;
};

}  // namespace

Contents gather(const Course& course, const Selection& selection, const Assignments& assignments,
                const std::string& host) {
  Gatherer gatherer(course, selection);
  gatherer.add_tool();
  for (const Lab& lab : selection.labs) gatherer.add_lab(lab);
  gatherer.add_front_matter();
  gatherer.add_workflow(host);
  return gatherer.finish(selection.labs, assignments);
}

void refuse_course_folders(const Course& course, const fs::path& target) {
  for (const fs::path& root : {course.root, source_root()}) {
    const fs::path inside = target.lexically_relative(root);
    if (contains({".", "autograder", "cmake", "common", "docs", "labs", "lectures", "solutions",
                  extras_folder},
                 *inside.begin())) {
      throw Error(
          fmt::format("{} is part of the course itself. Name a new folder.", target.string()));
    }
  }
}

std::vector<std::string> tool_sources(const fs::path& root) {
  // The project's tests and benchmarks hold finished kernels, and so does the scaffold.
  const auto is_skipped = [](const std::string& name) {
    return is_leftover(name) ||
           contains({"tests", "benchmarks", "classroom", "sandbox", "scaffold"}, name);
  };
  Names paths;
  for (const char* folder : {"autograder", "cmake", "common"}) {
    for (const std::string& path : files_under(root, folder, is_skipped)) paths.push_back(path);
  }
  return paths;
}

bool includes_file(const std::string& code, const fs::path& file) {
  if (!contains(code, file.filename().string())) return false;
  const Names lines = split_lines(code);
  return std::ranges::any_of(lines, [&](const std::string& line) {
    return line.starts_with("#include \"") &&
           fs::path(line.substr(10, line.find('"', 10) - 10)).filename() == file.filename();
  });
}

bool sounds_private(std::string path) {
  path = lower_case(path);
  const Names words = {"alternative", "answer", "hidden",   "mistake",
                       "private",     "secret", "solution", "solved"};
  return std::ranges::any_of(words, [&](const std::string& word) { return contains(path, word); });
}

std::vector<std::string> work_files(const Lab& lab) {
  Names names;
  for (const Task& task : lab.tasks) names.push_back(task.file_name());
  for (const Written& written : lab.written) {
    if (!contains(names, written.file)) names.push_back(written.file);
  }
  return names;
}

}  // namespace gpulab::handout
