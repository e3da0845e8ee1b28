#include "handout/incoming.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "handout/archive.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// Archives and downloads wrap a handout in a folder or two.
fs::path find_handout(const fs::path& start, const fs::path& source) {
  for (fs::path folder = start;;) {
    if (is_taken(folder / manifest_name)) return folder;
    std::vector<fs::path> inside;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      if (name.starts_with('.') || name == "__MACOSX" || entry.is_symlink()) continue;
      if (entry.is_directory()) inside.push_back(entry.path());
    }
    if (inside.size() != 1) break;
    folder = inside.front();
  }
  throw Error(
      fmt::format("{} is not a handout: it has no {}", display_path(source), manifest_name));
}

}  // namespace

Incoming read_handout(const fs::path& source, const Manifest& earlier, bool force) {
  if (!fs::exists(source)) {
    throw Error(fmt::format("there is no folder or archive {}", display_path(source)));
  }
  if (fs::is_directory(source / "solutions") && !is_taken(source / manifest_name)) {
    const Course course = current_course();
    if (fs::equivalent(source, course.root)) return handout_of(course, earlier);
    throw Error(fmt::format("{} is the whole course, not a handout. Run: {} update --into {}",
                            display_path(source), shell_quote(source / "gpulab"),
                            shell_quote(display_path(course.root))));
  }
  const TemporaryFolder unpacked;
  if (!fs::is_directory(source)) unpack(source, unpacked.path());
  const fs::path folder = find_handout(fs::is_directory(source) ? source : unpacked.path(), source);
  Incoming incoming{load_manifest(folder).value_or(Manifest{})};
  if (incoming.manifest.files.empty()) {
    throw Error(fmt::format("{} was never finished. Ask for it again.", display_path(source)));
  }
  std::vector<std::string> missing;
  std::vector<std::string> changed;
  for (auto& [path, record] : incoming.manifest.files) {
    if (!fs::is_regular_file(folder / path)) {
      // Copying with * drops hidden files, and nothing depends on them.
      if (!path.starts_with('.')) missing.push_back(path);
      continue;
    }
    File& file = incoming.files[path] = load_file(folder / path);
    if (file.executable) file.bytes = text_of(file.bytes);  // No CRLF.
    if (digest(file.bytes) != record.digest) changed.push_back(path);
    record.digest = digest(file.bytes);
  }
  if (!missing.empty()) {
    throw Error(fmt::format("nothing was changed, because {} lacks these:\n{}Fetch it again.",
                            display_path(source), listing(missing)));
  }
  if (!changed.empty() && !force) {
    throw Error(
        fmt::format("nothing was changed, because these in {} are not as they were released:"
                    "\n{}Fetch it again, or take them as they are with --force.",
                    display_path(source), listing(changed)));
  }
  return incoming;
}

}  // namespace gpulab::handout
