#include "cli/notes_command.hpp"

namespace gpulab::cli {

void NotesOptions::declare(Parser& parser) {
  parser.command("notes", students,
                 "Build the lectures, labs and manuals into a site that works offline");
  parser.text("--out", "DIR", out,
              "A new or empty folder, or an earlier site. By default, build/notes");
  parser.list("--labs", "LIST", labs,
              "Such as 01-05,08 or all,40. Labs that you wrote are left out unless named");
  parser.flag("--solutions", solutions, "Add the labs' solutions, each with its README");
  parser.flag("--check", check, "Only look for broken links, pictures and quotations of code");
  parser.footer("See docs/notes.md.");
  parser.refuse_if([this] { return check && !out.empty(); },
                   "--check writes nothing, so it cannot be used with --out");
  parser.refuse_if([this] { return check && !labs.empty(); },
                   "--check reads every lab, and takes no --labs");
}

}  // namespace gpulab::cli
