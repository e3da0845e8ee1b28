// A finding or a failure, with the source lines that it names.
#pragma once

#include "grading/results.hpp"
#include "reports/html.hpp"
#include "reports/listing.hpp"

namespace gpulab::reports {

Html finding_card(const tool::Finding& finding, const Sources& sources);

/// `context` goes under the headline, and says for instance which test failed.
Html failure_card(const tool::Failure& failure, const Sources& sources, const Html& context = {});

}  // namespace gpulab::reports
