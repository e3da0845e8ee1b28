// Which labs go into a handout or a site. An instructor's own labs go in only when named.
#pragma once

#include <string>
#include <vector>

#include "grading/course.hpp"

namespace gpulab::handout {

struct Selection {
  std::vector<tool::Lab> labs;
  std::vector<std::string> omitted = {};      ///< The other folders in labs/.
  std::vector<std::string> unpublished = {};  ///< Those of them that must not even be mentioned.
  bool is_all = false;                        ///< It was asked for as "all".
};

/// Those in labs/published.txt.
std::vector<std::string> published_labs(const tool::Course& course);

/// `words` are names, numbers, ranges such as "01-05", and "all", which stands for the labs in
/// labs/published.txt and those that were `released` before. Throws an Error if that makes no lab.
Selection select_labs(const tool::Course& course, const std::vector<std::string>& words,
                      const std::vector<std::string>& released = {});

/// Says which unpublished labs were left out, if any, and how `command` would include one.
void report_unpublished(const Selection& selection, const std::string& command);

}  // namespace gpulab::handout
