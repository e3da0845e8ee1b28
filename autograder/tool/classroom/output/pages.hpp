// The page for each student, and the one for the instructor.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/grade/submission_grader.hpp"
#include "reports/html.hpp"

namespace gpulab::classroom {

/// Something that both the terminal and the class page tell the instructor.
struct Notice {
  std::string title;
  std::vector<std::string> items;
};

struct Notices {
  std::vector<Notice> to_do, to_know;
};

/// HTML with what the tests found. It holds neither the seed nor anything of a hidden test.
std::string student_details(const GradeResult& marked);

/// `files` has, by task, the path under which its file was handed in.
std::string student_page(const tool::Lab& lab, const Grade& grade,
                         const std::map<std::string, std::string>& files,
                         const std::string& details);

/// From the class page to the student's.
reports::Html feedback_link(const Student& student);

std::string class_page(const tool::Lab& lab, const std::vector<Grade>& grades,
                       const Notices& notices, const reports::Html& matches);

}  // namespace gpulab::classroom
