#include "handout/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "handout/files.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

using Names = std::vector<std::string>;

/// The number before the first dash, or -1.
int leading_number(const std::string& name) {
  const std::string digits = name.substr(0, name.find('-'));
  const bool is_number =
      !digits.empty() && digits.size() < 9 && digits.find_first_not_of("0123456789") == digits.npos;
  return is_number ? std::stoi(digits) : -1;
}

Names labs_called(const Course& course, const std::string& word, const Names& known) {
  const int first = leading_number(word);
  const int last = leading_number(word.substr(word.find('-') + 1));
  const bool is_range = std::ranges::count(word, '-') == 1 && first >= 0 && last >= 0;
  if (!is_range && word != "all") return {course.find_lab(word).name};
  Names all;
  std::map<int, Names> by_number;
  for (const fs::path& folder : course.lab_folders()) {
    const std::string& name = all.emplace_back(folder.filename());
    by_number[leading_number(name)].push_back(name);
  }
  Names names;
  for (const std::string& name : all) {
    const int number = leading_number(name);
    const Names meant = course.labs_meant(by_number.at(number));
    if (is_range && (number < first || number > last || !contains(meant, name))) continue;
    // A number does not name a private copy that shares it with the original.
    if (contains(known, name) || (is_range && meant.size() == 1)) names.push_back(name);
  }
  if (!names.empty()) return names;
  throw Error(fmt::format("{}. Name some of these with --labs: {}",
                          is_range ? "--labs " + word + " names no lab" : "no lab is published",
                          join(all)));
}

}  // namespace

Names published_labs(const Course& course) {
  // A course that is kept apart from the tool may rely on the tool's list.
  for (const fs::path& root : {course.root, source_root()}) {
    const fs::path list = root / "labs/published.txt";
    if (fs::exists(list)) return split_list(text_of(read_file(list)));
  }
  return {};
}

Selection select_labs(const Course& course, const Names& words, const Names& released) {
  Names known = published_labs(course);
  known.insert(known.end(), released.begin(), released.end());
  std::set<std::string> chosen;
  for (const std::string& word : words) {
    for (const std::string& name : labs_called(course, word, known)) chosen.insert(name);
  }
  Selection selection;
  selection.is_all = words == Names{"all"};
  for (const std::string& name : chosen) {
    selection.labs.push_back(load_lab(course.root / "labs" / name));
  }
  // A draft may have no lab.toml yet.
  const std::set<fs::path> folders(fs::directory_iterator(course.root / "labs"), {});
  for (const fs::path& folder : folders) {
    const std::string name = folder.filename();
    if (!fs::is_directory(folder) || name.starts_with('.') || chosen.contains(name)) continue;
    selection.omitted.push_back(name);
    if (!contains(known, name)) selection.unpublished.push_back(name);
  }
  return selection;
}

void report_unpublished(const Selection& selection, const std::string& command) {
  if (selection.unpublished.empty()) return;
  Names names;
  for (const Lab& lab : selection.labs) names.push_back(lab.name);
  if (selection.is_all) names = {"all"};
  names.push_back(selection.unpublished.front());
  fmt::print("Left out, as your own labs: {}.\nTo include one, name it too: {} {} --labs {}\n",
             join(selection.unpublished), cli::own_command(), command,
             shell_quote(join(names, ",")));
}

}  // namespace gpulab::handout
