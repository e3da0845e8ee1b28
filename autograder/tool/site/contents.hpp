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
  std::map<std::string, std::string> copies;   ///< Pictures, and web pages with what they load.
  std::map<std::string, std::vector<std::string>>
      links;  ///< The pages that each leads to, in order.

  /// What is wrong for a reader on a code host.
  std::vector<Fault> faults;
};

struct ContentOptions {
  bool solutions = false;  ///< Adds each selected solution's README.md, and the tasks it links to.
  bool is_local = false;   ///< The site stays on this machine, so it may lead to a student's work.
};

/// Starts from README.md, lectures/, docs/ and each selected lab's README.md. A link to a file that
/// students fill in, to a copy of an answer or, by default, to a solution becomes plain text.
Contents gather_contents(const tool::Course& course, const handout::Selection& selection,
                         const ContentOptions& options = {});

/// Every lab that the course has, published or not.
handout::Selection every_lab(const tool::Course& course);

/// Where a page or a source file lies in the site.
std::string site_path(const std::string& path);

/// The faults of those links that the tool and the labs print, in feedback and elsewhere.
std::vector<Fault> check_printed_links(const tool::Course& course, const Contents& contents);

}  // namespace gpulab::site
