// Grading leaves a secret in the file that GPULAB_SECRET_FILE names, and the harness takes it away
// before any of the task's code runs. The harness signs the record with a digest of the secret and
// the record, so one that the task wrote or edited does not count.
#pragma once

#include <string>

namespace harness {

/// The signature, which is the line that follows the record, or nothing if there is no secret.
std::string sign_result(const std::string& record);

}  // namespace harness
