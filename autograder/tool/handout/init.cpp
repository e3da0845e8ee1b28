// gpulab init
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "handout/commands.hpp"
#include "handout/contents.hpp"
#include "handout/incoming.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

void require_free_place(const fs::path& folder) {
  if (!is_taken(folder)) return;
  if (is_taken(folder / manifest_name)) {
    throw Error(
        fmt::format("{} is a workspace already, and nothing was changed. To get new labs or "
                    "restore deleted files: {} update --into {}",
                    folder.string(), cli::own_command(), shell_quote(folder)));
  }
  // An `init` that was cut short leaves only its state folder.
  const auto is_harmless = [](const fs::directory_entry& entry) {
    return contains({".git", state_folder}, entry.path().filename());
  };
  if (fs::is_directory(folder) &&
      std::all_of(fs::directory_iterator(folder), fs::directory_iterator(), is_harmless)) {
    return;
  }
  throw Error(fmt::format("{} is {}, and nothing was changed. Name a new or empty folder.",
                          folder.string(), fs::is_directory(folder) ? "not empty" : "a file"));
}

/// A handout has no other source for its skeletons.
void require_untouched(const fs::path& root) {
  const Manifest manifest = load_manifest(root).value_or(Manifest{});
  for (const auto& [path, record] : manifest.files) {
    if (!record.work || digest_of_file(root / path) == record.digest) continue;
    throw Error(
        fmt::format("{} has been worked on, so this copy cannot make a fresh workspace. Use an "
                    "installed gpulab, or unpack the handout again.",
                    display_path(root / path)));
  }
}

}  // namespace

int init_command(const cli::InitOptions& options) {
  const Course course = current_course();
  const fs::path workspace = fs::weakly_canonical(fs::absolute(options.folder));
  require_free_place(workspace);
  refuse_course_folders(course, workspace);
  require_untouched(course.root);
  const Incoming incoming = read_handout(course.root, {}, false);
  // The launchers of other copies look for this.
  write_file(workspace / state_folder / "workspace", "");
  write_new_copy(incoming, course.root, workspace);

  const std::vector<std::string> labs = incoming.manifest.labs();
  fmt::print("Made a workspace with {} in {}. Start with its README.md, or:\n",
             plural(labs.size(), "lab"), workspace.string());
  if (!fs::equivalent(workspace, ".")) fmt::print("  cd {}\n", shell_quote(options.folder));
  fmt::print("  ./gpulab list\n");
  if (!labs.empty()) fmt::print("  ./gpulab check {}\n", labs[0].substr(0, labs[0].find('-')));
  return 0;
}

}  // namespace gpulab::handout
