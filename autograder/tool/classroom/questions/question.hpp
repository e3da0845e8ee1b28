// Questions on a student's own code, for staff. A student's record holds them.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace gpulab::classroom {

/// In its texts, `backquotes` mark code.
struct Question {
  std::string kind;
  std::string setting;  ///< The input and the launch that it is about.
  std::string text;
  std::string answer;
};

/// Lines of a file, by their numbers.
using Excerpt = std::map<int, std::string>;

struct TaskQuestions {
  std::string file;
  Excerpt code = {};
  std::vector<Question> questions = {};
};

struct QuestionSheet {
  std::vector<TaskQuestions> tasks = {};
  std::string fault = {};  ///< What went wrong with the grader, if anything did.
};

}  // namespace gpulab::classroom
