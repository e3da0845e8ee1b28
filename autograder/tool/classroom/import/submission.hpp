// What one student handed in, reduced to a file for each task.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "classroom/import/platforms.hpp"

namespace gpulab::classroom {

struct TaskFile {
  std::string path;    ///< In the export, with any archive as if it were a folder.
  fs::path copy;       ///< Its bytes, which are not kept in memory.
  std::string digest;  ///< Of its text, however that was encoded.
};

enum class Obstacle { none, ambiguous, refused };

struct Submission {
  Student student;
  bool late = false;
  std::map<std::string, TaskFile> files = {};  ///< By task.
  Obstacle obstacle = Obstacle::none;          ///< If there is one, no score can be given.
  std::vector<std::string> notes = {};         ///< For both the instructor and the student.

  std::map<std::string, TaskFile> written = {};  ///< By the name that each has in the lab's folder.
  std::string time = {};                         ///< As the export gives it, if it does.
  std::string upload = {};                       ///< A name at the top of the export.
  std::vector<std::string> authors = {};         ///< As `pack` was given them.
  std::string partner_of = {};      ///< The id of who handed it in, if that was someone else.
  bool by_itself = false;           ///< It came to --student, outside any export.
  std::string order = {};           ///< Sorts a student's uploads by time, where the export does.
  std::string uploaded = {};        ///< A digest of what they uploaded, whichever files count.
  std::string other_lab = {};       ///< The lab that it seems to be for, if that is not this one.
  std::set<std::string> tops = {};  ///< The names of all their uploads in the export.
  bool has_misnamed = false;        ///< A task has no file, and a source file is no task's.
  std::string partner_name = {};    ///< The name that goes with `partner_of`.

  Student uploader() const {
    return partner_of.empty() ? student : Student{partner_of, partner_name};
  }
};

}  // namespace gpulab::classroom
