// From the grader's verdicts to the marks that count: overrides, written work, lateness, and marks
// that were kept through a regrade. It runs no student's code, so every command does it afresh.
#pragma once

#include <string>
#include <vector>

#include "classroom/marks/slip_days.hpp"
#include "classroom/marks/staff_entries.hpp"

namespace gpulab::classroom {

struct Settled {
  std::vector<Member> members;  ///< With those who handed in nothing, but were given a total.
  std::vector<Grade> grades;    ///< For each member.
  double max_score = 0;
  std::vector<std::string> unplaced_marks = {};  ///< Rows of marks.csv that are nobody's.
  std::vector<std::string> unused = {};          ///< Likewise times and extensions.
  std::vector<std::string> uncounted = {};       ///< Written work that nobody has begun to mark.
  GivenFor given_for = {};
};

class ScoreAdjustments {
 public:
  /// Reads the folder's marks.csv and the course's times. `roster` may be null. `slip_days` are
  /// those left before this lab, or null if it uses none.
  ScoreAdjustments(const tool::Lab& lab, const LabPolicy& policy, const fs::path& results,
                   const Roster* roster, const SlipDays* slip_days = nullptr);

  /// `verdicts` are the grader's, for each of the class state's members. `before` is the last
  /// run's.
  Settled settle(const ClassState& state, const std::vector<Grade>& verdicts,
                 const ClassState& before) const;

 private:
  void add_marked_only(Settled& settled, Platform platform) const;
  void find_arrival(Member& member, Entries& entries) const;
  Moment find_due(const Member& member, const Entries& entries, std::string& doubt) const;
  void add_written(Grade& grade, const Member& member, const Entries& entries) const;
  void add_lateness(Grade& grade, const Member& member, const Arrival& arrival,
                    const Entries& entries) const;
  Grade adjusted(Grade grade, const Member& member, const Arrival& arrival,
                 const Entries& entries) const;
  void note_slip_days(Grade& grade, const Member& member, const Entries& entries) const;
  Grade settle_one(const Grade& verdict, Member& member, Entries& entries) const;

  const tool::Lab& lab_;
  const LabPolicy& policy_;
  StaffEntries staff_;
  const SlipDays* slip_days_;
  bool counts_written_;
  double max_score_;
};

/// Whether the grader gave this verdict under the points and the voided tests that hold now.
bool follows_policy(const Grade& verdict, const LabPolicy& policy);

/// A marks.csv to start from, with a row to fill in for each piece of written work.
std::string blank_marks(const tool::Lab& lab, const std::vector<Member>& members);

}  // namespace gpulab::classroom
