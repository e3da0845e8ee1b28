// A course's own web pages, such as WebGL examples. The site has copies of them that run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course.hpp"
#include "site/page.hpp"

namespace gpulab::site {

/// Whether it is a whole page of HTML, and not a template or a part of one.
bool is_web_page(const fs::path& file);

/// Where the copy of a web page, or of a file that it loads, is in the site.
std::string running_path(const std::string& path);

/// Its scripts, style sheets and pictures.
std::vector<Reference> files_loaded_by(const std::string& html);

/// For a page in a lab's folder: the lab's JavaScript tasks as students first get them, by path.
std::map<std::string, std::string> blank_scripts(const tool::Course& course,
                                                 const std::string& page);

/// HTML for the end of such a page's copy, which says where the reader's own code runs.
/// If `is_local`, it goes there.
std::string lab_page_ending(const tool::Course& course, const std::string& page, bool is_local);

}  // namespace gpulab::site
