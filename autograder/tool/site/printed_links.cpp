// The links that the tool prints: those of lab.toml, of each kind of finding, and of messages.

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/handout_commands.hpp"
#include "handout/contents.hpp"
#include "site/contents.hpp"
#include "toolchain/toolchain.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

class PrintedLinks {
 public:
  PrintedLinks(const Course& course, const Contents& contents)
      : course_(course), contents_(contents) {}

  std::vector<Fault> faults;

  void check_lab(const Lab& lab) {
    std::set<std::string> anchors = lab.anchors();
    if (!contents_.pages.contains(lab.lecture)) anchors = {""};  // One fault says it all.
    for (const std::string& anchor : anchors) {
      check("labs/" + lab.name + "/lab.toml", 0, lab.link(anchor));
    }
  }

  void check_findings() {
    Args kinds = finding_kinds();
    for (const std::string& name : runtime_names()) {
      const auto runtime = load_runtime(name);
      kinds.insert(kinds.end(), runtime->findings.begin(), runtime->findings.end());
    }
    for (const std::string& kind : kinds) {
      check("docs/findings.md", 0, "docs/findings.md#" + kind);
    }
  }

  /// Whatever looks like the path of a manual or a lecture, in a message, a hint or a comment.
  void check_mentions(const std::string& path) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789-_/";
    const std::string text = read_file(course_.root / path);
    for (std::size_t at = 0; (at = text.find(".md", at)) != text.npos; at += 3) {
      const std::size_t start = text.find_last_not_of(letters, at - 1) + 1;
      std::size_t end = at + 3;
      if (text[end] == '#') end = std::min(text.find_first_not_of(letters, end + 1), text.size());
      if (start > at) continue;
      const std::string link = text.substr(start, end - start);
      if (!link.starts_with("docs/") && !link.starts_with("lectures/")) continue;
      check(path, 1 + static_cast<int>(std::count(text.data(), text.data() + at, '\n')), link);
    }
  }

 private:
  void check(const std::string& file, int line, const std::string& link) {
    const std::size_t hash = std::min(link.find('#'), link.size());
    const std::string path = fs::path(link.substr(0, hash)).lexically_normal();
    const std::string anchor = link.substr(std::min(hash + 1, link.size()));
    const auto page = contents_.pages.find(path);
    if (page == contents_.pages.end()) {
      faults.push_back({file, line, "readers are sent to " + path + ", which is not there"});
    } else if (!anchor.empty() && !page->second.anchors.contains(anchor)) {
      faults.push_back({file, line, "readers are sent to " + link + ", which is not a section"});
    }
  }

  const Course& course_;
  const Contents& contents_;
};

}  // namespace

std::vector<Fault> check_printed_links(const Course& course, const Contents& contents) {
  PrintedLinks links(course, contents);
  for (const fs::path& folder : course.lab_folders()) links.check_lab(load_lab(folder));
  if (contents.pages.contains("docs/findings.md")) links.check_findings();
  // A handout lacks the staff's manuals and the lectures to come.
  if (fs::exists(course.root / cli::manifest_name)) return links.faults;

  const auto is_fixture = [](const std::string& name) {
    return handout::is_leftover(name) || name == "tests" || name == "scaffold";
  };
  for (const std::string folder :
       {"autograder", "cmake", "common", "labs", "lectures", "packaging"}) {
    const handout::NameFilter skipped =
        folder == "labs" ? handout::NameFilter(handout::is_leftover) : is_fixture;
    for (const std::string& path : handout::files_under(course.root, folder, skipped)) {
      if (!path.ends_with(".md")) links.check_mentions(path);
    }
  }
  return links.faults;
}

}  // namespace gpulab::site
