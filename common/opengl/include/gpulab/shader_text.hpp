// Where a shader's text came from, so that a compiler's log can name your file and line.
#pragma once

#include <cstdio>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "gpulab/raw_strings.hpp"
#include "gpulab/task_file.hpp"

namespace gpulab::gl {

struct ShaderText {
  std::string text;
  std::string file;
  std::vector<int> lines;  // for each line of the text, its line in the file, or else 0

  int line_in_file(int line) const {
    return line >= 1 && line <= static_cast<int>(lines.size()) ? lines[line - 1] : 0;
  }
};

inline std::string base_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

/// A source file, whatever editor saved it. Empty if it cannot be read.
inline std::string read_source(const std::string& path) {
  std::string text;
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return text;
  for (int byte = 0, last = 0; (byte = std::fgetc(file)) != EOF;) {
    if (byte == 0) continue;  // UTF-16 has one beside each ASCII character
    if (byte != '\n' || last != '\r') text += static_cast<char>(byte == '\r' ? '\n' : byte);
    last = byte;
  }
  std::fclose(file);
  for (const std::string mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (text.starts_with(mark)) text.erase(0, mark.size());
  }
  return text;
}

/// The file as it was when this program first asked: for a C++ file, as it was compiled.
inline const std::string& first_source(const std::string& path) {
  static std::map<std::string, std::string> sources;
  if (!sources.contains(path)) sources[path] = read_source(path);
  return sources[path];
}

/// Finds the parts of `text` in the file, which are its raw strings if it is C++. Those that have
/// been edited since the program started are given as they now are.
inline ShaderText find_in_file(const std::string& text, const std::string& path) {
  std::vector<RawString> before = {{read_source(path), 1}};
  std::vector<RawString> now = before;
  if (path.ends_with("pp")) {
    before = raw_strings(first_source(path));
    now = raw_strings(now.front().text);
    if (now.size() != before.size()) now = before;
  }
  ShaderText found{"", base_name(path), {0}};
  const auto append = [&found](const std::string& part, int line) {
    for (const char c : part) {
      if (line > 0) found.lines.back() = c == '\n' ? line++ : line;
      if (c == '\n') found.lines.push_back(line);
      if (line == 0 && c != '\n' && c != ' ') found.lines.back() = 0;
      found.text += c;
    }
  };
  for (std::size_t at = 0; at < text.size();) {
    RawString longest{text.substr(at, 1), 0};
    std::size_t length = 1;
    for (std::size_t i = 0; i < before.size(); ++i) {
      const std::string& part = before[i].text;
      if (part.size() <= length || text.compare(at, part.size(), part) != 0) continue;
      longest = now[i];
      length = part.size();
    }
    append(longest.text, longest.line);
    at += length;
  }
  return found;
}

struct LogEntry {
  int line;             // in the shader's text, or 0
  std::string message;  // starts with "error" or "warning", if the driver says which it is
};

/// Each driver has its own way to say where:
///   0:12(5): error: ...          Mesa
///   0(12) : error C1008: ...     NVIDIA
///   ERROR: 0:12: ...             others
inline std::vector<LogEntry> read_shader_log(const std::string& log) {
  std::vector<LogEntry> entries;
  std::istringstream rows(log);
  for (std::string row; std::getline(rows, row);) {
    if (row.empty()) continue;
    LogEntry entry{0, row};
    for (const char* form : {"%*d:%d(%*d): %n", "%*d(%d) : %n", "ERROR: %*d:%d: %n"}) {
      int line = 0;
      int end = 0;
      if (std::sscanf(row.c_str(), form, &line, &end) != 1 || end == 0) continue;
      entry = {line, (row.starts_with("ERROR") ? "error: " : "") + row.substr(end)};
    }
    entries.push_back(entry);
  }
  return entries;
}

/// The log as a C++ compiler would write it, which editors understand: `sky.frag:12: error: ...`.
inline std::string name_lines(const std::string& log, const ShaderText& shader) {
  std::string named;
  for (const LogEntry& entry : read_shader_log(log)) {
    named += shader.file + ':';
    if (const int line = shader.line_in_file(entry.line)) {
      named += std::to_string(line) + ':';
    } else if (entry.line > 0) {
      named += " in line " + std::to_string(entry.line) + " of a shader:";
    }
    named += ' ' + entry.message + '\n';
  }
  return named;
}

/// Spaces in place of the comments, so that all else stays where it is.
inline std::string blank_comments(std::string text) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] != '/' || (text[at + 1] != '/' && text[at + 1] != '*')) continue;
    const std::string closing = text[at + 1] == '/' ? "\n" : "*/";
    const std::size_t close = text.find(closing, at + 2);
    const std::size_t end = close == text.npos ? text.size() : close + closing.size();
    for (std::size_t i = at; i < end; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
  }
  return text;
}

}  // namespace gpulab::gl
