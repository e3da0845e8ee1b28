#include "base/encoding.hpp"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cstdint>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  return text.substr(0, text.size() - out_left);
}

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

/// The words that are not ASCII. Code and numbers would only mislead the detector.
std::string foreign_words(std::string_view bytes) {
  const auto ends_word = [](char byte) { return !is_high(byte) && byte < '@'; };
  std::string words;
  while (!bytes.empty() && words.size() < 65536) {
    const std::string word(bytes.begin(), std::ranges::find_if(bytes, ends_word));
    if (std::ranges::any_of(word, is_high)) words += word + ' ';
    bytes.remove_prefix(std::min(word.size() + 1, bytes.size()));
  }
  return words;
}

/// Empty unless it is one that Windows saves in: the detector's others are nearly always wrong.
std::string detect_code_page(const std::string& words) {
  uchardet_t detector = uchardet_new();
  for (int i = 0; i < 20; ++i) {  // It needs more text than a few names give.
    uchardet_handle_data(detector, words.data(), words.size());
  }
  uchardet_data_end(detector);
  const std::string name = uchardet_get_charset(detector);
  uchardet_delete(detector);
  if (name == "SHIFT_JIS") return "CP932";  // To iconv, plain Shift-JIS has no backslash.
  if (contains({"ISO-8859-2", "ISO-8859-3", "ISO-8859-16"}, name)) return "CP1250";
  const bool is_usual = contains({"GB18030", "BIG5", "EUC-KR", "UHC", "ISO-8859-9"}, name);
  return is_usual || name.starts_with("WINDOWS") ? name : "";
}

/// Whether Windows-1252 makes words of them. It makes "£ukasz" of Polish, and "Èâàí" of Russian.
bool reads_as_western(std::string_view words) {
  constexpr std::string_view symbols =
      "\x81\x82\x83\x86\x87\x88\x89\x8D\x8F\x90\x98\x9D\xA2\xA3\xA4\xA5\xA6\xA8\xAC\xAF\xB3\xB9"
      "\xBE";
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const std::string_view next = words.substr(i, 4);
    if (contains(symbols, next.substr(0, 1)) && next[1] != ' ') return false;
    if (std::ranges::count_if(next, is_high) == 4 && next[0] != next[1]) return false;
  }
  return true;
}

std::optional<std::string> from_code_page(std::string bytes, CodePage code_page) {
  if (code_page == CodePage::latin1) return to_utf8(bytes, "ISO-8859-1");
  const std::string words = foreign_words(bytes);
  const std::string guess = detect_code_page(words);
  const std::optional<std::string> guessed = guess.empty() ? std::nullopt : to_utf8(bytes, guess);
  if (code_page == CodePage::certain) {
    const std::optional<std::string> western = to_utf8(bytes, "CP1252");
    if (western && reads_as_western(words)) {
      return !guessed || guessed == western ? western : std::nullopt;
    }
    const bool has_enough = std::ranges::count_if(words, is_high) >= 8;
    return has_enough && guessed != western ? guessed : std::nullopt;
  }
  if (guessed && guess != "WINDOWS-1252") return guessed;
  // It may still be Shift-JIS, whose 表 ends in a backslash. That must not continue a comment.
  for (std::size_t i = 1; i + 1 < bytes.size(); ++i) {
    if (is_high(bytes[i - 1]) && bytes[i] == '\\' && contains("\r\n", bytes.substr(i + 1, 1))) {
      bytes[i] = ' ';
    }
  }
  const std::optional<std::string> western = to_utf8(bytes, "CP1252");
  return western ? western : to_utf8(bytes, "ISO-8859-1");
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes, CodePage code_page) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(mark)) bytes.remove_prefix(mark.size());
  // A file starts with ASCII, so in UTF-16 without a mark one of the first two bytes is zero.
  const bool little = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0');
  const bool big = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
  std::optional<std::string> decoded = to_utf8(bytes, little ? "UTF-16LE"
                                                      : big  ? "UTF-16BE"
                                                             : "UTF-8");
  if (!decoded && !little && !big) decoded = from_code_page(std::string(bytes), code_page);
  if (!decoded || contains(*decoded, std::string_view("\0", 1))) return std::nullopt;

  std::string text;
  const char* const end = decoded->data() + decoded->size();
  for (const char* c = decoded->data() + (decoded->starts_with(mark) ? 3 : 0); c < end; ++c) {
    if (c[0] != '\r' || c[1] != '\n') text += c[0] == '\r' ? '\n' : c[0];
  }
  return text;
}

}  // namespace gpulab::tool
