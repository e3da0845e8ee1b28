// What the commands share in talking to the user.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace gpulab::cli {

struct Style {
  bool colour = false;

  /// Colour on a terminal, unless NO_COLOR is set or the terminal is dumb.
  static Style of(std::FILE* stream);

  std::string bold(const std::string& text) const { return paint("1", text); }
  std::string faint(const std::string& text) const { return paint("2", text); }
  std::string bad(const std::string& text) const { return paint("1;31", text); }
  std::string good(const std::string& text) const { return paint("32", text); }
  std::string caution(const std::string& text) const { return paint("33", text); }

 private:
  std::string paint(const char* code, const std::string& text) const;
};

/// How the user called the launcher, quoted for a shell.
std::string own_command();

/// Throws an Error now, before the work is done, if an option's output file cannot be written or
/// would replace source code. Empty names are passed over.
void require_outputs(const std::vector<std::string>& files);

}  // namespace gpulab::cli
