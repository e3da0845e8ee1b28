#include "own_sources.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "declarations.hpp"

namespace simcc {
namespace {

std::string line_of(const std::string& text, int number) {
  std::istringstream lines(text);
  std::string line;
  while (number-- > 0) std::getline(lines, line);
  return line;
}

}  // namespace

std::string read_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};  // such as <built-in>
  std::stringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

OwnSources::OwnSources(const Tokens& tokens) {
  const std::vector<SourceFile>& files = tokens.files();
  const std::vector<bool> own = own_files(tokens);
  for (std::size_t i = 0; i < files.size(); ++i) {
    const SourceFile& file = files[i];
    if (own[i]) {
      if (!texts_.contains(file.name())) texts_[file.name()] = read_file(file.name());
    } else if (file.includer >= 0 && own[file.includer]) {
      const std::string line = line_of(texts_[files[file.includer].name()], file.included_at);
      const std::size_t open = line.find_first_of("<\"");
      const std::string header =
          line.substr(open + 1, line.find_first_of(">\"", open + 1) - open - 1);
      if (header.starts_with("thrust/") || header.starts_with("cuda/")) {
        thrust_includes_ += "#include <" + header + ">\n";
      }
    }
  }
}

bool OwnSources::mention(std::string_view word) const {
  for (const auto& [name, text] : texts_) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      const std::size_t line = text.rfind('\n', at) + 1;
      if (text.substr(line, at - line).find("//") == std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace simcc
