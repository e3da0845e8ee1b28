// A warp's lanes drawn onto sectors or banks. The picture is HTML, so that it wraps on a phone.
#pragma once

#include "grading/results.hpp"
#include "reports/html.hpp"

namespace gpulab::reports {

/// The picture with its key, between the sentence that explains it and the one that says what to
/// try.
Html access_picture(const tool::WorstAccess& access);

}  // namespace gpulab::reports
