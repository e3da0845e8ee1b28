// Preprocessed C++ as a list of tokens, with their places in the original files.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace simcc {

enum class TokenKind { Word, Literal, Punctuation, End };

struct SourceFile {
  std::string quoted_name;  // as a line marker spells it
  bool system = false;
  int includer = -1;
  int included_at = 0;

  [[nodiscard]] std::string name() const;
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  int file = 0;
  int line = 0;
  int column = 0;
  int partner = -1;  // the matching (, [, {, ), ] or }
  int unroll = 0;    // the N of a `#pragma unroll N` just before it

  bool operator==(std::string_view other) const { return text == other; }
  [[nodiscard]] bool is_word() const { return kind == TokenKind::Word; }
  [[nodiscard]] bool is_end() const { return kind == TokenKind::End; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> choices) const;
};

/// `<` and `>` are always tokens of their own (but for <= and >=), so <<< and << < look alike.
class Tokens {
 public:
  explicit Tokens(std::string_view source);

  /// Any index is allowed: outside the text there is an End token.
  const Token& operator[](int index) const {
    return index >= 0 && index < size() ? tokens_[index] : end_;
  }
  [[nodiscard]] int size() const { return static_cast<int>(tokens_.size()); }
  [[nodiscard]] std::string_view source() const { return source_; }
  [[nodiscard]] const std::vector<SourceFile>& files() const { return files_; }

  [[nodiscard]] bool match(int first, std::initializer_list<std::string_view> texts) const;
  /// The token after this one, or after its partner if it opens a bracket.
  [[nodiscard]] int after(int index) const;
  /// The tokens from `first` up to `last`, on one line.
  [[nodiscard]] std::string join(int first, int last) const;

 private:
  void read_directive(std::string_view directive, int& file, int& line);
  void pair_brackets();

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<SourceFile> files_;
  Token end_;
};

}  // namespace simcc
