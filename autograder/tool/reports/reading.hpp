// What a failure says to read. The page holds a copy, since it is often opened far from the course.
#pragma once

#include <string>

#include "reports/html.hpp"

namespace gpulab::reports {

/// `place` is a Markdown page's path from the course's root, perhaps with an anchor.
Html read_link(const std::string& place);

/// The sections that the read_link()s in `body` lead to.
Html readings(const Html& body);

}  // namespace gpulab::reports
