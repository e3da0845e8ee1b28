#include "site/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>

#include "authoring/skeleton.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "handout/contents.hpp"
#include "handout/leaks.hpp"
#include "handout/omissions.hpp"
#include "handout/rubrics.hpp"
#include "site/tags.hpp"
#include "site/web_page.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

constexpr std::size_t largest_source = 200'000;  // Bytes. Colouring more would take too long.

bool is_page(const std::string& path) { return path.ends_with(".md"); }

bool is_picture(const fs::path& path) {
  return contains({".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}, path.extension());
}

std::string inside(const std::string& folder, const std::string& name) {
  return (fs::path(folder) / name).lexically_normal();
}

/// The number in an anchor such as L12, or 0.
std::size_t line_in(const std::string& anchor) {
  return anchor.starts_with('L') ? std::strtoul(anchor.c_str() + 1, nullptr, 10) : 0;
}

/// An author counts the lines of a solution's markup, which the site does not show.
std::string anchor_without_markup(const fs::path& file, const std::string& anchor) {
  std::vector<std::string> lines = split_lines(handout::text_of(read_file(file)));
  if (line_in(anchor) == 0 || line_in(anchor) > lines.size()) return anchor;
  lines.resize(line_in(anchor));
  const std::string shown = without_markup(join(lines, "\n") + "\n");
  return fmt::format("L{}", std::max<std::size_t>(split_lines(shown).size(), 1));
}

/// Decides what the site may show.
class Censor {
 public:
  Censor(const Course& course, const handout::Selection& selection, bool with_solutions)
      : root_(fs::canonical(course.root)), omissions_(course, selection) {
    for (const Lab& lab : selection.labs) {
      own_pages_.insert(inside("", lab.lecture));
      own_pages_.insert("labs/" + lab.name + "/README.md");
      const std::string home = "labs/" + lab.name + "/";
      for (const std::string& name : handout::work_files(lab)) withheld_.insert(home + name);
      for (const std::string& task : lab.task_names())
        tests_.insert(home + "tests/" + task + ".cpp");
      if (!with_solutions) continue;
      const std::string solution = "solutions/" + lab.name;
      solutions_.insert({"solutions", "solutions/README.md", solution, solution + "/README.md"});
      for (const Task& task : lab.tasks) solutions_.insert(solution + "/" + task.file_name());
    }
  }

  void withhold(const std::string& path) { withheld_.insert(path); }

  /// Both by its own name and, if it is a symbolic link, by that of the file behind it.
  bool allows(const std::string& path) const {
    return allows_name(path) &&
           allows_name(fs::weakly_canonical(root_ / path).lexically_relative(root_));
  }

  /// Whether it belongs in the site even if no page links to it.
  bool offers(const std::string& path) const {
    return allows(path) && (own_pages_.contains(path) || !(omissions_.is_named_after_one(path) ||
                                                           omissions_.is_linked_by_one(path)));
  }

  bool is_solution(const std::string& path) const {
    return *fs::weakly_canonical(root_ / path).lexically_relative(root_).begin() == "solutions";
  }

  /// The file as the site may show it.
  std::string shown(const std::string& path, const std::string& text) const {
    if (is_page(path)) return omissions_.without_mentions(path, text);
    if (is_solution(path) && !is_picture(path)) return without_markup(handout::text_of(text));
    const bool is_lab = fs::weakly_canonical(root_ / path).filename() == "lab.toml";
    return is_lab ? handout::without_rubrics(text) : text;
  }

 private:
  bool allows_name(const fs::path& path) const {
    const std::vector<std::string> parts(path.begin(), path.end());
    if (path == ".") return true;
    if (parts.empty() || withheld_.contains(path)) return false;
    if (parts[0] == "solutions") {
      return solutions_.contains(is_picture(path) ? path.parent_path() : path);
    }
    if (omissions_.hides(path)) return false;
    if (std::ranges::any_of(parts, handout::is_leftover)) return false;
    if (parts[0] == "labs" && parts.size() > 2) {
      const bool is_extra_test =
          parts[2] == "tests" && path.extension() == ".cpp" && !tests_.contains(path);
      return !is_extra_test &&
             !handout::sounds_private(path.lexically_relative("labs/" + parts[1]));
    }
    // The project's own tests and benchmarks hold finished kernels, and so does the scaffold.
    return parts[0] != "autograder" ||
           !(contains(parts, "tests") || contains(parts, "benchmarks") ||
             contains(parts, "scaffold"));
  }

  fs::path root_;
  handout::Omissions omissions_;
  std::set<std::string> withheld_, tests_, solutions_;
  std::set<std::string> own_pages_ = {"lectures/README.md", "lectures/syllabus.md",
                                      "lectures/glossary.md"};
};

class SiteGatherer {
 public:
  SiteGatherer(const Course& course, const Censor& censor, const ContentOptions& options)
      : course_(course), censor_(censor), options_(options) {}

  Contents gather() {
    std::vector<std::string> starts = handout::files_under(course_.root, "docs");
    for (const std::string& path : handout::files_under(course_.root, "lectures")) {
      starts.push_back(path);
    }
    for (const fs::path& lab : course_.lab_folders()) {
      for (const char* top : {"labs", "solutions"})
        starts.push_back(top / lab.filename() / "README.md");
    }
    add_page("README.md");
    for (const std::string& path : starts) {
      if (is_page(path) && fs::exists(course_.root / path) && censor_.offers(path)) add_page(path);
    }
    for (; !unread_.empty(); unread_.pop_front()) read(unread_.front());
    for (const auto& [fault, target] : anchored_) check_anchor(fault, target);
    return std::move(contents_);
  }

  /// All that was read, for a look at whether it holds an answer.
  handout::Files files;

 private:
  void add_page(const std::string& path) {
    if (contents_.pages.emplace(path, Page{path}).second) unread_.push_back(path);
  }

  void read(const std::string& path) {
    const bool is_written = fs::is_regular_file(course_.root / path) && censor_.allows(path);
    std::optional<std::string> text = is_written ? decode_text(read_file(course_.root / path))
                                                 : listing(fs::path(path).parent_path());
    if (!text) contents_.faults.push_back({path, 0, "this is not text"});
    files[path] = {censor_.shown(path, text.value_or(""))};
    Page page = read_page(course_.root, path, files[path].bytes,
                          [&](const Reference& reference) { return link(path, reference); });
    contents_.faults.insert(contents_.faults.end(), page.faults.begin(), page.faults.end());
    contents_.pages[path] = std::move(page);
  }

  /// A page for a folder. It leads to no folder without a README, or one link would fetch a tree.
  std::string listing(const std::string& folder) const {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(course_.root / folder)) {
      names.insert(entry.path().filename());
    }
    std::string text = folder.empty() ? "# GPU programming labs\n\n" : "# `" + folder + "/`\n\n";
    for (const std::string& name : names) {
      const std::string path = inside(folder, name);
      const bool is_folder = fs::is_directory(course_.root / path);
      if (!censor_.offers(path) || !fs::exists(course_.root / path)) continue;
      if (folder.empty()) {
        if (name == "labs" || name == "lectures") text += fmt::format("- [{0}]({0})\n", name);
      } else if (is_folder && !fs::exists(course_.root / path / "README.md")) {
        text += fmt::format("- `{}/`\n", name);
      } else {
        text += fmt::format("- [`{}{}`]({})\n", name, is_folder ? "/" : "", address_of(name, ""));
      }
    }
    return text;
  }

  std::string link(const std::string& page, const Reference& reference) {
    const auto broken = [&](const std::string& message) {
      contents_.faults.push_back({page, reference.line, message});
      return "";
    };
    Address target = resolve_address(page, reference.address);
    if (target.is_external) {
      if (!reference.is_picture) return reference.address;
      return broken("the site loads no picture from elsewhere: " + reference.address);
    }
    if (reference.address.empty()) return broken("this link has no address");
    const std::string top = *fs::path(target.path).begin();
    if (top == ".." || top == "build" || top.starts_with("build-")) {
      return broken(reference.address + " leads out of the course's files");
    }
    const fs::path file = course_.root / target.path;
    std::error_code unreadable;
    if (target.path != page && !fs::exists(file, unreadable)) {
      return broken("there is no " + target.path);
    }
    if (reference.is_picture && !is_picture(file)) return broken(target.path + " is no picture");
    const bool is_allowed = censor_.allows(target.path);
    if (fs::is_directory(file)) target.path = inside(target.path, "README.md");
    if (is_allowed && !reference.is_quoted && line_in(target.anchor) == 0 && is_web_page(file)) {
      add_web_file(target.path, page, reference.line);
      return address_of(running_path(target.path), site_path(page)) +
             (target.anchor.empty() ? "" : "#" + target.anchor);
    }
    if (is_allowed && !is_page(target.path) && censor_.is_solution(target.path)) {
      target.anchor = anchor_without_markup(file, target.anchor);
    }
    if (!target.anchor.empty()) anchored_.emplace_back(Fault{page, reference.line, ""}, target);
    if (!is_allowed) return "";

    const std::string address = address_of(publish(target.path), site_path(page));
    if (is_page(target.path)) contents_.links[page].push_back(target.path);
    if (target.anchor.empty()) return address;
    // Of a range of lines, such as L3-L9, the site marks the first.
    const std::size_t end = is_page(target.path) ? address.npos : target.anchor.find('-');
    return (target.path == page ? "" : address) + "#" + target.anchor.substr(0, end);
  }

  /// Copies a web page, or a file that one loads. `user` and `line` say what refers to it.
  void add_web_file(const std::string& path, const std::string& user, int line) {
    const std::string copy = running_path(path);
    const fs::path file = course_.root / path;
    if (contents_.copies.contains(copy)) return;
    if (!handout::stays_inside(path) || !fs::is_regular_file(file)) {
      return contents_.faults.push_back({user, line, "there is no " + path});
    }
    if (!censor_.allows(path)) return;
    std::string& bytes = contents_.copies[copy] = censor_.shown(path, read_file(file));
    files[path] = {bytes};
    if (!is_web_page(file)) return;
    bytes = handout::text_of(bytes);
    for (const Reference& reference : files_loaded_by(bytes)) {
      const Address target = resolve_address(path, reference.address);
      if (target.is_external) {
        contents_.faults.push_back(
            {path, reference.line, "the site loads nothing from elsewhere: " + reference.address});
      } else {
        add_web_file(target.path, path, reference.line);
      }
    }
    const std::map<std::string, std::string> tasks = blank_scripts(course_, path);
    for (const auto& [task, script] : tasks) contents_.copies[running_path(task)] = script;
    if (!tasks.empty()) bytes += lab_page_ending(course_, path, options_.is_local);
  }

  /// Returns its path in the site.
  std::string publish(const std::string& path) {
    if (is_page(path)) {
      add_page(path);
    } else if (!contents_.sources.contains(path) && !contents_.copies.contains(path)) {
      const std::string bytes = censor_.shown(path, read_file(course_.root / path));
      files[path] = {bytes};
      const bool is_code =
          !is_picture(path) && !path.ends_with(".pdf") && bytes.size() <= largest_source;
      if (const std::optional<std::string> text = is_code ? decode_text(bytes) : std::nullopt) {
        contents_.sources[path] = *text;
      } else {
        contents_.copies[path] = bytes;
      }
    }
    return contents_.copies.contains(path) ? path : site_path(path);
  }

  void check_anchor(Fault fault, const Address& target) {
    const auto page = contents_.pages.find(target.path);
    const auto source = contents_.sources.find(target.path);
    if (page != contents_.pages.end()) {
      const std::set<std::string>& anchors = page->second.anchors;
      if (anchors.contains(target.anchor)) return;
      fault.message = fmt::format("{} has no #{}. {}", target.path, target.anchor,
                                  suggest(target.anchor, {anchors.begin(), anchors.end()}));
    } else if (source != contents_.sources.end()) {
      const std::size_t line = line_in(target.anchor);
      if (line >= 1 && line <= split_lines(source->second).size()) return;
      fault.message = fmt::format("{} has no line #{}", target.path, target.anchor);
    } else {
      return;
    }
    contents_.faults.push_back(fault);
  }

  const Course& course_;
  const Censor& censor_;
  ContentOptions options_;
  Contents contents_;
  std::deque<std::string> unread_;
  std::vector<std::pair<Fault, Address>> anchored_;
};

}  // namespace

handout::Selection every_lab(const Course& course) {
  handout::Selection selection;
  for (const fs::path& folder : course.lab_folders()) selection.labs.push_back(load_lab(folder));
  return selection;
}

Contents gather_contents(const Course& course, const handout::Selection& selection,
                         const ContentOptions& options) {
  Censor censor(course, selection, options.solutions);
  SiteGatherer gatherer(course, censor, options);
  Contents contents = gatherer.gather();
  std::erase_if(gatherer.files,
                [](const auto& file) { return file.first.starts_with("solutions/"); });
  for (auto& [path, file] : gatherer.files) {
    // The manuals show authors how a solution is marked.
    if (is_page(path)) file.bytes = replace_all(file.bytes, "BEGIN SOLUTION", "");
  }
  const std::map<std::string, std::string> leaks = handout::find_leaks(course, gatherer.files);
  if (!leaks.empty()) {
    for (const auto& [path, reason] : leaks) censor.withhold(path);
    contents = SiteGatherer(course, censor, options).gather();
    for (const auto& [path, reason] : leaks) {
      contents.faults.push_back({path, 0, "left out of the site, because " + reason});
    }
  }
  std::ranges::stable_sort(contents.faults, [](const Fault& a, const Fault& b) {
    return std::tie(a.file, a.line) < std::tie(b.file, b.line);
  });
  return contents;
}

std::string site_path(const std::string& path) {
  fs::path file = path;
  if (file.filename() == "README.md") return file.replace_filename("index.html");
  return is_page(path) ? file.replace_extension(".html").string() : path + ".html";
}

}  // namespace gpulab::site
