// What an update must do to a student's copy. Each file is compared three ways: as it was handed
// out, as it is now, and as the new handout has it. docs/students.md has the table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "handout/manifest.hpp"

namespace gpulab::handout {

/// Ends the name of a new skeleton that lies beside a student's work.
inline constexpr const char* beside_suffix = ".new";

enum class Action {
  add,
  restore,         ///< It was deleted here.
  replace,         ///< It was not edited here.
  remove,          ///< Likewise.
  replace_edited,  ///< It is not a student's work, and the edited file is set aside.
  remove_edited,   ///< Likewise.
  put_beside,      ///< It is a student's work, and its skeleton has changed.
  keep_orphan,     ///< It is a student's work, for a task that the lab no longer has.
  keep_edited,     ///< It is not a student's work, but the course has not changed it.
};

struct Step {
  Action action;
  std::string path;
};

struct UpdatePlan {
  std::vector<Step> steps;
  Manifest manifest;  ///< The new handout's, with the copy's labs that it does not have.
};

/// Whether a handout is older than the copy. One that only adds labs is not, since an instructor
/// may write a term's handouts in any order.
bool goes_back(const Manifest& before, const Manifest& incoming);

/// `before` is the copy's manifest. Without one, every file that differs counts as edited.
UpdatePlan plan_update(const fs::path& copy, const std::optional<Manifest>& before,
                       const Manifest& incoming);

}  // namespace gpulab::handout
