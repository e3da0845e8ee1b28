// Grading leaves a secret in the file that GPULAB_SEAL names, and the harness takes it away before
// any of the task's code runs. A digest of the secret and the record follows the record, so
// one that the task wrote or edited does not count.
#pragma once

#include <string>

namespace harness {

/// The line that follows the record, or nothing if there is no secret.
std::string seal_for(const std::string& record);

}  // namespace harness
