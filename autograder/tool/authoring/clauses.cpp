#include "authoring/clauses.hpp"

#include <cctype>
#include <cstdlib>
#include <map>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

using Words = std::vector<std::string>;

bool starts_with_digit(std::string_view word) {
  return !word.empty() && std::isdigit(word[0] & 0xff) != 0;
}

bool means_points(const std::string& word) {
  return contains({"point", "points", "pt", "pts", "mark", "marks"}, word);
}

bool means_limit(const std::string& word) {
  return contains({"<", ">", "most", "least", "than", "limit", "max", "maximum", "min", "minimum"},
                  word);
}

/// Zero, for a word that is no number.
double value_of_word(const std::string& word) {
  static const std::map<std::string, double> values = {
      {"one", 1},          {"once", 1},       {"single", 1},      {"two", 2},
      {"twice", 2},        {"three", 3},      {"four", 4},        {"five", 5},
      {"six", 6},          {"seven", 7},      {"eight", 8},       {"nine", 9},
      {"ten", 10},         {"twelve", 12},    {"sixteen", 16},    {"twenty", 20},
      {"half", 0.5},       {"quarter", 0.25}, {"quarters", 0.25}, {"fifth", 0.2},
      {"eighth", 0.125},   {"tenth", 0.1},    {"tenths", 0.1},    {"twentieth", 0.05},
      {"hundredth", 0.01}, {"%", 0.01},       {"percent", 0.01},  {"thousand", 1e3},
      {"million", 1e6},    {"k", 1e3},        {"kib", 1024},      {"mib", 1024 * 1024}};
  if (starts_with_digit(word)) return std::strtod(replace_all(word, ",", "").c_str(), nullptr);
  return values.contains(word) ? values.at(word) : 0;
}

/// Reads the number at `words[i]`, if there is one. `words` has two empty ones at each end.
void add_number(const Words& words, std::size_t i, Clause& clause) {
  const std::string &before = words[i - 1], &word = words[i], &after = words[i + 1];
  if (contains({"no", "none", "not", "nothing", "never", "without", "zero", "free"}, word)) {
    clause.numbers.push_back(0);
  }
  const double value = value_of_word(word);
  const bool is_label = contains({"task", "tasks", "lab"}, before);
  if ((value == 0 && !starts_with_digit(word)) || word == "%" || is_label) return;
  const bool is_points = means_points(after) || (before == ":" && means_points(words[i - 2]));
  const bool in_brackets = before == "(" && words[is_points ? i + 2 : i + 1] == ")";
  if (in_brackets) clause.bracketed.push_back(value);
  if (is_points && starts_with_digit(word)) {
    clause.points.push_back(value);
  } else if (!in_brackets) {
    if (means_limit(before == "=" || before == ":" ? words[i - 2] : before)) clause.limit = word;
    std::vector<double>& numbers = clause.numbers;
    numbers.push_back(value);
    if (value_of_word(after) != 0) numbers.push_back(value * value_of_word(after));
    if (after == "/" || after == "in") numbers.push_back(value / value_of_word(words[i + 2]));
    if (contains(word, ",")) numbers.push_back(value_of_word(replace_all(word, ",", ".")));
    if (contains({"<", "than", "under", "below"}, before)) numbers.push_back(value - 1);
    if (contains({">", "than", "over", "above"}, before)) numbers.push_back(value + 1);
  }
}

void add_clauses(const std::string& text, const Words& heading, Block& block) {
  Words words = words_of(text);
  if (words.empty()) return;
  Clause start{.words = heading};
  if (words.size() == 1 && starts_with_digit(words[0])) {  // Its row and column say what it is.
    if (!block.clauses.empty()) {
      const Words& left = block.clauses.back().words;
      start.words.insert(start.words.end(), left.begin(), left.end());
    }
    if (std::ranges::any_of(heading, means_limit)) {
      words.insert(words.begin(), "limit");
    } else if (std::ranges::any_of(heading, means_points)) {
      words.emplace_back("points");
    }
  }
  words.insert(words.begin(), 2, "");
  words.insert(words.end(), 2, "");
  for (const std::string& word : heading) {  // As in "12 of the points".
    if (starts_with_digit(word)) start.numbers.push_back(value_of_word(word));
  }
  block.clauses.push_back(start);
  for (std::size_t i = 2; i + 2 < words.size(); ++i) {
    Clause& clause = block.clauses.back();
    clause.words.push_back(words[i]);
    add_number(words, i, clause);
    if (words[i] == "." || words[i] == ";" || (words[i] == ")" && !clause.bracketed.empty())) {
      block.clauses.push_back(start);
    }
  }
}

/// The length of the "1. ", "- " or "**2. " with which an item starts, or 0.
std::size_t marker_length(std::string_view line) {
  if (line.starts_with("- ") || line.starts_with("* ") || line.starts_with("+ ")) return 2;
  const std::size_t start = line.starts_with("**") ? 2 : 0;
  const std::size_t end = std::min(line.find_first_not_of("0123456789", start), line.size());
  const bool is_numbered = line.substr(end).starts_with(". ") || line.substr(end).starts_with(") ");
  return end > start && is_numbered ? end + 2 : 0;
}

Words cells_of(std::string_view row) {
  return split_lines(replace_all(row.substr(row.starts_with('|') ? 1 : 0), "|", "\n"));
}

bool is_table_rule(std::string_view line) {
  return contains(line, "|") && contains(line, "-") && line.find_first_not_of("|-: ") == line.npos;
}

Block row_block(int line, const Words& cells, const Words& headings, int depth) {
  Block row{.line = line, .depth = depth, .continues = !cells.empty() && trim(cells[0]).empty()};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string cell(trim(cells[i]));
    const std::string text = cell.substr(marker_length(cell));
    add_clauses(text, words_of(i < headings.size() ? headings[i] : ""), row);
    if (i > 1 || (i == 1 && !row.lead.empty() && !starts_with_digit(row.lead[0]))) continue;
    for (const std::string& word : words_of(text)) row.lead.push_back(word);
  }
  return row;
}

std::string without_spans(std::string text, std::string_view open, std::string_view close) {
  for (std::size_t at = 0; (at = text.find(open, at)) != text.npos;) {
    const std::size_t end = text.find(close, at);
    if (end == text.npos) break;
    for (; at < end + close.size(); ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
  }
  return text;
}

}  // namespace

std::vector<std::string> words_of(const std::string& text) {
  const std::string plain = replace_all(replace_all(lower_case(text), "≤", "<="), "≥", ">=") + "  ";
  const auto is_letter = [&](std::size_t i) {
    return std::isalnum(plain[i] & 0xff) != 0 || plain[i] == '_';
  };
  const auto is_digit = [&](std::size_t i) { return std::isdigit(plain[i] & 0xff) != 0; };
  Words words;
  for (std::size_t i = 0, end = 1; i < plain.size(); i = end++) {
    if (is_digit(i)) {
      const auto joins = [&] {
        return (contains(".,e", plain.substr(end, 1)) || plain.substr(end - 1, 2) == "e-") &&
               (is_digit(end + 1) || plain.substr(end, 2) == "e-");
      };
      while (is_digit(end) || joins()) ++end;
    } else if (is_letter(i)) {
      while (is_letter(end) || (plain[end] == '.' && is_letter(end + 1))) ++end;
    } else if (!contains("<>=%/().;:", plain.substr(i, 1))) {
      continue;
    }
    words.push_back(plain.substr(i, end - i));
  }
  return words;
}

std::vector<Block> markdown_blocks(const std::string& page) {
  constexpr int below_headings = 10;
  constexpr std::size_t lead_words = 4;
  const Words lines = split_lines(without_spans(without_spans(page, "<!--", "-->"), "](", ")"));
  const auto line_at = [&](std::size_t i) {
    return i < lines.size() && !contains(lines[i], "gpulab ") ? std::string(trim(lines[i])) : "";
  };
  std::vector<Block> blocks;
  Words headings;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string text = line_at(i);
    if (!contains(text, "|")) headings.clear();
    if (text.empty()) continue;
    Block block{.line = static_cast<int>(i) + 1,
                .depth = below_headings + static_cast<int>(lines[i].find(text[0]))};
    if (is_table_rule(line_at(i + 1))) {
      headings = cells_of(text);
      ++i;
      continue;
    }
    if (!headings.empty()) {
      blocks.push_back(row_block(block.line, cells_of(text), headings, block.depth));
      continue;
    }
    const bool is_heading = text[0] == '#';
    if (is_heading) {
      block.depth = static_cast<int>(std::min(text.find_first_not_of('#'), text.size()));
      text = std::string(trim(text.substr(block.depth)));
    }
    text.erase(0, marker_length(text));
    for (std::string next; !is_heading && !(next = line_at(i + 1)).empty(); ++i) {
      if (next[0] == '#' || marker_length(next) > 0 || is_table_rule(line_at(i + 2))) break;
      text += " " + next;
    }
    block.lead = words_of(text);
    if (!is_heading) block.lead.resize(std::min(block.lead.size(), lead_words));
    add_clauses(text, {}, block);
    blocks.push_back(block);
  }
  return blocks;
}

}  // namespace gpulab::tool
