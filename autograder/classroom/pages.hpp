// The page for each student, and the one for the instructor.
#pragma once

#include <string>
#include <vector>

#include "classroom/marker.hpp"

namespace gpulab::classroom {

/// Something for the instructor to look into, which both the terminal and the class page list.
struct Notice {
  std::string title;
  std::vector<std::string> items;
};

/// It holds neither the seed nor anything of a hidden test.
std::string student_page(const Submission& submission, const Marked& marked);

/// A student's page, with the settled grade's score and adjustments in place of those it had.
std::string with_settled_score(const std::string& page, const Grade& grade);

std::string class_page(const grading::Lab& lab, const std::vector<Grade>& grades,
                       const std::vector<Notice>& notices);

}  // namespace gpulab::classroom
