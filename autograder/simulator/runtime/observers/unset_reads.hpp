// A read of unset memory is a fault only if its value matters. To find out, copies of the process
// finish the launch with different garbage there, and what they compute is compared.
#pragma once

#include <functional>
#include <optional>

#include "observers/races.hpp"

namespace sim {

struct UnsetReads {
  std::optional<bool> matter;    // all of the launch's together
  std::optional<Finding> first;  // it is blamed if no single one matters

  // In a copy of the process:
  int outcome_pipe = -1;
  int garbage = 0;
  SiteId tried_site = no_site;  // none for all
};

/// Reports the running thread's read at this site, if it matters.
void try_unset_read(SiteId site, const std::function<Finding()>& explain);

/// What that read should then find in one unset byte.
char garbage_at(Address byte, SiteId site, bool may_be_padding);

/// Both of the above, for a read that starts an object of which some bytes are unset.
void read_unset_memory(const CheckedAccess& checked, std::size_t object_bytes);

/// For the end of a launch. A copy of the process ends here.
void finish_unset_reads();

}  // namespace sim
