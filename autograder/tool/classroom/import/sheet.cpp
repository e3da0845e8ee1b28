#include "classroom/import/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

// docs/grading.md states them.
constexpr std::uintmax_t most_sheet_bytes = 10 << 20;
constexpr std::size_t most_sheet_rows = 50'000;
constexpr std::size_t most_sheet_columns = 2'000;
constexpr std::size_t most_rows_above_header = 100;

std::string sheet_text(const fs::path& file) {
  const std::string shown = display_path(file);
  if (fs::is_regular_file(file) && file_size(file) > most_sheet_bytes) {
    throw Error(fmt::format("{} is larger than {} MiB, the limit for a sheet", shown,
                            most_sheet_bytes >> 20));
  }
  std::string bytes = read_file(file);
  const bool is_workbook = bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0");
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end of a file, under DOS.
  const std::optional<std::string> text = decode_text(bytes, CodePage::certain);
  if (text && !is_workbook) return *text;
  if (is_workbook || !decode_text(bytes)) throw Error(shown + " is not text. Save it as CSV.");
  throw Error(shown + " is not in UTF-8, and its accented or non-Latin letters can be read in " +
              "several ways. Save it as UTF-8: in Excel, choose the type \"CSV UTF-8\".");
}

struct Parsed {
  std::vector<Cells> rows = {{}};
  std::string fault = {};  ///< Why reading stopped in the last row.
};

/// Spreadsheets keep no-break spaces that were pasted in.
std::string trim_cell(std::string_view cell) {
  constexpr std::string_view no_break = "\xC2\xA0";
  for (cell = trim(cell); cell.starts_with(no_break) || cell.ends_with(no_break);
       cell = trim(cell)) {
    cell = cell.substr(cell.starts_with(no_break) ? no_break.size() : 0,
                       cell.size() - no_break.size());
  }
  return std::string(cell);
}

/// Takes one cell off the start of `text`, and leaves what ends it. In a cell that does not start
/// with one, as in 5" or ="007", a quotation mark is plain text.
std::string take_cell(std::string_view& text, char delimiter, std::string& fault) {
  const auto take = [&](std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
  };
  const char* blanks = delimiter == '\t' ? " " : " \t";
  const std::string ends = {delimiter, '\r', '\n'};
  take(text.find_first_not_of(blanks));
  if (!text.starts_with('"')) return std::string(take(text.find_first_of(ends)));
  std::string cell;
  while (text.starts_with('"')) {  // A doubled mark ends one quoted piece and starts the next.
    const std::size_t closing = text.find('"', 1);
    if (closing == text.npos) {
      fault = "a quotation mark is never closed";
      return "";
    }
    cell += take(closing);
    take(1);
  }
  take(text.find_first_not_of(blanks));
  if (!text.empty() && ends.find(text[0]) == ends.npos) {
    fault =
        "a cell starts with a quotation mark, but does not end with one. Put the whole cell in "
        "quotes, and double each quotation mark inside it.";
  }
  return cell.substr(1);
}

Parsed parse_csv(std::string_view text, char delimiter, std::size_t most_rows) {
  Parsed parsed;
  while (!text.empty() && parsed.fault.empty()) {
    const std::string cell = take_cell(text, delimiter, parsed.fault);
    if (!parsed.fault.empty()) break;
    if (parsed.rows.back().size() < most_sheet_columns) {
      parsed.rows.back().push_back(trim_cell(cell));
    }
    if (!text.starts_with(delimiter)) parsed.rows.emplace_back();
    text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    if (parsed.rows.size() > most_rows + 1) {
      parsed.fault = fmt::format("a sheet may have {} rows at most", most_rows);
    }
  }
  return parsed;
}

std::string bare_title(const std::string& title) {
  std::string text = folded_name(title);
  std::erase_if(text, [](char c) { return c == ' ' || c == '_'; });
  return text;
}

void drop_empty_tail(Cells& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Sheet sheet_below(const std::string& file, const Parsed& parsed, std::size_t header,
                  char delimiter) {
  Sheet sheet{file, parsed.rows[header], delimiter};
  drop_empty_tail(sheet.header);
  if (!parsed.fault.empty()) sheet.reject({static_cast<int>(parsed.rows.size()), {}}, parsed.fault);
  if (sheet.header.size() == most_sheet_columns) {
    throw Error(fmt::format("{}: a sheet must have under {} columns", file, most_sheet_columns));
  }
  for (const std::string& title : sheet.header) sheet.titles.push_back(bare_title(title));
  for (std::size_t i = header + 1; i < parsed.rows.size(); ++i) {
    SheetRow row{static_cast<int>(i + 1), parsed.rows[i]};
    drop_empty_tail(row.cells);
    if (row.cells.empty() || row.cells == sheet.header) continue;
    if (row.cells.size() > sheet.header.size()) {
      sheet.reject(row,
                   "it has more cells than the header. Put a cell that holds a comma in quotes.");
    }
    row.cells.resize(sheet.header.size());
    sheet.rows.push_back(row);
  }
  return sheet;
}

bool looks_like_formula(std::string_view cell) {
  cell = trim(cell);
  if (cell.empty() || !contains("=+-@", cell.substr(0, 1))) return false;
  return cell[0] != '-' || cell.find_first_not_of("0123456789.,", 1) != cell.npos;
}

}  // namespace

bool same_title(const std::string& a, const std::string& b) {
  return bare_title(a) == bare_title(b);
}

bool has_title(const Cells& header, const std::string& title) {
  return std::ranges::any_of(header,
                             [&](const std::string& cell) { return same_title(cell, title); });
}

std::optional<std::size_t> Sheet::column(const std::string& title) const {
  const std::string wanted = bare_title(title);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    if (titles[i] != wanted) continue;
    if (found) throw Error(fmt::format("{} has two columns called `{}`. Remove one.", file, title));
    found = i;
  }
  return found;
}

const std::string& Sheet::id_in(const SheetRow& row, std::size_t column) const {
  static const std::regex shortened(R"(\d([.,]\d+)?[eE]\+\d+)");
  const std::string& id = row.cells[column];
  if (std::regex_match(clean_name(id), shortened)) {
    reject(row,
           fmt::format("a spreadsheet has rounded the id to {}. Keep that column as text.", id));
  }
  return id;
}

void Sheet::require_separate_rows() const {
  for (const SheetRow& row : rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const std::vector<std::string> lines = split_lines(row.cells[i]);
      for (std::size_t line = 1; line < lines.size(); ++line) {
        if (std::ranges::count(lines[line], delimiter) < std::max<long>(i, 1)) continue;
        reject(row, fmt::format("its `{}` runs on over a line that looks like the next row. Look "
                                "for a stray quotation mark, or write the cell on one line.",
                                header[i]));
      }
    }
  }
}

std::string Sheet::origin(const SheetRow& row) const {
  return fmt::format("{}, row {}", file, row.number);
}

void Sheet::reject(const SheetRow& row, const std::string& reason) const {
  throw Error(origin(row) + ": " + reason);
}

Sheet read_sheet(const fs::path& file, const std::function<bool(const Cells&)>& is_header,
                 const std::string& wanted) {
  const std::string text = sheet_text(file);
  const std::string shown = display_path(file);
  // The header's own delimiter is the one with which the most can be read.
  Parsed furthest{{}};
  for (const char delimiter : {',', ';', '\t', '|'}) {
    const Parsed top = parse_csv(text, delimiter, most_rows_above_header);
    const auto header = std::ranges::find_if(top.rows, is_header);
    if (header != top.rows.end()) {
      return sheet_below(shown, parse_csv(text, delimiter, most_sheet_rows),
                         header - top.rows.begin(), delimiter);
    }
    if (top.rows.size() > furthest.rows.size()) furthest = top;
  }
  if (!furthest.fault.empty() && furthest.rows.size() <= most_rows_above_header) {
    throw Error(fmt::format("{}, row {}: {}", shown, furthest.rows.size(), furthest.fault));
  }
  throw Error(fmt::format("{} has no header with {}", shown, wanted));
}

std::string csv_line(const Cells& cells) {
  Cells written;
  for (std::string cell : cells) {
    if (looks_like_formula(cell)) cell.insert(0, "'");
    if (cell.find_first_of(",;\t\"\n\r") != cell.npos) {
      cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    written.push_back(cell);
  }
  return join(written, ",") + "\n";
}

}  // namespace gpulab::classroom
