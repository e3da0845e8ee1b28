// What a results folder remembers of its class from one run to the next, beside the verdicts.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/grade/grade.hpp"
#include "classroom/import/roster.hpp"
#include "classroom/import/submission.hpp"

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
  std::vector<std::string> unwritten = {};  ///< The files of written work that it lacked.
};

/// Which of a Moodle worksheet and an export is older than the other, and so in need of a download.
enum class Outdated { neither, worksheet, submissions };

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

  std::map<std::string, std::string> digests = {};  ///< By task, or by written work's file.
  std::string uploaded = {}, order = {};            ///< As a Submission has them.
  std::string source = {};                          ///< The export, from the results folder.
  std::vector<std::string> uploads_seen = {};       ///< Each `uploaded` from an export, in order.
  std::set<std::string> tops = {};                  ///< As a Submission has them.
  std::string rules = {};  ///< The rows of the mapping with which those were read.

  std::set<std::string> lost = {};  ///< Tasks that earned points, and that a later upload lacks.
  std::string accepted =
      {};  ///< "work DIGEST", if format 1 scored that though a file was misnamed.
  /// If it is set there is no score, unless there are doubtful tasks and each has an override.
  std::string file_doubt = {};
  std::set<std::string> doubtful_tasks = {};

  // From a Moodle worksheet.
  bool team = false;
  bool draft = false;
  std::set<std::string> extensions = {};  ///< Each of its people's new deadline, or else nothing.
  Outdated outdated = Outdated::neither;

  /// Whether the student has handed in again, as against the mapping choosing other files.
  bool is_newer_than(const Member& old) const {
    return work != old.work && (uploaded.empty() || uploaded != old.uploaded);
  }
};

/// For each mark and time that staff have entered, the work that it was given for.
using GivenFor = std::map<std::string, std::set<std::string>>;

struct ClassState {
  Platform platform = Platform::folders;
  std::vector<Member> members = {};  ///< By id.
  std::vector<Member> former = {};   ///< Graded here once, but no longer in the class.
  std::vector<std::string> strays = {};
  std::vector<std::string> partner_conflicts = {}, unknown_partners = {};
  std::map<std::string, std::string> published = {};  ///< Each id's score, as in grades.csv.
  std::map<std::string, std::set<std::string>> ever_published = {};
  GivenFor given_for = {};
  std::map<std::string, std::string> options = {};  ///< Those of `grade` that later runs keep.
  std::vector<std::string> mapped = {};             ///< The paths in the mapping.
  int format = 2;  ///< Of the file that it was read from. Format 1 lacks the four above.
  /// Set while a run changes the folder: to the id that --student gave, or else to `whole_class`.
  std::string unfinished = {};
  std::string unfinished_source = {};  ///< That run's export.

  /// Among the members, or else the former ones.
  const Member* find(const std::string& id) const;

  /// The ids of an uploader and those who share their work, or none if nobody does.
  std::vector<std::string> authors_with(const std::string& id) const;
};

inline constexpr const char* whole_class = "/";

/// Tells one piece of work from another, whoever handed it in and under whatever names.
std::string work_digest(const Submission& submission);

/// Sets all that the member records of the work itself.
void describe_work(Member& member, const Submission& submission);

/// Finds members by the ids that staff type.
class MemberIndex {
 public:
  explicit MemberIndex(const std::vector<Member>& members);

  /// By their own id, or else by any that a roster has for them, or by a team's name. Nothing if
  /// the id fits none, or several.
  std::optional<std::size_t> find(const std::string& id) const;

 private:
  struct Owners {
    std::set<std::size_t> own, other;
  };
  std::array<std::map<std::string, Owners>, 3> by_form_;  ///< From exact to loose.
};

/// With the name that a roster has for them.
Student shown_student(const Member& member);

/// The rows of a roster that a member of a class from `source` has.
Rows rows_of(const Member& member, const Roster& roster, Platform source);

/// Adds what the roster knows to `people`.
void identify(Member& member, const Roster& roster, Platform source);

}  // namespace gpulab::classroom
