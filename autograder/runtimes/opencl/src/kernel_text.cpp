#include "kernel_text.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>

#include "gpulab/raw_strings.hpp"

namespace harness::opencl {
namespace {

constexpr std::size_t none = std::string::npos;

using gpulab::line_at;
using gpulab::RawString;

/// Longest first, so that a string which is also part of another does not take its place.
std::vector<RawString> raw_strings(const std::string& file) {
  std::vector<RawString> strings = gpulab::raw_strings(file);
  std::stable_sort(strings.begin(), strings.end(), [](const RawString& a, const RawString& b) {
    return a.text.size() > b.text.size();
  });
  return strings;
}

/// The first position from `from` on where a directive may stand.
std::size_t next_line_start(const std::string& source, std::size_t from) {
  const auto starts_line = [&](std::size_t at) {
    return at == 0 || (source[at - 1] == '\n' && (at == 1 || source[at - 2] != '\\'));
  };
  while (from < source.size() && !starts_line(from)) ++from;
  return from;
}

}  // namespace

std::string line_up(const std::string& source, const std::string& file_text,
                    const std::string& file_name) {
  std::string file = file_text;
  std::erase(file, '\r');  // as the compiler does
  const auto directive = [](int line, const std::string& name) {
    return "#line " + std::to_string(line) + " \"" + name + "\"\n";
  };
  std::map<std::size_t, std::string> directives;
  std::string unclaimed = source;
  for (const RawString& string : raw_strings(file)) {
    const std::size_t start = unclaimed.find(string.text);
    if (start == none) continue;
    const std::size_t end = start + string.text.size();
    const std::size_t first = next_line_start(source, start);
    if (first >= end) continue;
    unclaimed.replace(start, end - start, end - start, '\0');
    directives[first] = directive(string.line + line_at(string.text, first - start) - 1, file_name);
    if (const std::size_t after = next_line_start(source, end); after < source.size()) {
      directives.try_emplace(after, directive(line_at(source, after), "kernel"));
    }
  }
  std::string result = source;
  for (auto each = directives.rbegin(); each != directives.rend(); ++each) {
    result.insert(each->first, each->second);
  }
  return result;
}

std::string obey_directives(const std::string& log, const std::string& lined_up_source) {
  std::vector<std::string> places(1);  // by physical line
  std::set<std::string> names = {"kernel"};
  std::string name = "kernel";
  long number = 1;
  std::istringstream source_lines(lined_up_source);
  for (std::string line; std::getline(source_lines, line);) {
    places.push_back(name + ":" + std::to_string(number++));
    if (!line.starts_with("#line ")) continue;
    number = std::strtol(&line[5], nullptr, 10);
    const std::size_t quote = line.find('"');
    if (quote != none) name = line.substr(quote + 1, line.rfind('"') - quote - 1);
    names.insert(name);
  }

  std::string result;
  std::istringstream log_lines(log);
  for (std::string line; std::getline(log_lines, line); result += line + '\n') {
    const std::string file = line.substr(0, line.find(':'));
    std::size_t physical = 0;
    int end = 0;
    int is_whole = 0;
    std::sscanf(&line[file.size()], ":%9zu%n:%*u:%n", &physical, &end, &is_whole);
    if (is_whole == 0 || names.contains(file) || file.ends_with(".h")) continue;
    if (physical < places.size()) line.replace(0, file.size() + end, places[physical]);
  }
  return result;
}

// Most write `sum.cpp:7:3: error: what`; PoCL writes `error: sum.cpp:7:3: what`.
std::vector<Diagnostic> read_log(const std::string& log, const std::string& severity,
                                 const std::string& file_name) {
  std::vector<Diagnostic> diagnostics;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::string label = severity + ": ";
    const std::size_t labelled = line.find(label);
    if (labelled == none) continue;
    Diagnostic diagnostic{0, line.substr(labelled + label.size())};
    if (const std::size_t named = line.find(file_name + ":"); named != none) {
      diagnostic.line = static_cast<int>(std::strtol(&line[named + file_name.size() + 1], {}, 10));
      if (const std::size_t rest = line.find(": ", named); named > labelled && rest != none) {
        diagnostic.message = line.substr(rest + 2);
      }
    }
    diagnostics.push_back(diagnostic);
  }
  return diagnostics;
}

}  // namespace harness::opencl
