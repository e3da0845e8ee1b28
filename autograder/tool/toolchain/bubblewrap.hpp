// What `doctor` and the sandbox of `grade` both know about bubblewrap.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace gpulab::tool {

/// Root runs its sandboxes as nobody, for whom the kernel keeps to a limit on processes.
inline constexpr uid_t nobody = 65534;

/// The start of a command line that makes a sandbox with no files but /proc. It must work with
/// bubblewrap 0.6.1, which Ubuntu 22.04 has, and so must what is added to it.
std::vector<std::string> bubblewrap_command();

/// Where Ubuntu's AppArmor rule on user namespaces is on, lines that say how to exempt bubblewrap
/// from it, each after a line end and `indent`. Elsewhere, nothing.
std::string apparmor_advice(const std::string& indent);

}  // namespace gpulab::tool
