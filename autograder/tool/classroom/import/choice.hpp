// Chooses each task's file from what a student uploaded, or says why it cannot.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/import/collector.hpp"
#include "classroom/import/submission.hpp"

namespace gpulab::classroom {

/// `skeletons` holds the digest of each file as it was handed out, under its wanted_as().
Submission choose_files(const Student& student, const std::vector<Haul>& hauls,
                        const tool::Lab& lab, const std::map<std::string, std::string>& skeletons);

/// `work` holds one file. Adds the student's other files, from their `earlier` work.
void add_other_files(Submission& work, const Submission& earlier, const tool::Lab& lab);

}  // namespace gpulab::classroom
