#include "handout/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace gpulab::handout {
using namespace tool;

File load_file(const fs::path& path) {
  std::string bytes = read_file(path);
  // Windows drives call every file executable, and some archives none.
  const bool is_script = bytes.starts_with("#!");
  return {std::move(bytes), is_script};
}

void save_file(const fs::path& path, const File& file) {
  write_file(path, file.bytes);
  if (file.executable) make_executable(path);
}

void make_executable(const fs::path& path) {
  std::error_code no_modes_here;
  fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add, no_modes_here);
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool stays_inside(const std::string& path) {
  const fs::path parts = path;
  return !path.empty() && parts.is_relative() && std::ranges::find(parts, "..") == parts.end();
}

bool is_leftover(const std::string& name) {
  static const std::vector<std::string> extensions = {".bak",  ".gch", ".new", ".o",   ".old",
                                                      ".orig", ".out", ".rej", ".swp", ".tmp"};
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
         contains(extensions, fs::path(name).extension());
}

std::vector<std::string> files_under(const fs::path& root, const std::string& folder,
                                     const NameFilter& skipped) {
  std::vector<std::string> paths;
  if (!fs::is_directory(root / folder)) return paths;
  for (fs::recursive_directory_iterator entry(root / folder), end; entry != end; ++entry) {
    if (skipped(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      paths.push_back(entry->path().lexically_relative(root));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

void remove_with_folders(const fs::path& root, const std::string& path) {
  fs::remove(root / path);
  std::error_code not_empty;
  for (fs::path folder = fs::path(path).parent_path(); !folder.empty() && !not_empty;
       folder = folder.parent_path()) {
    if (fs::is_symlink(root / folder)) return;
    fs::remove(root / folder, not_empty);
  }
}

std::string text_of(const std::string& bytes) {
  // Nearly every file is plain ASCII with LF, which needs no decoding.
  const char* end = bytes.c_str();
  while (*end > 0 && *end <= '~' && *end != '\r') ++end;
  if (end == bytes.c_str() + bytes.size()) return bytes;
  return decode_text(bytes).value_or(bytes);
}

std::string digest(const std::string& bytes) {
  const std::string text = text_of(bytes);
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char byte : std::string_view(text)) hash = (hash ^ (byte & 0xff)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

std::string digest_of_file(const fs::path& path) {
  if (!is_taken(path)) return "";
  return fs::is_regular_file(path) ? digest(read_file(path)) : "not a file";
}

std::string listing(const std::vector<std::string>& names) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) text += "  " + names[i] + "\n";
  if (names.size() > most) text += fmt::format("  and {} more\n", names.size() - most);
  return text;
}

}  // namespace gpulab::handout
