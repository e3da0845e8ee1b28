#include "cli/handout_commands.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::cli {
namespace {

void refuse_blank(Parser& parser, const std::string& name, const std::string& value) {
  parser.refuse_if([&value] { return !value.empty() && tool::trim(value).empty(); },
                   name + " was given an empty value");
}

}  // namespace

void require_whole_course(const fs::path& root, const std::string& command) {
  if (!fs::exists(root / manifest_name)) return;
  throw tool::Error("this is a handout, and `" + command +
                    "` needs the whole course: a clone of its repository. To score your work, "
                    "use `check`.");
}

void InitOptions::declare(Parser& parser) {
  parser.command("init", students, "Make a workspace: a copy of the labs for you to work in");
  parser.text("DIR", "", folder, "A new or empty folder").required();
  parser.footer("");
  refuse_blank(parser, "DIR", folder);
}

void PackOptions::declare(Parser& parser) {
  parser.command("pack", students, "Check a lab, and write the archive to hand in");
  parser.lab(lab).required();
  parser.list("--author", "ID", author_ids,
              "Your id; repeat it for a partner. By default, as last time for this lab");
  parser.text("--out", "FILE.zip", out, "By default, the lab's name, in this folder");
  parser.flag("--no-check", no_check, "Pack the files without checking them");
  parser.footer("Exit status: 0, packed; 1, packed, but points were lost; 2, nothing was packed.");
  refuse_blank(parser, "--out", out);
}

void UpdateOptions::declare(Parser& parser) {
  parser.command("update", students, "Update to a newer handout, and keep your work");
  parser.text("HANDOUT", "", source, "A folder or an archive. By default, the same as last time");
  parser.text("--into", "DIR", into, "Update that copy. HANDOUT is then this one by default");
  parser.flag("--dry-run", dry_run, "Only say what would change");
  parser.flag("--force", force, "Accept an older handout, or one that someone has changed");
  parser.footer("");
}

void ReleaseOptions::declare(Parser& parser) {
  parser.command("release", instructors, "Write the students' handout, with no answers in it");
  parser.text("DIR", "", target, "A new or empty folder, an earlier handout, or FILE.zip")
      .required();
  parser.list("--labs", "LIST", labs,
              "Such as 01-05,08 or all,40. By default, those already in DIR, or else the course "
              "file's, or else all. Labs that you wrote are left out unless named");
  parser.text("--course", "FILE", course_file,
              "Show students its points, deadlines and order, and hand out only its `tasks`");
  parser.choice("--ci", {"github", "gitlab", "none"}, ci,
                "Add a workflow that checks each push. By default, as in DIR");
  parser.list("--allow", "FILE", allowed,
              "Hand out this file though it looks like an answer; may be repeated");
  parser.flag("--force", force, "Replace files that were changed in an earlier handout");
  parser.footer("See docs/handouts.md.");
  refuse_blank(parser, "DIR", target);
}

void NewLabOptions::declare(Parser& parser) {
  parser.command("new-lab", authors, "Start a lab from a scaffold, or from a copy of another");
  parser.text("NAME", "", name, "Such as 40-stencils. Without a number, it gets the next")
      .required();
  parser.text("--from", "LAB", from, "Copy this lab, with its solutions and its lecture");
  parser.text("--title", "TEXT", title, "The lab's title");
  parser.text("--task", "NAME", task, "The name of its first task, such as window_sums");
  parser.footer("See docs/authoring.md.");
  parser.refuse_if([this] { return !task.empty() && !from.empty(); },
                   "--task cannot be used with --from: a copy keeps the names of its tasks");
  refuse_blank(parser, "--title", title);
}

}  // namespace gpulab::cli
