#include "classroom/import/entries.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <fstream>
#include <memory>
#include <vector>

#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
namespace {

using Visit = std::function<void(const Entry&)>;
constexpr std::size_t chunk_bytes = 65536;

void read_plain_file(const fs::path& path, const ByteSink& sink) {
  std::ifstream file(path, std::ios::binary);
  std::string chunk(chunk_bytes, '\0');
  while (file.read(chunk.data(), chunk_bytes) || file.gcount() > 0) {
    sink(std::string_view(chunk).substr(0, file.gcount()));
  }
  if (!file.eof()) throw Unreadable("it cannot be read");
}

void walk_folder(const fs::path& folder, const std::string& prefix, const Visit& visit) {
  std::error_code error;
  std::vector<fs::path> paths = {fs::directory_iterator(folder, error), fs::directory_iterator()};
  if (error && prefix.empty()) throw Unreadable(error.message());
  if (!prefix.empty()) visit({prefix, 0, error ? "it cannot be listed" : ""});
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    const std::string name = prefix + clean_name(path.filename().string());
    const fs::file_status status = fs::symlink_status(path, error);
    if (is_litter(path.filename())) continue;
    if (fs::is_directory(status)) {
      walk_folder(path, name + "/", visit);
    } else if (fs::is_regular_file(status)) {
      visit(
          {name, fs::file_size(path), "", [&](const ByteSink& to) { read_plain_file(path, to); }});
    } else {
      visit({name + (fs::is_directory(path, error) ? "/" : ""), 0,
             fs::is_symlink(status) ? "it is a link" : "it is not a plain file"});
    }
  }
}

[[noreturn]] void throw_damaged(archive* reader) {
  const char* reason = archive_error_string(reader);
  throw Unreadable("it is damaged, or not an archive" +
                   (reason != nullptr ? " (" + clean_name(tool::trim(reason)) + ")" : ""));
}

Entry entry_from(archive* reader, archive_entry* header) {
  const char* raw = archive_entry_pathname(header);
  if (raw == nullptr) raw = archive_entry_pathname_utf8(header);
  if (raw == nullptr) throw Unreadable("it holds a name that cannot be decoded");
  const std::string name = clean_name(raw);
  const std::vector<std::string> parts = path_parts(name);
  const bool is_folder = archive_entry_filetype(header) == AE_IFDIR || name.ends_with('\\');
  Entry entry{tool::join(parts, "/") + (is_folder ? "/" : ""),
              static_cast<std::uint64_t>(std::max<std::int64_t>(archive_entry_size(header), 0))};
  if (name.starts_with('/') || name.starts_with('\\') || tool::contains(parts, "..")) {
    entry.refusal = "it points outside its archive";
  } else if (archive_entry_filetype(header) == AE_IFLNK || archive_entry_hardlink(header)) {
    entry.refusal = "it is a link";
  } else if (archive_entry_is_encrypted(header) != 0) {
    entry.refusal = "it needs a password";
  } else if (!is_folder && archive_entry_filetype(header) != AE_IFREG) {
    entry.refusal = "it is not a plain file";
  }
  entry.read = [reader](const ByteSink& sink) {
    std::string chunk(chunk_bytes, '\0');
    while (const la_ssize_t count = archive_read_data(reader, chunk.data(), chunk.size())) {
      if (count < 0) throw_damaged(reader);
      sink(std::string_view(chunk).substr(0, count));
    }
  };
  return entry;
}

void walk_archive(const fs::path& file, const Visit& visit) {
  // libarchive gives names in the locale's encoding, and drops those that it cannot express.
  [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                      archive_read_free);
  // A zip is read by its directory, so that one cut short is an error and not a smaller class.
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader.get());
  }
  if (archive_read_open_filename(reader.get(), file.c_str(), chunk_bytes) != ARCHIVE_OK) {
    throw_damaged(reader.get());
  }
  while (true) {
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(reader.get(), &header);
    if (status == ARCHIVE_EOF) return;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw_damaged(reader.get());
    visit(entry_from(reader.get(), header));
  }
}

}  // namespace

void for_each_entry(const fs::path& source, const Visit& visit) {
  if (fs::is_directory(source)) {
    walk_folder(source, "", visit);
  } else {
    walk_archive(source, visit);
  }
}

}  // namespace gpulab::classroom
