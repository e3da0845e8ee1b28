// What goes into the site: a course's pages, and whatever they lead to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course.hpp"
#include "handout/selection.hpp"
#include "site/page.hpp"

namespace gpulab::site {

/// Every path is from the course's root.
struct Contents {
  std::map<std::string, Page> pages;  ///< A folder without a README.md gets one that lists it.
  std::map<std::string, std::string> sources;  ///< Text files, which are shown as code.
  std::map<std::string, std::string> copies;   ///< Pictures and the like.
  std::map<std::string, std::vector<std::string>>
      links;  ///< The pages that each leads to, in order.

  /// What is wrong for a reader on a code host.
  std::vector<Fault> faults;
};

/// Starts from README.md, lectures/, docs/ and each selected lab's README.md. A link to a solution,
/// to a file that students fill in, or to a copy of an answer becomes plain text.
Contents gather_contents(const tool::Course& course, const handout::Selection& selection);

/// Every lab that the course has, published or not.
handout::Selection every_lab(const tool::Course& course);

/// Where a page or a source file lies in the site.
std::string site_path(const std::string& path);

/// The faults of those links that the tool and the labs print, in feedback and elsewhere.
std::vector<Fault> check_printed_links(const tool::Course& course, const Contents& contents);

}  // namespace gpulab::site
