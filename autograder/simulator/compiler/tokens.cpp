#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace simcc {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

std::size_t word_length(std::string_view text) {
  return std::ranges::find_if_not(text, is_word_character) - text.begin();
}

std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool exponent_sign =
        (c == '+' || c == '-') && std::string_view("eEpP").find(text[length - 1]) != npos;
    if (!is_word_character(c) && c != '.' && c != '\'' && !exponent_sign) break;
  }
  return length;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != text[0] && text[length] != '\n') {
    length += text[length] == '\\' ? 2 : 1;
  }
  return std::min(length + 1, text.size());
}

std::size_t raw_string_length(std::string_view text, std::size_t quote) {
  const std::size_t open = text.find('(', quote);
  if (open == npos) return text.size();
  const std::string close = ")" + std::string(text.substr(quote + 1, open - quote - 1)) + "\"";
  const std::size_t end = text.find(close, open);
  return end == npos ? text.size() : end + close.size();
}

Token read_token(std::string_view text) {
  const auto make = [text](TokenKind kind, std::size_t length) {
    return Token{kind, text.substr(0, length)};
  };
  if (is_digit(text[0])) return make(TokenKind::Literal, number_length(text));
  if (text[0] == '"' || text[0] == '\'') return make(TokenKind::Literal, quoted_length(text));
  if (const std::size_t length = word_length(text); length > 0) {
    const Token word = make(TokenKind::Word, length);
    if (text.substr(length, 1) == "\"" && word.is_any({"R", "LR", "uR", "UR", "u8R"})) {
      return make(TokenKind::Literal, raw_string_length(text, length));
    }
    return word;
  }
  const Token pair = make(TokenKind::Punctuation, 2);
  const bool compound =
      pair.text.ends_with('=') && std::string_view("=!<>+-*/%&|^").find(text[0]) != npos;
  if (compound || pair.is_any({"::", "->", "++", "--", "&&", "||"})) return pair;
  return make(TokenKind::Punctuation, 1);
}

int unroll_count(std::string_view directive) {
  const std::size_t digits = directive.find_first_not_of(" (", std::size("#pragma unroll") - 1);
  int count = -1;
  if (digits != npos)
    std::from_chars(directive.data() + digits, directive.data() + directive.size(), count);
  return count;
}

}  // namespace

std::string SourceFile::name() const {
  std::string result;
  for (std::size_t i = 1; i + 1 < quoted_name.size(); ++i) {
    if (quoted_name[i] == '\\') ++i;
    result += quoted_name[i];
  }
  return result;
}

bool Token::is_any(std::initializer_list<std::string_view> choices) const {
  return std::ranges::find(choices, text) != choices.end();
}

Tokens::Tokens(std::string_view source) : source_(source), files_{{"\"<input>\""}} {
  int file = 0;
  int line = 1;
  int unroll = 0;
  std::size_t line_start = 0;
  for (std::size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\n') {
      ++line;
      line_start = ++at;
    } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
      ++at;
    } else if (rest[0] == '#' && source.find_first_not_of(' ', line_start) == at) {
      const std::string_view directive = rest.substr(0, rest.find('\n'));
      read_directive(directive, file, line);
      if (directive.starts_with("#pragma unroll")) unroll = unroll_count(directive);
      at += directive.size();
    } else {
      Token token = read_token(rest);
      token.file = file;
      token.line = line;
      token.unroll = std::exchange(unroll, 0);
      token.column = static_cast<int>(at - line_start) + 1;
      if (const std::size_t last_break = token.text.rfind('\n'); last_break != npos) {
        line += static_cast<int>(std::ranges::count(token.text, '\n'));
        line_start = at + last_break + 1;
      }
      at += token.text.size();
      tokens_.push_back(token);
    }
  }
  pair_brackets();
}

// A line marker reads `# 12 "file" flags`. Flag 1 enters the file, and 3 is a system header.
void Tokens::read_directive(std::string_view directive, int& file, int& line) {
  const std::size_t quote = directive.find('"');
  if (directive.size() < 3 || !is_digit(directive[2]) || quote == npos) return;
  const std::size_t length = quoted_length(directive.substr(quote));
  const std::string_view flags = directive.substr(quote + length);
  SourceFile next{std::string(directive.substr(quote, length)), flags.find('3') != npos};
  if (flags.find('1') != npos) {
    next.includer = file;
    next.included_at = line;
  }
  file = static_cast<int>(files_.size());
  files_.push_back(next);
  std::from_chars(directive.data() + 2, directive.data() + quote, line);
  --line;  // the marker's own line break follows
}

void Tokens::pair_brackets() {
  std::vector<int> open;
  for (int i = 0; i < size(); ++i) {
    if (tokens_[i].kind != TokenKind::Punctuation) continue;
    if (tokens_[i].is_any({"(", "[", "{"})) {
      open.push_back(i);
    } else if (tokens_[i].is_any({")", "]", "}"}) && !open.empty()) {
      tokens_[i].partner = open.back();
      tokens_[open.back()].partner = i;
      open.pop_back();
    }
  }
}

bool Tokens::match(int first, std::initializer_list<std::string_view> texts) const {
  return std::ranges::all_of(texts,
                             [&](std::string_view text) { return (*this)[first++] == text; });
}

int Tokens::after(int index) const { return std::max(index, (*this)[index].partner) + 1; }

std::string Tokens::join(int first, int last) const {
  std::string text;
  for (int i = first; i < last; ++i) {
    if ((*this)[i] == "__grid_constant__") continue;  // the rewriter erases it
    if (i > first && (*this)[i - 1].text.end() != (*this)[i].text.begin()) text += ' ';
    text += (*this)[i].text;
  }
  return text;
}

}  // namespace simcc
