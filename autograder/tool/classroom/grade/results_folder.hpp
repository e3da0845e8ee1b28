// The folder that --out names. Each file is written whole or not at all, and a student's record
// last, so that a run can be killed at any moment.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "classroom/grade/class_state.hpp"
#include "classroom/grade/submission_grader.hpp"

namespace gpulab::classroom {

/// The name of a student's folder: the id, with %XX for what a file's name cannot hold.
std::string folder_name(const std::string& id);

/// In a student's folder: the part of their page that marks and lateness do not change.
inline constexpr const char* details_file_name = ".details.html";

/// Makes a folder for grades, which other users cannot read and git ignores.
void make_private_folder(const fs::path& path);

class ResultsFolder {
 public:
  /// Throws an Error if the folder holds anything but results for this lab, or is in use.
  ResultsFolder(const fs::path& path, const tool::Lab& lab);
  ~ResultsFolder();
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;

  const fs::path& path() const { return path_; }

  /// Records the run's settings and returns its seed: the one given, or else the last run's, or
  /// else a new one. `scratch` is noted so that the next run can remove it, should this be killed.
  std::uint32_t begin(std::optional<std::uint32_t> seed, bool sandboxed, const fs::path& scratch);

  /// The seed of the last run, if there was one.
  std::optional<std::uint32_t> seed() const;

  /// The path from here, which still holds when a whole term's folder is moved.
  std::string relative(const fs::path& file) const;

  /// The grade from an earlier run, if it has this key and its files are all there.
  std::optional<Grade> find(const Student& student, const std::string& key) const;

  void store(const Submission& submission, const GradeResult& marked, const std::string& key) const;

  /// Takes over a student's results from another results folder, if it has any.
  std::optional<Grade> adopt(const fs::path& other, const Student& student) const;

  /// The grader's last verdict on a student, whatever its key.
  std::optional<Grade> last_verdict(const std::string& id) const;

  /// Likewise, but throws an Error if there is none.
  Grade verdict(const std::string& id) const;

  /// Nothing if the verdict is from a gpulab that wrote no questions.
  std::optional<QuestionSheet> questions(const std::string& id) const;

  /// Writes a student's feedback.html, and the settled grade into their result.json.
  void publish(const Grade& grade) const;

  ClassState state() const;
  void save(const ClassState& state) const;

  /// Each student's work, for later runs whose export lacks it. Earlier files are never removed.
  void store_submission(Submission submission) const;
  bool has_submission(const std::string& id) const;
  Submission submission(const std::string& id) const;

  /// The folders of students who were graded here before, but are not among these.
  std::vector<std::string> others(const std::vector<Member>& members) const;

 private:
  fs::path submission_file(const std::string& id) const;

  fs::path path_;
  fs::path records_;
  tool::Lab lab_;
  int lock_ = -1;
};

}  // namespace gpulab::classroom
