#include "classroom/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <regex>

#include "classroom/names.hpp"
#include "grading/error.hpp"
#include "grading/files.hpp"
#include "grading/source_text.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace {

bool is_utf8(std::string_view bytes) {
  while (const std::size_t length = utf8_length(bytes)) bytes.remove_prefix(length);
  return bytes.empty();
}

/// Returns the bytes as they are if they are not Windows-1252 after all.
std::string from_windows_1252(std::string bytes) {
  iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return in_left == 0 ? text.substr(0, text.size() - out_left) : bytes;
}

std::string sheet_text(const std::filesystem::path& file) {
  std::string bytes = read_file(file);
  const bool is_workbook = bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0");
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end of a file, under DOS.
  if (!is_utf8(bytes) && bytes.find('\0') == bytes.npos) bytes = from_windows_1252(bytes);
  const std::optional<std::string> text = is_workbook ? std::nullopt : decode_source(bytes);
  if (!text) throw Error(fmt::format("{} is not text. Save it as CSV.", display_path(file)));
  return *text;
}

struct Parsed {
  std::vector<Cells> rows = {{}};
  bool closed = true;  ///< No quotation mark is left open.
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

Parsed parse_csv(const std::string& text, char delimiter) {
  const auto on_cell = [](void* data, std::size_t size, void* parsed) {
    static_cast<Parsed*>(parsed)->rows.back().push_back(
        trim_cell({static_cast<char*>(data), size}));
  };
  const auto on_row = [](int, void* parsed) { static_cast<Parsed*>(parsed)->rows.emplace_back(); };
  Parsed parsed;
  csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, delimiter);
  csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &parsed);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  parsed.closed = csv_fini(&parser, on_cell, on_row, &parsed) == 0;
  csv_free(&parser);
  return parsed;
}

void drop_empty_tail(Cells& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Sheet sheet_below(const std::string& file, const Parsed& parsed, std::size_t header) {
  Sheet sheet{file, parsed.rows[header]};
  drop_empty_tail(sheet.header);
  if (!parsed.closed) {
    sheet.reject({static_cast<int>(parsed.rows.size()), {}}, "a quotation mark is never closed");
  }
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
  const auto bare = [](const std::string& title) {
    std::string text = folded_name(title);
    std::erase_if(text, [](char c) { return c == ' ' || c == '_'; });
    return text;
  };
  return bare(a) == bare(b);
}

bool has_title(const Cells& header, const std::string& title) {
  return std::any_of(header.begin(), header.end(),
                     [&](const std::string& cell) { return same_title(cell, title); });
}

std::optional<std::size_t> Sheet::column(const std::string& title) const {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (!same_title(header[i], title)) continue;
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

std::string Sheet::origin(const SheetRow& row) const {
  return fmt::format("{}, row {}", file, row.number);
}

void Sheet::reject(const SheetRow& row, const std::string& reason) const {
  throw Error(origin(row) + ": " + reason);
}

Sheet read_sheet(const std::filesystem::path& file,
                 const std::function<bool(const Cells&)>& is_header, const std::string& wanted) {
  const std::string text = sheet_text(file);
  for (const char delimiter : {',', ';', '\t', '|'}) {
    const Parsed parsed = parse_csv(text, delimiter);
    const auto header = std::find_if(parsed.rows.begin(), parsed.rows.end(), is_header);
    if (header != parsed.rows.end()) {
      return sheet_below(display_path(file), parsed, header - parsed.rows.begin());
    }
  }
  throw Error(fmt::format("{} has no header with {}", display_path(file), wanted));
}

std::string csv_line(const Cells& cells) {
  Cells written;
  for (std::string cell : cells) {
    if (looks_like_formula(cell)) cell.insert(0, "'");
    if (cell.find_first_of(",;\t\"\n\r") != cell.npos) {
      std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
      csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
      cell = quoted;
    }
    written.push_back(cell);
  }
  return join(written, ",") + "\n";
}

double rounded(double points, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::floor(points * scale + 0.5 + 1e-7) / scale;
}

std::string points_text(double points) { return fmt::format("{:.10g}", rounded(points)); }

}  // namespace gpulab::classroom
