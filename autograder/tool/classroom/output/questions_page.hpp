// questions.html: a page of questions for each student, and then all the answers.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade/results_folder.hpp"

namespace gpulab::classroom {

std::string questions_page(const tool::Lab& lab, const std::vector<Grade>& grades,
                           const ResultsFolder& results);

}  // namespace gpulab::classroom
