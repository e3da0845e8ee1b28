// What a shader's text says of its variables. The text must compile, and have no comments.
#pragma once

#include <cctype>
#include <string>
#include <vector>

namespace harness::opengl {

inline bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

struct Use {
  bool reads = false;
  bool stores = false;
};

/// The names are those that the driver lists, such as `Peaks.found[0].score`.
Use use_of_image(const std::string& text, const std::string& name);
Use use_of_member(const std::string& text, const std::string& block, const std::string& name);

/// A scalar, vector or matrix that is declared without a value.
struct UnsetVariable {
  std::string type;
  std::string name;
  std::size_t end;  // of its name, in the text
  bool is_output;   // such a declaration can have no value
};

std::vector<UnsetVariable> unset_variables(const std::string& text);

/// Whether the first thing done to it needs its value, as `+=` and `++` do.
bool is_updated_first(const std::string& text, const UnsetVariable& variable);

}  // namespace harness::opengl
