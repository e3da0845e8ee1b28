// Finds the files that may be a task's among one student's uploads, looking inside archives.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "classroom/import/entries.hpp"
#include "classroom/import/mapping.hpp"
#include "classroom/import/submission.hpp"
#include "grading/lab.hpp"

namespace gpulab::classroom {

inline constexpr const char* packing_slip_name = "submission.toml";

/// Which of the files that are taken a name means: a task's name, or else the name of the written
/// work's file or of the packing slip. Empty for any other.
std::string wanted_as(const std::string& name, const tool::Lab& lab);

/// Whether the name has the extension of one of the lab's tasks.
bool is_source_name(const std::string& name, const tool::Lab& lab);

struct Candidate {
  std::string task;  ///< As wanted_as() gives it.
  TaskFile file;
  bool mapped = false;         ///< The mapping names it.
  bool in_lab_folder = false;  ///< It lies in a folder with the lab's name.
  std::string handed_in = {};  ///< Its upload's time.
};

/// What one upload held.
struct Haul {
  Upload upload;
  std::vector<Candidate> candidates = {};
  std::vector<std::string> other_sources = {};  ///< Paths of source files that are no task's.
  std::vector<std::string> refusals = {};
  std::string other_lab = {};  ///< One whose task files it holds.
  bool may_hide_work = false;  ///< Something was refused that could be or hold a task's file.
};

/// What the collectors of one class share.
struct CollectorContext {
  const tool::Lab& lab;
  const std::vector<MappingRule>& rules;
  fs::path scratch;
  std::map<std::string, std::string> other_labs = {};  ///< By the names of their tasks' files.
  std::set<const MappingRule*> used_rules = {};
  std::size_t files_written = 0;

  /// The rules that cover a path, which are thereby used.
  std::vector<const MappingRule*> rules_for(const std::string& path);
};

class Collector {
 public:
  explicit Collector(CollectorContext& context) : context_(context) {}

  /// `own_path` is the part of the entry's path that the student chose.
  void add(const Upload& upload, const Entry& entry, const std::string& own_path);

  const std::vector<Haul>& hauls() const { return hauls_; }

 private:
  void take(Haul& haul, const Entry& entry, const std::string& own_path, int depth);
  void take_archive(Haul& haul, const Entry& entry, const std::string& own_path, int depth);
  TaskFile take_source(const Entry& entry, bool is_task);

  CollectorContext& context_;
  std::vector<Haul> hauls_;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t kept_bytes_ = 0;
  std::size_t entries_ = 0;
  std::size_t sources_ = 0;
};

/// Tells files apart by their text, whatever the encoding, line ends and white space at the ends.
std::string digest_of(std::string_view bytes);

}  // namespace gpulab::classroom
