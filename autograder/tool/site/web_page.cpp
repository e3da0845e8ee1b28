#include "site/web_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/skeleton.hpp"
#include "base/text.hpp"
#include "handout/files.hpp"
#include "handout/manifest.hpp"
#include "site/tags.hpp"

namespace gpulab::site {
using namespace tool;

bool is_web_page(const fs::path& file) {
  return file.extension() == ".html" && fs::is_regular_file(file) &&
         contains(lower_case(handout::text_of(read_file(file))), "<!doctype html");
}

std::string running_path(const std::string& path) { return "run/" + path; }

std::vector<Reference> files_loaded_by(const std::string& html) {
  std::vector<Reference> references;
  for (const Tag& tag : tags_in(html)) {
    const std::string address = tag.attribute(tag.name == "link" ? "href" : "src");
    // In a script, `i <size; image.src = x` looks like a tag too.
    const bool loads =
        contains({"audio", "iframe", "img", "link", "script", "source", "video"}, tag.name);
    if (!loads || address.empty() || address.starts_with("data:")) continue;
    const auto lines_above = std::count(html.data(), html.data() + tag.begin, '\n');
    references.push_back({address, 1 + static_cast<int>(lines_above)});
  }
  return references;
}

std::map<std::string, std::string> blank_scripts(const Course& course, const std::string& page) {
  const fs::path folder = fs::path(page).parent_path();
  if (folder.parent_path() != "labs" || !fs::exists(course.root / folder / "lab.toml")) return {};
  const std::optional<handout::Manifest> manifest = handout::load_manifest(course.root);
  std::map<std::string, std::string> scripts;
  for (const Task& task : load_lab(course.root / folder).tasks) {
    if (task.extension != ".js") continue;
    const std::string path = folder / task.file_name();
    const fs::path solution = course.root / "solutions" / folder.filename() / task.file_name();
    std::string& script = scripts[path];  // A handout has no skeleton once the student edits it.
    if (fs::exists(solution)) {
      script = make_skeleton(load_source(solution));
    } else if (manifest && fs::exists(course.root / path) &&
               manifest->digest_of(path) == handout::digest_of_file(course.root / path)) {
      script = read_file(course.root / path);
    }
  }
  return scripts;
}

std::string lab_page_ending(const Course& course, const std::string& page, bool is_local) {
  const std::string note = fmt::format(
      "<p role=\"note\" style=\"order: -1; position: sticky; top: 0; z-index: 9; margin: 0; "
      "padding: 8px; background: #fde3b8; color: "
      "#000\">"
      "This is a copy of the page, without your code. To run your code, open <code>{}</code> in "
      "your course folder.</p>\n",
      escaped(page));
  if (!is_local) return note;
  return fmt::format(
      "{}<script>if (location.protocol === 'file:') location.replace('file:///{}' + "
      "location.hash)</script>\n",
      note, address_of(fs::canonical(course.root / page).relative_path(), ""));
}

}  // namespace gpulab::site
