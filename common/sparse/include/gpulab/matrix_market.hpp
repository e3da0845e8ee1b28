// Reads a real matrix from a Matrix Market (.mtx) file. It needs no CUDA.
//
//   %%MatrixMarket matrix coordinate real general     the banner
//   % any number of comments
//   3 4 2                                             rows, columns, entries in the file
//   1 4 2.5                                           row, column, value; counted from 1
//   3 2 -7
//
// Coordinate and array files are read, of real, integer or pattern values (each 1), general,
// symmetric or skew-symmetric. Entries at the same place are summed. Zeros are kept from a
// coordinate file and dropped from an array.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "gpulab/word_reader.hpp"

namespace gpulab {

/// Coordinate format (COO), counted from 0. The entries are sorted by row and then by column, and
/// no two are at the same place. A symmetric matrix has both of its triangles.
struct SparseMatrix {
  static constexpr int max_size = 1 << 30;  // of rows, of columns and of entries

  int rows = 0;
  int cols = 0;
  std::vector<int> entry_rows;
  std::vector<int> columns;
  std::vector<float> values;

  int entries() const { return static_cast<int>(values.size()); }
};

namespace detail {

class MatrixMarketReader {
 public:
  MatrixMarketReader(std::istream& stream, const std::string& name)
      : text_(stream, name), name_(name) {}

  SparseMatrix read() {
    read_banner();
    read_size();
    if (is_array_) {
      read_array();
    } else {
      while (entries_read_ < entries_promised_) read_coordinates();
    }
    if (next_data()) text_.fail("the file goes on after the " + promise());
    return sort_and_sum();
  }

 private:
  struct Entry {
    int row;
    int column;
    double value;
  };

  static std::string lower_case(std::string_view word) {
    std::string lower(word);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
  }

  /// A word of the banner, which must be one of the choices.
  std::string keyword(std::string_view word, std::initializer_list<const char*> choices) const {
    std::string known;
    for (const char* choice : choices) {
      if (lower_case(word) == choice) return choice;
      known += (known.empty() ? "" : " or ") + std::string(choice);
    }
    text_.fail("the banner has " + WordReader::quote(word) + " where " + known + " belongs");
  }

  void read_banner() {
    const std::string example = "`%%MatrixMarket matrix coordinate real general`";
    do {
      if (!text_.next_line()) text_.fail("the file is empty");
      words_ = text_.split(text_.line());
    } while (words_.empty());

    const std::string first = lower_case(words_[0]);
    if (first != "%%matrixmarket" && first != "%matrixmarket") {
      text_.fail("a Matrix Market file starts with a banner such as " + example + ", not with " +
                 WordReader::quote(text_.line()));
    }
    if (words_.size() != 5) {
      text_.fail("the banner has " + std::to_string(words_.size()) +
                 " words, and must have 5 as in " + example);
    }
    if (lower_case(words_[3]) == "complex" || lower_case(words_[4]) == "hermitian") {
      text_.fail("the matrix is complex; only real, integer and pattern matrices can be read");
    }
    is_vector_ = keyword(words_[1], {"matrix", "vector"}) == "vector";
    is_array_ = keyword(words_[2], {"coordinate", "array"}) == "array";
    const std::string field = keyword(words_[3], {"real", "double", "integer", "pattern"});
    is_integer_ = field == "integer";
    is_pattern_ = field == "pattern";
    const std::string symmetry = keyword(words_[4], {"general", "symmetric", "skew-symmetric"});
    is_mirrored_ = symmetry != "general";
    is_skew_ = symmetry == "skew-symmetric";
    if (is_pattern_ && (is_array_ || is_skew_)) {
      text_.fail("a pattern has no values, so it can be neither an array nor skew-symmetric");
    }
  }

  /// Moves to the next line that has more than a comment, if there is one.
  bool next_data() {
    while (text_.next_line()) {
      const std::string_view line = text_.line();
      words_ = text_.split(line.substr(0, line.find('%')));
      if (!words_.empty()) return true;
    }
    return false;
  }

  void expect_words(std::size_t count, const char* meaning) const {
    if (words_.size() == count) return;
    text_.fail(std::string("expected ") + meaning + ", but found " +
               WordReader::quote(text_.line()));
  }

  void read_size() {
    if (!next_data()) text_.fail("the file ends before the line that gives the matrix's size");
    size_line_ = text_.line_number();
    // A vector may leave its one column unsaid, here and in its entries.
    const std::size_t count = is_array_ ? 2 : 3;
    is_vector_ = is_vector_ && words_.size() == count - 1;
    if (is_vector_) words_.insert(words_.begin() + 1, "1");
    expect_words(count, is_array_ ? "the numbers of rows and columns"
                                  : "the numbers of rows, columns and entries");

    constexpr int most = SparseMatrix::max_size;
    rows_ = text_.whole_number(words_[0], "the number of rows", 0, most);
    cols_ = text_.whole_number(words_[1], "the number of columns", 0, most);
    const std::string shape = std::to_string(rows_) + " x " + std::to_string(cols_);
    if (is_mirrored_ && rows_ != cols_) {
      text_.fail("a symmetric or skew-symmetric matrix must be square, and this one is " + shape);
    }
    if (!is_array_) {
      entries_promised_ = text_.whole_number(words_[2], "the number of entries", 0, most);
      if (entries_promised_ > 0 && (rows_ == 0 || cols_ == 0)) {
        text_.fail("a matrix of " + shape + " can have no entries");
      }
      return;
    }
    const long long places = 1LL * rows_ * cols_;
    if (places > most) {
      text_.fail("an array of " + shape + " has more than " + std::to_string(most) + " entries");
    }
    entries_promised_ = is_mirrored_ ? (places + (is_skew_ ? -rows_ : rows_)) / 2 : places;
  }

  std::string promise() const {
    return std::to_string(entries_promised_) + (entries_promised_ == 1 ? " entry" : " entries") +
           " that line " + std::to_string(size_line_) + " promises";
  }

  void next_entry() {
    if (!next_data()) {
      text_.fail("the file ends after " + std::to_string(entries_read_) + " of the " + promise());
    }
    ++entries_read_;
  }

  double last_word_as_value() const {
    const double value = text_.real_number(words_.back(), "the value");
    const char* fault = nullptr;
    if (is_integer_ && value != std::trunc(value)) fault = ", but the banner says integer";
    if (!fits_a_float(value)) fault = ", which is too large for a float";
    if (fault != nullptr) text_.fail("the value is " + WordReader::quote(words_.back()) + fault);
    return value;
  }

  /// The values come column by column, and of a symmetric matrix only the lower triangle.
  void read_array() {
    for (int column = 0; entries_read_ < entries_promised_; ++column) {
      for (int row = is_mirrored_ ? column + (is_skew_ ? 1 : 0) : 0; row < rows_; ++row) {
        next_entry();
        expect_words(1, "one value");
        if (const double value = last_word_as_value(); value != 0) add(row, column, value);
      }
    }
  }

  void read_coordinates() {
    next_entry();
    if (is_vector_) words_.insert(words_.begin() + 1, "1");
    expect_words(is_pattern_ ? 2 : 3, is_pattern_ ? "a row and a column, as the banner says pattern"
                                      : is_vector_ ? "a row and a value"
                                                   : "a row, a column and a value");
    const int row = text_.whole_number(words_[0], "the row", 1, rows_) - 1;
    const int column = text_.whole_number(words_[1], "the column", 1, cols_) - 1;
    add(row, column, is_pattern_ ? 1 : last_word_as_value());
  }

  void add(int row, int column, double value) {
    // Memory grows with what the file holds, and never with what it promises.
    entries_.push_back({row, column, value});
    if (is_skew_ && row == column && value != 0) {
      text_.fail("a skew-symmetric matrix has only zeros on its diagonal");
    }
    if (is_mirrored_ && row != column) {
      // Either triangle will do, but to mirror both would silently double the matrix.
      (row > column ? line_below_ : line_above_) = text_.line_number();
      if (line_below_ > 0 && line_above_ > 0) {
        text_.fail("this entry and that of line " +
                   std::to_string(std::min(line_below_, line_above_)) +
                   " are on opposite sides of the diagonal; list one triangle, or say general in "
                   "the banner");
      }
      entries_.push_back({column, row, is_skew_ ? -value : value});
    }
    if (entries_.size() > SparseMatrix::max_size) {
      text_.fail("with both triangles, the matrix has more than " +
                 std::to_string(SparseMatrix::max_size) + " entries");
    }
  }

  /// A little more than the largest float still rounds to it, as its printed form 3.4028235e38
  /// does.
  static bool fits_a_float(double value) {
    return std::abs(value) < std::numeric_limits<float>::max() * (1 + 0x1p-25);
  }

  SparseMatrix sort_and_sum() {
    const auto comes_before = [](const Entry& a, const Entry& b) {
      return a.row != b.row ? a.row < b.row : a.column < b.column;
    };
    // Stable, so that duplicates are summed in the file's order and round alike everywhere.
    std::stable_sort(entries_.begin(), entries_.end(), comes_before);

    SparseMatrix matrix;
    matrix.rows = rows_;
    matrix.cols = cols_;
    for (std::size_t i = 0; i < entries_.size();) {
      const Entry& first = entries_[i];
      double sum = 0;
      while (i < entries_.size() && !comes_before(first, entries_[i])) sum += entries_[i++].value;
      if (!fits_a_float(sum)) {
        throw FileError(name_ + ": the entries at row " + std::to_string(first.row + 1) +
                        ", column " + std::to_string(first.column + 1) +
                        " add up to more than a float can hold");
      }
      matrix.entry_rows.push_back(first.row);
      matrix.columns.push_back(first.column);
      matrix.values.push_back(static_cast<float>(sum));
    }
    return matrix;
  }

  WordReader text_;
  std::string name_;
  std::vector<std::string_view> words_;  // of the current line

  bool is_vector_ = false;
  bool is_array_ = false;
  bool is_integer_ = false;
  bool is_pattern_ = false;
  bool is_mirrored_ = false;
  bool is_skew_ = false;

  int rows_ = 0;
  int cols_ = 0;
  long long size_line_ = 0;
  long long entries_promised_ = 0;
  long long entries_read_ = 0;
  long long line_below_ = 0;  // of the latest entry below the diagonal, if there has been one
  long long line_above_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace detail

/// Throws a FileError, which starts with `name` and the line, at the first fault.
inline SparseMatrix read_matrix_market(std::istream& stream, const std::string& name) {
  return detail::MatrixMarketReader(stream, name).read();
}

inline SparseMatrix read_matrix_market(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError(path + ": " + std::strerror(errno));
  if (std::filesystem::is_directory(path)) throw FileError(path + ": this is a folder");
  return read_matrix_market(file, path);
}

}  // namespace gpulab
