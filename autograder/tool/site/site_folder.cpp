// The folder that the site goes into. A list in it says which of its files are the site's.
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "site/site.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

constexpr const char* list_name = ".gpulab-notes";
constexpr const char* list_heading = "# `gpulab notes` wrote these files, and will replace them.";

std::set<std::string> own_files(const fs::path& folder) {
  if (!fs::is_regular_file(folder / list_name)) return {};
  std::set<std::string> paths;
  for (const std::string& line : split_lines(handout::text_of(read_file(folder / list_name)))) {
    if (line != list_heading && handout::stays_inside(line)) paths.insert(line);
  }
  return paths;
}

void write_list(const fs::path& folder, const std::set<std::string>& paths) {
  write_file(folder / list_name,
             fmt::format("{}\n{}\n", list_heading, join({paths.begin(), paths.end()}, "\n")));
}

bool passes_link(const fs::path& folder, fs::path path) {
  for (; !path.empty(); path = path.parent_path()) {
    if (fs::is_symlink(folder / path)) return true;
  }
  return false;
}

}  // namespace

void require_own_folder(const fs::path& folder) {
  if (!handout::is_taken(folder)) return;
  if (!fs::is_directory(folder)) {
    throw Error(display_path(folder) + " is not a folder. Give --out a new or empty one.");
  }
  if (fs::is_regular_file(folder / list_name)) return;
  // A fresh clone, in which the site is to be published, counts as empty.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename() == ".git") continue;
    throw Error(display_path(folder) +
                " holds files that `notes` did not write, so nothing was changed. Give --out a new "
                "or empty folder.");
  }
}

void save_site(const handout::Files& site, const fs::path& folder) {
  require_own_folder(folder);
  std::set<std::string> old = own_files(folder);
  std::set<std::string> written;
  std::vector<std::string> in_the_way;
  for (const auto& [path, file] : site) {
    written.insert(path);
    if (passes_link(folder, path) || (!old.contains(path) && handout::is_taken(folder / path))) {
      in_the_way.push_back(display_path(folder / path));
    }
  }
  if (!in_the_way.empty()) {
    throw Error("the site would replace what `notes` did not write, so nothing was changed:\n" +
                handout::listing(in_the_way));
  }
  // Should this be interrupted, the list covers the files of both sites.
  old.insert(written.begin(), written.end());
  write_list(folder, old);
  for (const std::string& path : old) {
    if (written.contains(path)) {
      write_file(folder / path, site.at(path).bytes);
    } else if (!passes_link(folder, path) && fs::is_regular_file(folder / path)) {
      handout::remove_with_folders(folder, path);
    }
  }
  write_list(folder, written);
}

}  // namespace gpulab::site
