// Decides whom each mark, time and extension is for, and whether it still holds for their work.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/grade/class_state.hpp"
#include "classroom/marks/marks.hpp"
#include "classroom/marks/slip_days.hpp"

namespace gpulab::classroom {

/// What staff have entered for one member. Each doubt is a sentence for the instructor, or empty.
struct Entries {
  std::map<std::pair<Mark::Kind, std::string>, const Mark*> marks;
  const GivenTime* time = nullptr;
  const Extension* extension = nullptr;
  std::string mark_doubt, time_doubt;    ///< An entry was given for earlier work, and is left out.
  std::string extension_doubt;           ///< An extension that is nobody's could be meant for them.
  std::optional<SlipBalance> slip_days;  ///< Those left before this lab, if they may use any.

  const Mark* mark(Mark::Kind kind, const std::string& item) const {
    const auto found = marks.find({kind, item});
    return found == marks.end() ? nullptr : found->second;
  }
};

struct Placement {
  std::vector<Entries> entries;  ///< For each member.
  GivenFor given_for = {};
  std::vector<std::string> unplaced_marks = {};  ///< Rows of marks.csv that are nobody's.
  std::vector<std::string> unused = {};          ///< Likewise times and extensions.
};

struct StaffEntries {
  const tool::Lab& lab;
  const LabPolicy& policy;
  const Roster* roster;  ///< It may be null.
  std::vector<Mark> marks;
  std::vector<GivenTime> times;
};

/// `before` is the class as staff last saw it. Throws an Error if an entry could be for two.
Placement place_entries(const StaffEntries& staff, const std::vector<Member>& members,
                        const ClassState& before, Platform platform);

}  // namespace gpulab::classroom
