// The class's files, laid out for other programs.
#pragma once

#include <string>
#include <vector>

#include "classroom/marks/score_adjustments.hpp"

namespace gpulab::classroom {

/// Writes feedback.zip, with the page of each student who has a score under the name by which the
/// platform knows whose it is. Returns the students for whom it takes no such name.
std::vector<std::string> write_feedback_zip(const fs::path& results, Platform platform,
                                            const Settled& settled);

/// Writes similarity/, for JPlag and MOSS: base/ with the skeletons, and submissions/ with a folder
/// for each student or set of partners.
void write_similarity_folder(const fs::path& results, const tool::Lab& lab,
                             const std::vector<Member>& members);

}  // namespace gpulab::classroom
