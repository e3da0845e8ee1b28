#include "classroom/import/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <regex>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace gpulab::classroom {
namespace {

/// Nearly every name and id is, and then needs no conversion.
bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string map_unicode(const std::string& text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  std::string result = length < 0 ? text : std::string(mapped, mapped + length);
  std::free(mapped);
  return result;
}

std::size_t archive_extension_length(const std::string& name) {
  const std::string folded = folded_name(name);
  for (const std::string_view extension :
       {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".tar", ".zip", ".7z", ".rar"}) {
    if (folded.ends_with(extension)) return extension.size();
  }
  // Canvas makes a second a.tar.gz into a.tar-1.gz, or a-1.tar.gz.
  const std::size_t tar = name.rfind(".tar-");
  return tar != name.npos && folded.ends_with(".gz") ? name.size() - tar : 0;
}

}  // namespace

std::string clean_name(std::string_view bytes) {
  constexpr std::size_t most_bytes = 1024;
  bytes = bytes.substr(0, most_bytes);
  if (is_plain_ascii(bytes)) return std::string(bytes);
  std::string text =
      tool::printable(tool::decode_text(bytes, tool::CodePage::latin1).value_or("?"));
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return map_unicode(text, 0);
}

std::string folded_name(std::string_view text) {
  std::string folded = clean_name(text);
  if (is_plain_ascii(folded)) {
    folded = tool::lower_case(folded);
  } else {
    folded = map_unicode(folded, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  }
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  folded.erase(std::unique(folded.begin(), folded.end(), both_spaces), folded.end());
  return std::string(tool::trim(folded));
}

std::vector<std::string> words_in_file_name(std::string_view name) {
  std::string text = folded_name(name);
  // Moodle turns & into &amp; before it strips both characters.
  for (std::size_t at = 0; (at = text.find("amp;")) != text.npos;) text.erase(at, 4);
  std::erase_if(text, [](char c) { return std::strchr("&<>\"`|':\\/", c) != nullptr; });
  std::ranges::replace_if(
      text, [](char c) { return c == ' ' || c == '_' || c == ','; }, '\n');
  std::vector<std::string> words = tool::split_lines(text);
  std::erase(words, "");
  return words;
}

std::vector<std::string> path_parts(std::string_view path) {
  std::vector<std::string> parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    if (!part.empty() && part != ".") parts.emplace_back(part);
    path.remove_prefix(std::min(part.size() + 1, path.size()));
  }
  return parts;
}

std::string top_of(const std::string& path) {
  return path.substr(0, std::min(path.find('/'), path.size() - 1) + 1);
}

bool is_litter(const std::string& part) {
  return (part.starts_with('.') && part != "..") || part == "__MACOSX" || part == "Thumbs.db" ||
         part == "desktop.ini";
}

bool is_archive_name(const std::string& name) { return archive_extension_length(name) > 0; }

std::string without_archive_extension(const std::string& name) {
  return name.substr(0, name.size() - std::min(name.size(), archive_extension_length(name)));
}

std::string original_name(const std::string& name) {
  static const std::regex marks(
      R"((-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[ _+]?\(\d+\)| \d+|( -)? copy)$)");
  std::string stem = folded_name(name);
  const std::size_t last = stem.rfind('.');
  if (last != stem.find('.')) {
    const std::string before = stem.substr(0, last);
    if (stem.ends_with(".txt") || before.ends_with(stem.substr(last))) stem = before;
  }
  const std::string extension = stem.substr(std::min(stem.find('.'), stem.size()));
  stem.resize(stem.size() - extension.size());
  for (std::smatch mark; std::regex_search(stem, mark, marks);) stem.resize(mark.position());
  return stem + extension;
}

}  // namespace gpulab::classroom
