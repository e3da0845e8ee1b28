// Chooses a student's questions, and runs their code again to find the answers.
#pragma once

#include <string>
#include <vector>

#include "classroom/questions/question.hpp"
#include "grading/program_builder.hpp"

namespace gpulab::classroom {

/// Whether any of its tasks runs on the simulator.
bool has_questions(const tool::Lab& lab);

struct CheckedTask {
  const tool::Task& task;
  const tool::TaskResult& result;
  tool::ExecutionContext execution;  ///< Its cache has the program that was checked.
};

/// It may be used from several threads.
class QuestionWriter {
 public:
  /// For a lab that has been prepared.
  explicit QuestionWriter(const tool::Lab& lab);

  /// The same id and the same code always give the same questions.
  std::vector<TaskQuestions> write(const std::string& id,
                                   const std::vector<CheckedTask>& tasks) const;

 private:
  tool::Lab lab_;
  std::map<std::string, tool::ProgramBuilder> builders_;  ///< By runtime.
};

}  // namespace gpulab::classroom
