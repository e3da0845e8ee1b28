#include "display.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "array_state.hpp"
#include "current_case.hpp"

namespace harness {
namespace {

using Lines = std::vector<std::string>;
using Row = std::vector<std::string>;

constexpr std::size_t shown_elements = 8;  // of a vector, or of a row of a matrix
constexpr std::size_t shown_rows = 6;

/// The part of a range of indices that is shown.
struct Window {
  Window(std::size_t size, std::size_t focus, std::size_t width)
      : size(size),
        begin(size <= width ? 0 : std::min(focus - std::min(focus, width / 2), size - width)),
        end(std::min(size, begin + width)) {}

  std::size_t size, begin, end;
};

/// A label, then `cell(i)` for each index in the window, with dots for what is left out.
template <typename Cell>
Row make_row(const std::string& label, const Window& window, Cell cell, const char* dots = "...") {
  Row row = {label};
  if (window.begin > 0) row.push_back(dots);
  for (std::size_t i = window.begin; i < window.end; ++i) row.push_back(cell(i));
  if (window.end < window.size) row.push_back(dots);
  return row;
}

Row index_row(const std::string& label, const Window& window) {
  return make_row(
      label, window, [](std::size_t i) { return std::to_string(i); }, "");
}

/// Labels go to the left and values to the right of their columns.
void append_table(Lines& lines, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const Row& row : rows) {
    std::string line = row[0] + std::string(widths[0] - row[0].size(), ' ');
    for (std::size_t i = 1; i < row.size(); ++i) {
      line += std::string(2 + widths[i] - row[i].size(), ' ') + row[i];
    }
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
}

/// Four digits, unless those would make a fraction look like a whole number.
std::string cell_text(double value, ElementType type) {
  if (type.kind != ElementType::real) return number_text(value, type);
  const std::string text = rounded_text(value, 4);
  const double shown = std::strtod(text.c_str(), nullptr);
  const bool looks_whole = std::abs(value) < 1e9 && shown == std::trunc(shown);
  return looks_whole ? number_text(value, type) : text;
}

auto input_cells(const Array::State& array) {
  return [&array](std::size_t i) { return cell_text(array.value(array.before, i), array.type); };
}

std::string input_label(const Array::State& array) {
  return array.role == Role::in_out ? array.name + " before" : array.name;
}

template <typename Cell>
void append_matrix(Lines& lines, const std::string& title, const Array::State& shape,
                   std::size_t focus, Cell cell) {
  const std::size_t width = shape.options.columns;
  const Window rows(shape.size / width, focus / width, shown_rows);
  const Window columns(width, focus % width, shown_elements);
  lines.push_back(title + ", " + count_text(rows.size) + " x " + count_text(width) + ":");
  std::vector<Row> table = {index_row("  column", columns)};
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    table.push_back(make_row("  row " + std::to_string(row), columns,
                             [&](std::size_t column) { return cell(row * width + column); }));
  }
  append_table(lines, table);
}

/// Whether element i of `input` can stand above element i of `result`.
bool lines_up(const Array::State& input, const Array::State* result) {
  return result != nullptr && input.size == result->size && input.options.columns == 0 &&
         result->options.columns == 0;
}

std::vector<const Array::State*> printable_inputs() {
  std::vector<const Array::State*> inputs;
  for (const Array::State* array : current_case().arrays) {
    if (array->is_read() && array->type.kind != ElementType::opaque) inputs.push_back(array);
  }
  return inputs;
}

/// The scalars, and the inputs that do not line up with `result`, whose element `focus` is wrong.
Lines draw_context(const Array::State* result, std::size_t focus = 0) {
  Lines lines;
  std::string scalars;
  for (const auto& [name, value] : current_case().scalars) {
    scalars += (scalars.empty() ? "" : ", ") + name + " = " + rounded_text(value, 9);
  }
  if (!scalars.empty()) lines.push_back(scalars);

  std::vector<Row> vectors;
  for (const Array::State* input : printable_inputs()) {
    if (lines_up(*input, result)) continue;
    if (input->size == 0) {
      lines.push_back(input->name + " is empty");
    } else if (input->options.columns == 0) {
      const Window start(input->size, 0, shown_elements);
      vectors.push_back(make_row(input_label(*input), start, input_cells(*input)));
      if (start.end < start.size) vectors.back().push_back(count_text(start.size) + " in all");
    } else if (input->options.like_result && focus < input->size) {
      append_matrix(lines, input_label(*input), *input, focus, input_cells(*input));
    } else if (input->options.columns <= shown_elements &&
               input->size <= shown_rows * input->options.columns) {
      append_matrix(lines, input_label(*input), *input, 0, input_cells(*input));
    } else {
      lines.push_back(input->name + " is " + count_text(input->size / input->options.columns) +
                      " x " + count_text(input->options.columns));
    }
  }
  append_table(lines, vectors);
  return lines;
}

}  // namespace

std::string count_text(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string number_text(double value, ElementType type) {
  if (std::isnan(value)) return "NaN";
  if (value == std::trunc(value) && (type.kind != ElementType::real || std::abs(value) < 1e9)) {
    return rounded_text(value, 20);
  }
  if (type.size == 2) return rounded_text(value, 5);  // enough to tell any two halves apart
  char text[32];
  const bool is_float = type.size == sizeof(float);
  char* end = is_float ? std::to_chars(text, std::end(text), static_cast<float>(value)).ptr
                       : std::to_chars(text, std::end(text), value).ptr;
  return {text, end};
}

std::string rounded_text(double value, int digits) {
  if (std::isnan(value)) return "NaN";
  char text[40];
  std::snprintf(text, sizeof text, "%.*g", digits, value);
  return text;
}

Lines draw_inputs() { return draw_context(nullptr); }

Lines draw(const Mismatch& mismatch) {
  const Array::State& result = mismatch.result;
  const std::size_t judged = mismatch.expected.size();
  const auto expected = [&](std::size_t i) {
    const bool is_free =
        i >= judged || (result.type.size == 1 && mismatch.expected[i].tolerance >= 255);
    return is_free ? "any" : cell_text(mismatch.expected[i].value, result.type);
  };
  const auto actual = [&](std::size_t i) {
    const std::string text = result.is_poison(result.after, i)
                                 ? "unset"
                                 : cell_text(result.value(result.after, i), result.type);
    return i < judged && mismatch.wrong[i] ? '[' + text + ']' : text;
  };

  if (result.size == 1 && result.role == Role::output) return draw_inputs();
  Lines lines = draw_context(&result, mismatch.first);
  if (result.options.columns > 0) {
    append_matrix(lines, "expected", result, mismatch.first, expected);
    append_matrix(lines, "actual", result, mismatch.first, actual);
    return lines;
  }
  const Window window(result.size, mismatch.first, shown_elements);
  std::vector<Row> table = {index_row("index", window)};
  for (const Array::State* input : printable_inputs()) {
    if (lines_up(*input, &result)) {
      table.push_back(make_row(input_label(*input), window, input_cells(*input)));
    }
  }
  table.push_back(make_row("expected", window, expected));
  table.push_back(make_row("actual", window, actual));
  append_table(lines, table);
  return lines;
}

}  // namespace harness
