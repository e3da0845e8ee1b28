#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace gpulab::cli {

Style Style::of(std::FILE* stream) {
  return {isatty(fileno(stream)) != 0 && tool::variable("NO_COLOR").empty() &&
          tool::variable("TERM") != "dumb"};
}

std::string Style::paint(const char* code, const std::string& text) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

std::string own_command() {
  const std::string command = tool::variable("GPULAB_COMMAND");
  return command.empty() ? "./gpulab" : tool::shell_quote(command);
}

void require_outputs(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (file.empty()) continue;
    if (tool::contains({".cu", ".cuh", ".cl", ".glsl", ".js", ".v", ".cpp", ".hpp", ".h", ".toml"},
                       fs::path(file).extension())) {
      throw tool::Error(fmt::format("will not write results to {}, a source file's name", file));
    }
    if (fs::is_directory(file))
      throw tool::Error(fmt::format("cannot write {}: it is a folder", file));
    fs::path nearest = fs::absolute(file);
    std::error_code unreadable;
    while (!fs::exists(nearest, unreadable)) nearest = nearest.parent_path();
    const bool in_a_file = nearest != fs::absolute(file) && !fs::is_directory(nearest);
    if (in_a_file || access(nearest.c_str(), W_OK) != 0) {
      throw tool::Error(fmt::format("cannot write {}: {} is {}", file, nearest.string(),
                                    in_a_file ? "not a folder" : "not writable"));
    }
  }
}

}  // namespace gpulab::cli
