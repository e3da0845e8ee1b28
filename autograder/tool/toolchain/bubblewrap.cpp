#include "toolchain/bubblewrap.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

#include "base/process.hpp"
#include "base/text.hpp"

namespace gpulab::tool {

std::vector<std::string> bubblewrap_command() {
  std::vector<std::string> words;
  const std::string id = std::to_string(nobody);
  if (geteuid() == 0) words = {"setpriv", "--reuid", id, "--regid", id, "--clear-groups"};
  words.insert(words.end(),
               {"bwrap", "--unshare-all", "--unshare-user", "--as-pid-1", "--die-with-parent",
                "--new-session", "--clearenv", "--proc", "/proc"});
  return words;
}

std::string apparmor_advice(const std::string& indent) {
  if (std::ifstream("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").get() != '1') {
    return "";
  }
  // AppArmor knows a program by its real path.
  const fs::path bwrap = fs::weakly_canonical(find_program("bwrap").value_or("/usr/bin/bwrap"));
  const std::string profile =
      fmt::format(R"(abi <abi/4.0>, profile gpulab-bwrap "{}" flags=(unconfined) {{ userns, }})",
                  bwrap.string());
  return fmt::format(
      "\n{0}AppArmor restricts user namespaces here (kernel.apparmor_restrict_unprivileged_userns)."
      "\n{0}To allow them for bubblewrap alone, run these once:"
      "\n{0}  echo {1} | sudo tee {2}"
      "\n{0}  sudo apparmor_parser -r {2}",
      indent, shell_quote(profile), "/etc/apparmor.d/gpulab-bwrap");
}

}  // namespace gpulab::tool
