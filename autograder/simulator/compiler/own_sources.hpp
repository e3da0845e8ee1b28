// The program's own files as their author wrote them, for what preprocessing hides.
#pragma once

#include <map>
#include <string>

#include "tokens.hpp"

namespace simcc {

std::string read_file(const std::string& path);

class OwnSources {
 public:
  explicit OwnSources(const Tokens& tokens);

  /// Outside `//` comments.
  [[nodiscard]] bool mention(std::string_view word) const;

  /// The lines that include headers of Thrust and the libraries that come with it.
  [[nodiscard]] const std::string& thrust_includes() const { return thrust_includes_; }

 private:
  std::map<std::string, std::string> texts_;  // by file name
  std::string thrust_includes_;
};

}  // namespace simcc
