// CSV files, as platforms write them and as spreadsheets save them again.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab::classroom {

using tool::points_text;
using tool::rounded;

using Cells = std::vector<std::string>;

struct SheetRow {
  int number = 0;  ///< As a spreadsheet counts it.
  Cells cells;     ///< As many as the header has.
};

struct Sheet {
  std::string file;  ///< For messages.
  Cells header;
  char delimiter = ',';
  Cells titles = {};                ///< The header's, ready to compare.
  std::vector<SheetRow> rows = {};  ///< Those below the header that are not empty.

  /// Throws an Error if two columns have the title.
  std::optional<std::size_t> column(const std::string& title) const;

  /// A cell that holds an id. Throws an Error if a spreadsheet has made it into 1.23457E+11.
  const std::string& id_in(const SheetRow& row, std::size_t column) const;

  /// For a sheet that people type in. Two stray quotation marks make one cell of all between them,
  /// and that is valid CSV. Throws an Error if a cell seems to hold rows.
  void require_separate_rows() const;

  std::string origin(const SheetRow& row) const;  ///< "FILE, row N"
  [[noreturn]] void reject(const SheetRow& row, const std::string& reason) const;
};

/// Titles are compared without regard to case, spaces and underscores.
bool same_title(const std::string& a, const std::string& b);
bool has_title(const Cells& header, const std::string& title);

/// Takes any encoding that is beyond doubt, with commas, semicolons, tabs or bars. The header is
/// the first row that `is_header` accepts. If there is none, the Error says that `wanted` is
/// missing.
Sheet read_sheet(const fs::path& file, const std::function<bool(const Cells&)>& is_header,
                 const std::string& wanted);

/// One line of CSV. A cell that a spreadsheet would take for a formula gets an apostrophe.
std::string csv_line(const Cells& cells);

}  // namespace gpulab::classroom
