// gpulab-site, which runs notes for gpulab.
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/notes_command.hpp"
#include "cli/terminal.hpp"
#include "handout/manifest.hpp"
#include "site/site.hpp"
#include "site/tags.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

int check_notes(const Course& course) {
  const Contents contents = gather_contents(course, every_lab(course), {.solutions = true});
  std::vector<Fault> faults = contents.faults;
  for (const Fault& fault : check_printed_links(course, contents)) faults.push_back(fault);
  for (const Fault& fault : faults) {
    fmt::print("{}{}: {}\n", display_path(course.root / fault.file),
               fault.line > 0 ? fmt::format(":{}", fault.line) : "", printable(fault.message));
  }
  fmt::print("{}, {}\n", plural(contents.pages.size(), "page"),
             faults.empty() ? "no faults" : plural(faults.size(), "fault"));
  return faults.empty() ? 0 : 1;
}

/// The labs of a handout. `update` can make one of a whole course, which may have private labs.
std::vector<std::string> handed_out(const Course& course) {
  const std::optional<handout::Manifest> manifest = handout::load_manifest(course.root);
  if (!manifest) return {};
  if (fs::exists(course.root / "solutions")) return manifest->labs();
  std::vector<std::string> names;
  for (const fs::path& lab : course.lab_folders()) names.push_back(lab.filename());
  return names;
}

int build_notes(const Course& course, const cli::NotesOptions& options) {
  if (options.solutions && !fs::is_directory(course.root / "solutions")) {
    throw Error(
        "this copy of the course has no solutions/ folder, so --solutions has nothing to add. Run "
        "`notes` without it.");
  }
  const cli::Args& labs = options.labs;
  const fs::path folder =
      options.out.empty() ? build_folder() / "notes" : fs::absolute(options.out);
  require_own_folder(folder);
  const handout::Selection selection =
      handout::select_labs(course, labs.empty() ? cli::Args{"all"} : labs, handed_out(course));
  const Contents contents = gather_contents(
      course, selection, {.solutions = options.solutions, .is_local = options.out.empty()});
  for (const Lab& lab : selection.labs) {
    const std::string readme = "solutions/" + lab.name + "/README.md";
    if (options.solutions && !fs::exists(course.root / readme)) {
      fmt::print(stderr,
                 "gpulab: warning: there is no {}, so the site has no page for that solution\n",
                 readme);
    }
  }
  if (!contents.faults.empty()) {
    fmt::print(stderr, "gpulab: warning: the pages have {}; see `{} notes --check`\n",
               plural(contents.faults.size(), "fault"), cli::own_command());
  }
  save_site(build_site(contents), folder);
  handout::report_unpublished(selection, "notes");
  fmt::print("Wrote {} to {}{}. Open this in a browser:\n  file:///{}\n",
             plural(contents.pages.size(), "page"), display_path(folder),
             options.solutions ? ", with the solutions" : "",
             address_of(fs::canonical(folder).relative_path() / "index.html", ""));
  return 0;
}

int notes_command(const cli::NotesOptions& options) {
  if (options.check) return check_notes(current_course());
  return build_notes(current_course(), options);
}

}  // namespace
}  // namespace gpulab::site

int main(int argc, char** argv) {
  return gpulab::cli::run_program({argv + 1, argv + argc},
                                  {gpulab::cli::subcommand(gpulab::site::notes_command)});
}
