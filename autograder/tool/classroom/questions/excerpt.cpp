#include "classroom/questions/excerpt.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <regex>

#include "base/text.hpp"
#include "grading/source_text.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

constexpr std::size_t longest_line = 1000;

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words(1);
  for (const unsigned char c : text) {
    if (std::isalnum(c) != 0 || c == '_') {
      words.back() += static_cast<char>(c);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// A declaration or a function that lies in no other.
struct Declaration {
  Excerpt lines;
  std::string text;

  /// Of a function, a struct or one constant. Empty for all else.
  std::string name() const {
    static const std::regex simple(
        R"(\s*(?:struct (\w+) \{|(?:static )?constexpr [\w:]+ (\w+) = [^,]*;))");
    if (std::smatch found; !lines.empty() && std::regex_match(lines.begin()->second, found, simple))
      return found.str(1) + found.str(2);
    const std::string head = text.substr(0, text.find('{'));
    if (!text.ends_with("}\n") || contains(head, "operator")) return "";
    for (std::size_t open = 0; (open = head.find('(', open + 1)) != std::string::npos;) {
      const std::vector<std::string> before = words_in(head.substr(0, open));
      if (before.empty()) break;
      if (!before.back().ends_with("__") && before.back() != "reqd_work_group_size")
        return before.back();
    }
    return "";
  }

  bool is_kernel(const std::string& kernel) const {
    const std::vector<std::string> words = words_in(text);
    const auto has = [&](const char* word) { return contains(words, word); };
    return (has("__global__") || has("__kernel") || has("kernel")) && has(kernel.c_str()) &&
           (name() == kernel || contains(text, "void " + kernel + "("));
  }
};

std::vector<Declaration> declarations_in(const Excerpt& code) {
  std::vector<Declaration> all(1);
  std::ptrdiff_t depth = 0;
  for (const auto& [number, line] : code) {
    const std::string_view text = trim(line);
    const bool is_around = text.starts_with("namespace") ? !text.ends_with(';') : text == "}";
    if (depth == 0 && is_around) continue;
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
    depth = std::max<std::ptrdiff_t>(depth, 0);
    all.back().lines[number] = line;
    all.back().text += line + '\n';
    const bool ends = text.ends_with(';') || text.ends_with('}') || contains(text, "R\"") ||
                      (text.starts_with('#') && !text.ends_with('\\'));
    if (depth == 0 && ends) all.emplace_back();
  }
  return all;
}

std::string without_template(const std::string& kernel) {
  return kernel.substr(0, kernel.find('<'));
}

}  // namespace

Excerpt code_of(const std::string& source) {
  Excerpt code;
  int number = 0;
  for (std::string line : split_lines(without_comments(source))) {
    ++number;
    line.erase(line.find_last_not_of(" \t") + 1);
    if (line.size() > longest_line) line = printable(line.substr(0, longest_line)) + "…";
    if (!line.empty() && !trim(line).starts_with("#include")) code[number] = line;
  }
  return code;
}

bool has_kernel(const Excerpt& code, const std::string& kernel) {
  return std::ranges::any_of(declarations_in(code),
                             [&](auto& each) { return each.is_kernel(without_template(kernel)); });
}

Excerpt kernel_excerpt(const Excerpt& code, const std::string& kernel) {
  const std::vector<Declaration> all = declarations_in(code);
  std::multimap<std::string, const Declaration*> unused;
  std::vector<std::string> names = words_in(kernel);
  Excerpt excerpt;
  const auto show = [&](const Declaration& each) {
    excerpt.insert(each.lines.begin(), each.lines.end());
    std::ranges::move(words_in(each.text), std::back_inserter(names));
  };
  for (const Declaration& each : all) {
    const std::string name = each.name();
    // OpenCL's host code may define the kernel's macros.
    if (name.empty() || each.is_kernel(without_template(kernel)) || contains(each.text, "\"-D")) {
      show(each);
    } else {
      unused.emplace(name, &each);
    }
  }
  while (!names.empty()) {
    const std::string name = std::move(names.back());
    names.pop_back();
    while (const auto used = unused.extract(name)) show(*used.mapped());
  }
  return excerpt;
}

std::optional<std::string> without_barrier(const std::string& line) {
  static const std::regex barrier(
      R"((\b__syncthreads|\bbarrier|\b[\w:]+(\(\))?\.sync|\b\w+::sync)\s*\([\w\s|]*\)\s*;)");
  const std::string code = without_comments(line).substr(0, longest_line);
  std::smatch found;
  if (!std::regex_search(code, found, barrier) || std::regex_search(found.suffix().str(), barrier))
    return std::nullopt;
  return std::string(line).replace(found.position(), found.length(), "(void)0;");
}

}  // namespace gpulab::classroom
