// Gives the work that one student packed to the other authors whom it names.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/import/roster.hpp"
#include "classroom/import/submission.hpp"

namespace gpulab::classroom {

struct PartnerRules {
  Platform platform;
  const Roster* roster;  ///< Turns logins and emails into the export's ids. It may be null.
  std::optional<int> max_authors;  ///< Without it, no work is shared that was not shared before.
  /// Whether this student has work that counts before `uploader`'s, outside these submissions.
  std::function<bool(const std::string& id, const std::string& uploader)> has_other_work;
  std::map<std::string, std::string> shared_before = {};  ///< Each partner's uploader.
};

struct PartnerReport {
  std::vector<std::string> conflicts = {};
  std::vector<std::string> unknown = {};  ///< Someone may have gone without a grade.
};

/// Adds a submission for each partner who handed in nothing, and keeps the list in order of id.
/// Nobody's own work is ever replaced.
PartnerReport add_partners(std::vector<Submission>& submissions, const PartnerRules& rules);

}  // namespace gpulab::classroom
