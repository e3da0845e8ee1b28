#include "variables.hpp"

#include <set>
#include <string_view>

namespace harness::opengl {
namespace {

using Word = std::string_view;

bool is_update(Word word) {
  return word == "++" || word == "--" ||
         (word.size() == 2 && word[1] == '=' && Word("+-*/%&|^").find(word[0]) != Word::npos);
}

bool is_value_type(Word word) {
  if (word.find("vec") == 1 && Word("biud").find(word[0]) != Word::npos) word.remove_prefix(1);
  static const std::set<Word> types = {"float", "double", "int",  "uint", "bool", "vec2",
                                       "vec3",  "vec4",   "mat2", "mat3", "mat4"};
  return types.contains(word);
}

/// The names, numbers and operators of a text, less its preprocessor lines if so asked.
class Words {
 public:
  explicit Words(Word text, bool with_macros = true) {
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
      end = at + 1;
      if (text[at] == '#' && !with_macros) {
        while (end < text.size() && (text[end] != '\n' || text[end - 1] == '\\')) ++end;
        continue;
      }
      if (is_word_character(text[at])) {
        while (end < text.size() && is_word_character(text[end])) ++end;
      } else if (is_update(text.substr(at, 2)) || text.substr(at, 2) == "==") {
        ++end;
      }
      if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
        words_.push_back(text.substr(at, end - at));
      }
    }
  }

  int size() const { return static_cast<int>(words_.size()); }

  /// Before the first word and after the last, a statement ends.
  Word operator[](int i) const { return i >= 0 && i < size() ? words_[i] : ";"; }

  /// The next word, or the one after the closing bracket if this one opens.
  int after(int i) const {
    int depth = 0;
    do {
      const Word word = (*this)[i++];
      if (word == "(" || word == "[" || word == "{") ++depth;
      if (word == ")" || word == "]" || word == "}") --depth;
    } while (depth > 0 && i < size());
    return i;
  }

  /// What follows the variable at `i`, and its subscripts and fields.
  Word operator_after(int i) const {
    for (++i; (*this)[i] == "[" || (*this)[i] == ".";) {
      if ((*this)[i + 1] == "length" && (*this)[i + 2] == "(") return "length";
      i = (*this)[i] == "." ? i + 2 : after(i);
    }
    return (*this)[i];
  }

  bool updates(int i) const {
    return (*this)[i - 1] == "++" || (*this)[i - 1] == "--" || is_update(operator_after(i));
  }

  /// The function whose first argument starts at `i`.
  Word called_with(int i) const { return (*this)[i - 1] == "(" ? (*this)[i - 2] : ""; }

 private:
  std::vector<Word> words_;
};

Word first_word(Word name) { return name.substr(0, name.find_first_of("[.")); }

}  // namespace

Use use_of_image(const std::string& text, const std::string& name) {
  const Words words(text);
  Use use;
  for (int i = 0; i < words.size(); ++i) {
    if (words[i] != first_word(name)) continue;
    const Word function = words.called_with(i);
    use.reads |= function == "imageLoad" || function.starts_with("imageAtomic");
    use.stores |= function == "imageStore" || function.starts_with("imageAtomic");
  }
  return use;
}

Use use_of_member(const std::string& text, const std::string& block, const std::string& name) {
  const bool has_instance = name.starts_with(block + '.');
  const Word member = first_word(Word(name).substr(has_instance ? block.size() + 1 : 0));
  const Words words(text);
  std::set<Word> instances;
  Use use;
  for (int i = 0; i < words.size(); ++i) {
    if (words[i] == block && words[i + 1] == "{") instances.insert(words[words.after(i + 1)]);
    if (words[i] != member || (words[i - 1] == ".") != has_instance) continue;
    if (has_instance && !instances.contains(words[i - 2])) continue;
    const Word before = words[i - 1];
    const bool is_declaration =
        is_word_character(before[0]) && before != "return" && before != "else";
    if (is_declaration || words.operator_after(i) == "length") continue;
    const bool is_set = words.operator_after(i) == "=";
    use.reads |= !is_set;
    use.stores |= is_set || words.updates(i) ||
                  words.called_with(has_instance ? i - 2 : i).starts_with("atomic");
  }
  return use;
}

std::vector<UnsetVariable> unset_variables(const std::string& text) {
  const Words words(text, false);
  // An output that is declared under an #if may not exist.
  const bool has_conditions = text.find("#if") != std::string::npos;
  std::vector<UnsetVariable> found;
  int depth = 0;
  for (int i = 0; i < words.size(); ++i) {
    const Word before = words[i - 1];
    if (words[i] == "{" &&
        (depth == 0 ? before != ")" : before == "struct" || words[i - 2] == "struct")) {
      i = words.after(i) - 1;  // the members of a block or a struct
      continue;
    }
    if (words[i] == "(" && depth == 0) {
      i = words.after(i) - 1;  // a function's parameters
      continue;
    }
    depth += (words[i] == "{") - (words[i] == "}");
    const bool is_output = before == "out" && !has_conditions;
    const bool is_plain =
        before == ";" || before == "{" || before == "}" || words.called_with(i) == "for";
    if (!is_value_type(words[i]) || !(is_plain || is_output) || words[i + 2] == "(") continue;
    if (!is_word_character(words[i + 1][0])) continue;  // a constructor, or an array
    for (int at = i + 1; words[at] != ";"; at = words.after(at)) {
      if ((at > i + 1 && words[at - 1] != ",") || (words[at + 1] != "," && words[at + 1] != ";"))
        continue;
      const auto end = static_cast<std::size_t>(words[at].data() - text.data()) + words[at].size();
      found.push_back({std::string(words[i]), std::string(words[at]), end, is_output});
    }
  }
  return found;
}

bool is_updated_first(const std::string& text, const UnsetVariable& variable) {
  const Words words(Word(text).substr(variable.end));
  for (int i = 0; i < words.size(); ++i) {
    if (words[i] == variable.name) return words.updates(i);
  }
  return false;
}

}  // namespace harness::opengl
