#include "classroom/output/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <ctime>
#include <memory>

#include "base/error.hpp"

namespace gpulab::classroom {

std::string zip_bytes(const std::vector<ZipEntry>& entries) {
  // libarchive marks names as UTF-8 only under such a locale.
  [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status >= ARCHIVE_OK || status == ARCHIVE_WARN) return;
    const char* reason = archive_error_string(writer.get());
    throw tool::Error(std::string("cannot make a zip archive: ") + (reason ? reason : "no memory"));
  };
  const auto append = [](archive*, void* to, const void* data, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_zip(writer.get()));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
  for (const ZipEntry& entry : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname(header.get(), entry.path.c_str());
    archive_entry_set_mode(header.get(), AE_IFREG | (entry.executable ? 0755 : 0644));
    archive_entry_set_size(header.get(), std::ssize(entry.bytes));
    archive_entry_set_mtime(header.get(), std::time(nullptr), 0);
    require(archive_write_header(writer.get(), header.get()));
    require(archive_write_data(writer.get(), entry.bytes.data(), entry.bytes.size()));
  }
  require(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace gpulab::classroom
