#include "handout/leaks.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "authoring/markers.hpp"
#include "authoring/skeleton.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

using Lines = std::unordered_set<std::string>;

// Lectures share idioms with the answers, such as a thread's index. A copy shares nearly all.
constexpr int shortest_line = 10;
constexpr std::size_t fewest_lines = 3;
constexpr double copied_share = 0.8;

/// Without spaces and closing comments, so that reformatting hides nothing.
Lines telling_lines(const std::string& text) {
  Lines lines;
  std::string line(text.size(), ' ');
  char* const start = line.data();
  char* end = start;
  bool in_comment = false;
  for (const char *c = text.c_str(), *last = c + text.size(); c <= last; ++c) {
    if (c == last || *c == '\n') {
      if (end - start >= shortest_line && *start != '#') lines.emplace(start, end);
      end = start;
      in_comment = false;
    } else if (c[0] == '/' && c[1] == '/') {
      in_comment = true;
    } else if (!in_comment && *c != ' ' && *c != '\t') {
      *end++ = *c;
    }
  }
  return lines;
}

bool has_marker(const std::string& text) {
  if (!contains(text, "BEGIN SOLUTION")) return false;
  const std::vector<std::string> lines = split_lines(text);
  return std::ranges::any_of(
      lines, [](const std::string& line) { return trim(line) == "// BEGIN SOLUTION"; });
}

/// The first line that looks like a marker, or 0.
std::size_t line_like_marker(const std::string& text) {
  const std::vector<std::string> lines = split_lines(text);
  const auto found = std::ranges::find_if(lines, resembles_marker);
  return found == lines.end() ? 0 : found - lines.begin() + 1;
}

/// For each file under solutions/, the lines that the lab's skeletons and templates do not give.
std::map<std::string, Lines> secrets_of(const Course& course, const Files& files) {
  std::map<std::string, Lines> secrets;
  for (const fs::path& lab : course.lab_folders()) {
    const std::string folder = "solutions/" + lab.filename().string();
    std::vector<std::string> paths;
    Lines given;
    for (const std::string& path : files_under(course.root, folder)) {
      // Sample inputs, blank questions and build rules are no answers.
      if (path.starts_with(folder + "/inputs/") || path.starts_with(folder + "/blank/") ||
          path.ends_with("/CMakeLists.txt"))
        continue;
      const std::string text = text_of(read_file(course.root / path));
      secrets[path] = telling_lines(text);
      paths.push_back(path);
      const auto handed_out = files.find("labs" + path.substr(path.find('/')));
      if (!has_marker(text)) {
        // A model answer repeats the questions, unless the questions' file is the answer.
        if (handed_out != files.end() && digest(handed_out->second.bytes) != digest(text)) {
          given.merge(telling_lines(handed_out->second.bytes));
        }
        continue;
      }
      try {
        given.merge(telling_lines(make_skeleton({path, text})));
      } catch (const std::runtime_error&) {
        continue;  // A lab that is still being written must not hold up the others.
      }
    }
    for (const std::string& path : paths) {
      std::erase_if(secrets[path], [&](const std::string& line) { return given.contains(line); });
    }
  }
  std::erase_if(secrets, [](const auto& secret) { return secret.second.size() < fewest_lines; });
  return secrets;
}

}  // namespace

std::map<std::string, std::string> find_leaks(const Course& course, const Files& files) {
  const std::map<std::string, Lines> secrets = secrets_of(course, files);
  std::unordered_map<std::string, std::vector<std::string>> answers_with;
  for (const auto& [answer, lines] : secrets) {
    for (const std::string& line : lines) answers_with[line].push_back(answer);
  }
  std::map<std::string, std::string> leaks;
  for (const auto& [path, file] : files) {
    const std::string text = text_of(file.bytes);
    if (has_marker(text)) leaks[path] = "it has a `// BEGIN SOLUTION` line";
    // Markers hide nothing in a lab's own files. A task's have been checked already.
    const bool is_given = path.starts_with("labs/") && (!file.work || path.ends_with(".md"));
    if (const std::size_t line = is_given ? line_like_marker(text) : 0) {
      leaks.emplace(path, "line " + std::to_string(line) + " looks like the marker of a solution");
    }
    std::map<std::string, std::size_t> shared;
    for (const std::string& line : telling_lines(text)) {
      const auto found = answers_with.find(line);
      if (found == answers_with.end()) continue;
      for (const std::string& answer : found->second) ++shared[answer];
    }
    for (const auto& [answer, count] : shared) {
      const bool is_own_answer = "labs" + answer.substr(answer.find('/')) == path;
      if ((is_own_answer || !file.work) && count >= copied_share * secrets.at(answer).size()) {
        leaks.emplace(path, "it repeats " + answer);
      }
    }
  }
  return leaks;
}

}  // namespace gpulab::handout
