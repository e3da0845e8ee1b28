// The commands that move labs between instructors and students. gpulab-handout does their work.
#include "cli/handout_commands.hpp"

#include "base/error.hpp"
#include "cli/command_spec.hpp"

namespace gpulab::cli {
namespace {

int run_handout(const Invocation& call) {
  return delegate("gpulab-handout", "the handout commands", call);
}

}  // namespace

void require_whole_course(const std::filesystem::path& root, const std::string& command) {
  if (!std::filesystem::exists(root / manifest_name)) return;
  throw tool::Error("this is a handout, and `" + command +
                    "` needs the whole course: a clone of its repository. To score your work, "
                    "use `check`.");
}

std::vector<CommandSpec> handout_commands() {
  return {{"init",
           students,
           "Make a workspace: a copy of the labs for you to work in",
           {{"DIR", "", "A new or empty folder", true}},
           run_handout},
          {"pack",
           students,
           "Check a lab, and write the archive to hand in",
           {{"LAB", "", "A lab's number, name or folder", true},
            {.name = "--author",
             .type = "ID",
             .help = "Your id; repeat it for a partner. By default, as last time for this lab",
             .repeated = true},
            {"--out", "FILE.zip", "By default, the lab's name, in this folder"},
            {"--no-check", "", "Pack the files without checking them"}},
           run_handout,
           "Exit status: 0, packed; 1, packed, but points were lost; 2, nothing was packed."},
          {"update",
           students,
           "Take in a newer handout, and keep your work",
           {{"HANDOUT", "", "A folder or an archive. By default, the same as last time"},
            {"--into", "DIR", "Update that copy. HANDOUT is then this one by default"},
            {"--dry-run", "", "Only say what would change"},
            {"--force", "", "Accept an older handout, or one that someone has changed"}},
           run_handout},
          {"release",
           instructors,
           "Write the students' handout, with no answers in it",
           {{"DIR", "", "A new or empty folder, an earlier handout, or FILE.zip", true},
            {.name = "--labs",
             .type = "LIST",
             .help = "Such as 01-05,08 or all,40. By default, those already in DIR, or else all. "
                     "Labs that you wrote are left out unless named",
             .repeated = true},
            {.name = "--allow",
             .type = "FILE",
             .help = "Hand out this file though it looks like an answer; may be repeated",
             .repeated = true},
            {"--force", "", "Replace files that were changed in an earlier handout"}},
           run_handout,
           "See docs/handouts.md."},
          {"new-lab",
           authors,
           "Start a lab from a scaffold, or from a copy of another",
           {{"NAME", "", "Such as 19-stencils. Without a number, it gets the next", true},
            {"--from", "LAB", "Copy this lab, with its solutions and its lecture"},
            {"--title", "TEXT", "The lab's title"}},
           run_handout,
           "See docs/authoring.md."}};
}

}  // namespace gpulab::cli
