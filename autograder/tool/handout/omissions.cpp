#include "handout/omissions.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "handout/files.hpp"
#include "handout/links.hpp"
#include "handout/passages.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// A lab that is still being written must not hold up the others.
Lab lab_or_draft(const fs::path& folder) {
  try {
    return load_lab(folder);
  } catch (const Error&) {
    return {folder.filename()};
  }
}

std::string page_text(const fs::path& file) {
  return fs::is_regular_file(file) ? text_of(read_file(file)) : "";
}

}  // namespace

Omissions::Omissions(const Course& course, const Selection& selection) : root_(course.root) {
  std::vector<Lab> known = selection.labs;
  std::vector<Lab> omitted;
  for (const std::string& name : selection.omitted) {
    omitted.push_back(lab_or_draft(root_ / "labs" / name));
    if (!contains(selection.unpublished, name)) known.push_back(omitted.back());
  }
  for (const Lab& lab : omitted) {
    const bool is_private = contains(selection.unpublished, lab.name);
    add(lab, is_private ? known : selection.labs, is_private);
  }
}

void Omissions::add(const Lab& lab, const std::vector<Lab>& others, bool is_private) {
  const auto another = [&](const auto& has) { return std::ranges::any_of(others, has); };
  const std::string folder = "labs/" + lab.name;
  folders_.push_back(folder + "/");
  // 00 is also the number of the opening lecture.
  const bool has_own_number =
      lab.number() != "00" && !another([&](const Lab& other) {
        return other.number() == lab.number() && (!other.gives_way || lab.gives_way);
      });
  prefixes_.push_back(has_own_number ? lab.number() + "-" : lab.name);

  std::vector<std::string> pages = {folder + "/README.md"};
  for (const fs::path& lecture :
       {fs::path(lab.lecture), fs::path("lectures") / (lab.name + ".md")}) {
    const std::string path = lecture.lexically_normal();
    const bool is_opening = path.starts_with("lectures/00-") && lab.number() != "00";
    const bool is_shared = is_opening || another([&](const Lab& other) {
                             return fs::path(other.lecture).lexically_normal() == path;
                           });
    if (path.empty() || is_shared || !lectures_.insert(path).second) continue;
    pages.push_back(path);
    if (is_private) addresses_.push_back(path.starts_with("lectures/") ? path.substr(9) : path);
  }
  for (const std::string& page : pages) {
    for (const std::string& to : link_targets(page, page_text(root_ / page))) linked_.insert(to);
  }
  if (!is_private) return;
  private_pages_.insert(pages.begin(), pages.end());
  addresses_.insert(addresses_.end(), {folder, "../" + lab.name});
  if (lab.name != lab.number()) names_.push_back(lab.name);
  if (!another([&](const Lab& other) { return contains(other.title, lab.title); })) {
    names_.push_back(lab.title);
  }
}

bool Omissions::hides(const std::string& path) const {
  return lectures_.contains(path) || std::ranges::any_of(folders_, [&](const std::string& folder) {
           return (path + "/").starts_with(folder);
         });
}

bool Omissions::is_named_after_one(const std::string& path) const {
  return path.starts_with("lectures/") &&
         std::ranges::any_of(
             prefixes_, [&](const std::string& prefix) { return contains(path, "/" + prefix); });
}

bool Omissions::is_private_figure(const std::string& path) const {
  if (!path.starts_with("autograder/tool/site/theme/assets/figures/")) return false;
  const auto shows_it = [&](const std::string& page) {
    return page.ends_with(".md") &&
           contains(page_text(root_ / page), "interactive " + fs::path(path).stem().string() + " ");
  };
  std::vector<std::string> others = files_under(root_, "lectures");
  std::erase_if(others, [&](const std::string& page) { return private_pages_.contains(page); });
  return std::ranges::any_of(private_pages_, shows_it) && std::ranges::none_of(others, shows_it);
}

std::string Omissions::without_mentions(const std::string& page, const std::string& text) const {
  std::vector<std::string> mentions = addresses_;
  // In a list of the labs a title means the lab. Elsewhere it may be an everyday word.
  if (contains({"README.md", "lectures/README.md"}, page) || page.ends_with("syllabus.md")) {
    mentions.insert(mentions.end(), names_.begin(), names_.end());
  }
  return without_passages(text, mentions);
}

}  // namespace gpulab::handout
