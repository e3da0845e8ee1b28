// What a results folder remembers of its class from one run to the next, beside the verdicts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "classroom/roster.hpp"
#include "classroom/submission.hpp"
#include "grading/lab.hpp"

namespace gpulab::classroom {

/// When some work was handed in.
struct Arrival {
  std::vector<std::int64_t> seconds = {};  ///< Since 1970: none if unknown, two if in doubt.
  bool marked_late = false;                ///< By Canvas.
  bool on_canvas = false;
};

/// Verdicts that a regrade replaced, and that still count if they give the higher mark.
struct Kept {
  std::vector<TaskGrade> tasks;
  std::string work;
  Arrival arrival;
};

/// A student, or a Moodle team.
struct Member {
  Student student;
  std::vector<Person> people = {};  ///< Who that is, by the rosters.
  std::string work = {};            ///< work_digest() of what was graded.
  std::string exported = {};        ///< And of what the class's export held.
  bool replaced = false;            ///< --student gave other work than the export's.
  std::string time = {};            ///< From the export or the worksheet.
  Arrival arrival = {};
  std::string upload = {};
  std::string partner_of = {};
  std::vector<std::string> written = {};  ///< The files of written work that were handed in.
  std::vector<Kept> kept = {};
};

struct Ledger {
  Platform platform = Platform::folders;
  std::vector<Member> members = {};  ///< By id.
  std::vector<Member> former = {};   ///< Graded here once, but not in the last export.
  std::vector<std::string> strays = {};
  std::vector<std::string> partner_conflicts = {}, unknown_partners = {};
  std::map<std::string, std::string> published = {};  ///< Each id's score, as in grades.csv.
  /// Set while a run changes the folder: to the id that --student gave, or else to `whole_class`.
  std::string unfinished = {};

  /// Among the members, or else the former ones.
  const Member* find(const std::string& id) const;
};

inline constexpr const char* whole_class = "/";

/// Tells one piece of work from another, whoever handed it in and under whatever names.
std::string work_digest(const Submission& submission);

/// The member whom a typed id means: their own, or else any that a roster has for them. Nothing if
/// it fits none, or several.
std::optional<std::size_t> find_member(const std::vector<Member>& members, const std::string& id);

/// The rows of a roster that a member of a class from `source` has.
Rows rows_of(const Member& member, const Roster& roster, Platform source);

/// Adds what the roster knows to `people`.
void identify(Member& member, const Roster& roster, Platform source);

}  // namespace gpulab::classroom
