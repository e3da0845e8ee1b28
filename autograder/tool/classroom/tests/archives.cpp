#include "archives.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <doctest/doctest.h>

#include <clocale>

namespace gpulab::classroom {
namespace {

std::string pack(const std::vector<Packed>& members, const char* extension) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  std::string bytes;
  const auto append = [](archive*, void* to, const void* data, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive* writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, extension);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const Packed& member : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, member.path.c_str());
    archive_entry_set_mode(entry, (member.link.empty() ? AE_IFREG : AE_IFLNK) | 0644);
    if (!member.link.empty()) archive_entry_set_symlink(entry, member.link.c_str());
    archive_entry_set_size(entry, static_cast<la_int64_t>(member.bytes.size() * member.repeat));
    if (archive_write_header(writer, entry) < ARCHIVE_WARN) FAIL(archive_error_string(writer));
    for (std::size_t i = 0; i < member.repeat; ++i) {
      archive_write_data(writer, member.bytes.data(), member.bytes.size());
    }
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

}  // namespace

std::string zip(const std::vector<Packed>& members) { return pack(members, "a.zip"); }
std::string tar_gz(const std::vector<Packed>& members) { return pack(members, "a.tar.gz"); }

}  // namespace gpulab::classroom
