// Reads a text file as lines of words and numbers, and says where it is when something is wrong.
#pragma once

#include <charconv>
#include <cmath>
#include <cstddef>
#include <istream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpulab/file_error.hpp"

namespace gpulab {

class WordReader {
 public:
  /// `name` stands for the file in messages.
  WordReader(std::istream& stream, std::string name)
      : bytes_(*stream.rdbuf()), name_(std::move(name)) {}

  /// Moves to the next line, if there is one. It may end in LF, CR LF, CR or the end of the file.
  bool next_line() {
    constexpr int end_of_file = std::istream::traits_type::eof();
    int c = bytes_.sbumpc();
    if (c == end_of_file) return false;
    ++line_number_;
    line_.clear();
    for (; c != end_of_file && c != '\n' && c != '\r'; c = bytes_.sbumpc()) {
      if (line_.size() == longest_line) fail("this line is over a million characters long");
      line_ += static_cast<char>(c);
    }
    if (c == '\r' && bytes_.sgetc() == '\n') bytes_.sbumpc();
    if (line_number_ == 1) check_encoding();
    return true;
  }

  const std::string& line() const { return line_; }
  long long line_number() const { return line_number_; }

  /// Splits `text` at white space. The result lasts until the next call.
  const std::vector<std::string_view>& split(std::string_view text) {
    words_.clear();
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      if (i < text.size() && text[i] != ' ' && (text[i] < '\t' || text[i] > '\r')) continue;
      if (i > start) words_.push_back(text.substr(start, i - start));
      start = i + 1;
    }
    return words_;
  }

  /// `what` names the number in messages: "the row".
  int whole_number(std::string_view word, const char* what, int least, int most) const {
    long long number = 0;
    const std::errc error = parse(word, number);
    if (error == std::errc::invalid_argument) {
      fail(std::string(what) + " is " + quote(word) + ", which is not a whole number");
    }
    if (error != std::errc() || number < least || number > most) {
      fail(std::string(what) + " is " + quote(word) + ", but must be from " +
           std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<int>(number);
  }

  /// A finite number, as C or Fortran writes it: 2, -.037, +1.5e-3, 1.5D-3.
  double real_number(std::string_view word, const char* what) const {
    double number = 0;
    std::errc error = parse(word, number);
    if (error != std::errc()) {
      std::string text(word);
      if (const std::size_t at = text.find_first_of("dD"); at != text.npos) text[at] = 'e';
      long double wide = 0;  // so that 1e-400 is seen to be tiny, and not only out of range
      error = parse(text, wide);
      number = static_cast<double>(wide);
    }
    if (error == std::errc() && std::isfinite(number)) return number;
    const char* cause = ", which is not a finite number in range";
    if (error == std::errc::invalid_argument) cause = ", which is not a number";
    if (word.find(',') != word.npos) cause = "; write it with a decimal point and no commas";
    fail(std::string(what) + " is " + quote(word) + cause);
  }

  /// Throws a FileError that names the current line.
  [[noreturn]] void fail(const std::string& cause) const {
    throw FileError(name_ + (line_number_ > 0 ? ":" + std::to_string(line_number_) : "") + ": " +
                    cause);
  }

  /// Text from the file, made fit for a message: short, and with invisible bytes spelt out.
  static std::string quote(std::string_view text) {
    constexpr std::size_t longest = 40;
    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "`";
    for (const unsigned char c : text.substr(0, longest)) {
      if (c >= ' ' && c <= '~') {
        quoted += static_cast<char>(c);
      } else {
        quoted += c == '\t' ? std::string(" ") : std::string{'\\', 'x', hex[c / 16], hex[c % 16]};
      }
    }
    return quoted + (text.size() > longest ? "...`" : "`");
  }

 private:
  /// Without a limit, a file with no line breaks would be read into memory whole.
  static constexpr std::size_t longest_line = 1'000'000;

  /// from_chars ignores the locale, as a file format must, but it takes no plus sign.
  template <typename Number>
  static std::errc parse(std::string_view word, Number& number) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    const char* end = word.data() + word.size();
    const auto result = std::from_chars(word.data(), end, number);
    return result.ptr == end ? result.ec : std::errc::invalid_argument;
  }

  void check_encoding() {
    if (line_.starts_with("\xef\xbb\xbf")) line_.erase(0, 3);  // UTF-8's byte-order mark
    if (line_.starts_with("\xff\xfe") || line_.starts_with("\xfe\xff")) {
      fail("this file is in UTF-16; save it as UTF-8 or ASCII");
    }
    if (line_.starts_with("\x1f\x8b") || line_.starts_with("PK\3\4")) {
      fail("this file is compressed; unpack it first");
    }
    if (line_.find('\0') != line_.npos) {
      fail("this is not plain text; unpack it if it is an archive, or save it as UTF-8 or ASCII");
    }
  }

  std::streambuf& bytes_;
  std::string name_;
  long long line_number_ = 0;
  std::string line_;
  std::vector<std::string_view> words_;
};

}  // namespace gpulab
