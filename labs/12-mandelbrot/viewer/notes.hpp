// What the viewer says on the terminal.
#pragma once

#include <cstdio>
#include <set>
#include <string>

inline void say(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

/// For what would otherwise be said at every frame.
inline void say_once(const std::string& line) {
  static std::set<std::string> said;
  if (said.insert(line).second) say(line);
}

template <typename... Values>
std::string formatted(const char* format, Values... values) {
  std::string text(std::snprintf(nullptr, 0, format, values...), ' ');
  std::snprintf(text.data(), text.size() + 1, format, values...);
  return text;
}
