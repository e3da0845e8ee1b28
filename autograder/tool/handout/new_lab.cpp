// gpulab new-lab
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <regex>

#include "authoring/skeleton.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "cli/terminal.hpp"
#include "grading/course.hpp"
#include "grading/source_text.hpp"
#include "handout/commands.hpp"
#include "handout/files.hpp"
#include "handout/manifest.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// Without a number in `name`, the lab gets the one after the course's last.
Lab name_lab(const Course& course, std::string name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto number_of = [&](const std::string& lab) {
    const auto end = std::ranges::find_if_not(lab, is_digit);
    const auto digits = end - lab.begin();
    return digits > 0 && digits < 5 && (end == lab.end() || *end == '-') ? std::stoi(lab) : -1;
  };
  const std::string given = name;
  int next = 1;
  for (const fs::path& lab : course.lab_folders())
    next = std::max(next, number_of(lab.filename()) + 1);
  const int number = number_of(name) < 0 ? next : number_of(name);
  if (number_of(name) >= 0) name.erase(0, std::min(name.find('-'), name.size() - 1) + 1);
  if (name.empty() || name.starts_with('-') || name.ends_with('-') ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != name.npos) {
    throw Error(fmt::format(
        "`{}` cannot name a lab. Use lowercase letters, digits and dashes, as in {:02}-stencils.",
        given, next));
  }
  for (const fs::path& lab : course.lab_folders()) {
    if (number_of(lab.filename()) != number) continue;
    throw Error(fmt::format(
        "{} already has that number, and commands find a lab by its number. {:02}-{} is free.",
        lab.filename().string(), next, name));
  }
  return {fmt::format("{:02}-{}", number, name)};
}

/// Replaces `old` where it is not part of a longer word, and does not follow one of `unless`.
void replace_word(std::string& text, const std::string& old, const std::string& fresh,
                  const std::vector<std::string>& unless = {}) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(text[at] & 0xff) != 0;
  };
  for (std::size_t at = text.find(old); at != text.npos; at = text.find(old, at + 1)) {
    const std::string_view before = std::string_view(text).substr(0, at);
    if (is_in_word(at - 1) || is_in_word(at + old.size()) ||
        std::ranges::any_of(unless, [&](auto& end) { return before.ends_with(end); })) {
      continue;
    }
    text.replace(at, old.size(), fresh);
    at += fresh.size() - 1;
  }
}

/// The lecture's examples and figures are shared with the original, and keep their names.
void rename_lab(std::string& text, const Lab& from, const Lab& to) {
  if (contains(text, std::string_view("\0", 1))) return;
  replace_word(text, from.name, to.name, {"examples/", "figures/"});
  if (fs::path(from.lecture).stem() != from.name) replace_word(text, from.lecture, to.lecture);
  for (const std::string word :
       {"bench ", "check ", "hint ", "pack ", "prove ", "skeleton ", "view ", "Lab ", "lab "}) {
    replace_word(text, word + from.number(), word + to.number());
  }
}

/// Replaces the rest of the first line that starts with `start`.
void replace_line(std::string& text, const std::string& start, const std::string& rest) {
  const std::size_t at = ("\n" + text).find("\n" + start);
  if (at != text.npos) text.replace(at, text.find('\n', at) - at, start + rest);
}

/// The name becomes that of a C++ function, beside those that the files use already.
void require_task_name(const std::string& name, const Files& files) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (std::isalpha(name[0] & 0xff) == 0 || !std::ranges::all_of(name, is_plain)) {
    throw Error(fmt::format(
        "`{}` cannot name a task. Use a letter, and then letters, digits and underscores, as in "
        "window_sums.",
        name));
  }
  std::string taken =
      "bench view main std alignas alignof and and_eq asm auto bitand bitor bool break case catch "
      "char class co_await co_return co_yield compl concept const const_cast consteval constexpr "
      "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
      "extern false float for friend goto if inline int long mutable namespace new noexcept not "
      "not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
      "requires return short signed sizeof static static_assert static_cast struct switch template "
      "this thread_local throw true try typedef typeid typename typeof union unsigned using "
      "virtual void volatile while xor xor_eq assert errno offsetof stdin stdout stderr EOF NULL "
      "dim3 half half2 uint ulong ushort gridDim blockDim blockIdx threadIdx warpSize ";
  for (const auto& [path, file] : files) {
    if (path.ends_with(".cu") || path.ends_with(".cpp")) taken += without_comments(file.bytes);
  }
  std::ranges::replace_if(taken, std::not_fn(is_plain), ' ');
  const std::regex type("(u?(char|short|int|long|longlong)|float|double)[1-4]|.*_t");
  if (contains(" " + taken + " ", " " + name + " ") || std::regex_match(name, type)) {
    throw Error(
        fmt::format("`{0}` cannot name a task, because C++, CUDA or the lab's code uses that word. "
                    "Try {0}_values.",
                    name));
  }
}

Files with_task_renamed(const Files& files, const std::string& old, const std::string& name) {
  if (name.empty() || name == old) return files;
  require_task_name(name, files);
  Files renamed;
  for (auto [path, file] : files) {
    fs::path place = path;
    if (place.stem() == old) place.replace_filename(name + place.extension().string());
    replace_word(file.bytes, old, name);
    renamed[place] = file;
  }
  return renamed;
}

/// `task_name`, unless it is empty, is a new name for the first task.
Files copy_of(const Course& course, const Lab& from, const Lab& to, const std::string& task_name) {
  Files files;
  const fs::path solutions = course.solution_folder(from);
  for (const auto& [source, folder] :
       {std::pair(from.folder, "labs/"), {solutions, "solutions/"}}) {
    for (const std::string& path : files_under(source, "")) {
      files[folder + to.name + "/" + path] = load_file(source / path);
    }
  }
  // Its targets would have the names of the original's, and CMake would refuse the whole course.
  if (files.erase("solutions/" + to.name + "/CMakeLists.txt") != 0) {
    fmt::print("{} is not copied. To have its tests too, copy it and rename its targets.\n",
               display_path(solutions / "CMakeLists.txt"));
  }
  const std::string folder = "labs/" + to.name + "/";
  for (const Task& task : from.tasks) {
    files[folder + task.file_name()] = {make_skeleton(load_source(solutions / task.file_name()))};
  }
  files[to.lecture] = load_file(course.root / from.lecture);
  files = with_task_renamed(files, from.tasks.front().name, task_name);
  for (auto& [path, file] : files) rename_lab(file.bytes, from, to);
  if (to.title != from.title) {
    replace_line(files[folder + "lab.toml"].bytes, "title", " = " + toml_string(to.title));
    replace_line(files[folder + "README.md"].bytes, "# ", "Lab " + to.number() + ": " + to.title);
    replace_line(files[to.lecture].bytes, "# ", to.title);
  }
  return files;
}

/// Writes all of a lab or none of it.
void write_lab(const Course& course, const Lab& lab, const Files& files) {
  const std::vector<fs::path> places = {course.root / "labs" / lab.name,
                                        course.root / "solutions" / lab.name,
                                        course.root / lab.lecture};
  for (const fs::path& place : places) {
    if (!is_taken(place)) continue;
    throw Error(fmt::format("{} already exists. Nothing was written.", display_path(place)));
  }
  try {
    for (const auto& [path, file] : files) save_file(course.root / path, file);
  } catch (const Error&) {
    std::error_code ignored;
    for (const fs::path& place : places) fs::remove_all(place, ignored);
    throw;
  }
  for (const fs::path& place : places) fmt::print("wrote {}\n", display_path(place));
}

}  // namespace

int new_lab_command(const cli::NewLabOptions& options) {
  const Course course = current_course();
  cli::require_whole_course(course.root, "new-lab");
  const bool is_copy = !options.from.empty();
  const Course source =
      is_copy ? course : Course{source_root() / "autograder/tool/handout/scaffold"};
  const Lab from = source.find_lab(is_copy ? options.from : "scaffold");
  Lab lab = name_lab(course, options.name);
  lab.lecture = "lectures/" + lab.name + ".md";
  lab.title = is_copy && options.title.empty() ? from.title : options.title;
  if (lab.title.empty()) {
    lab.title = lab.name.substr(lab.number().size() + 1);
    std::ranges::replace(lab.title, '-', ' ');
    lab.title[0] = static_cast<char>(std::toupper(lab.title[0]));
  }
  write_lab(course, lab, copy_of(source, from, lab, options.task));
  if (is_copy) {
    fmt::print("The answers to {} still earn full marks here, until you change the contracts.\n",
               from.name);
  }
  fmt::print("Next: {} prove {}. See docs/authoring.md.\n", cli::own_command(), lab.number());
  return 0;
}

}  // namespace gpulab::handout
