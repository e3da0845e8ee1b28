#include "slips.hpp"

#include <fmt/core.h>

#include <cctype>
#include <set>

#include "declarations.hpp"
#include "syntax.hpp"

namespace simcc {
namespace {

/// How many `<` or `>` stand in a row, forwards or backwards from `index`.
int count_angles(const Tokens& tokens, int index, std::string_view angle) {
  int count = 0;
  for (; tokens[index] == angle; index += angle == "<" ? 1 : -1) ++count;
  return count;
}

/// The `f` of `f<<<` or `f<T><<<`.
int launched_name(const Tokens& tokens, int chevrons) {
  return (tokens[chevrons - 1] == ">" ? opening_angle(tokens, chevrons - 1) : chevrons) - 1;
}

using Names = std::set<std::string_view>;

/// With a few other words of their headings, which does no harm.
Names kernel_names(const Tokens& tokens) {
  Names names;
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "__global__") continue;
    for (const int end = find_any(tokens, i, {"{", ";"}); i < end; i = tokens.after(i)) {
      if (tokens[i + 1].is_any({"(", "<"})) names.insert(tokens[i].text);
    }
  }
  return names;
}

/// A variable may hold a kernel, and hide a function of its name.
bool may_name_variable(const Tokens& tokens, std::string_view name) {
  const std::vector<bool> own = own_files(tokens);
  for (int i = 0; i < tokens.size(); ++i) {
    if (own[tokens[i].file] && tokens[i] == name && !tokens[i + 1].is_any({"(", "<"})) return true;
  }
  return false;
}

/// Such as `_global_` or `Shared`, before a type or a function's name.
std::optional<Slip> misspelt_qualifier(const Tokens& tokens, int index) {
  if (!tokens[index].is_word() || !tokens[index + 1].is_word()) return std::nullopt;
  std::string letters;
  for (const unsigned char each : tokens[index].text) {
    if (each != '_') letters += static_cast<char>(std::tolower(each));
  }
  const std::string meant = "__" + letters + "__";
  const bool is_like_one = letters == "global" || letters == "device" || letters == "shared";
  // `Device gpu;` declares a variable.
  const bool may_be_type = tokens[index].text.size() == letters.size() &&
                           tokens[index + 1] != "void" && !tokens[index + 2].is_word();
  if (!is_like_one || may_be_type || tokens[index] == meant) return std::nullopt;
  return Slip{index, fmt::format("`{}` must be written `{}`", tokens[index].text, meant),
              "It has lowercase letters, and two underscores on each side."};
}

std::optional<Slip> wrong_chevrons(const Tokens& tokens, int first, const Names& kernels) {
  const int opening = count_angles(tokens, first, "<");
  if (opening < 2 || tokens[first - 1].is_any({"<", "operator"})) return std::nullopt;
  const Token& name = tokens[launched_name(tokens, first)];
  if (opening == 2 && !kernels.contains(name.text)) return std::nullopt;
  int closing = 0;  // those before the last round bracket, which holds the arguments
  for (int i = first; !tokens[i].is_end() && !tokens[i].is_any({";", ")", "}"});
       i = tokens.after(i)) {
    if (tokens[i] == "(" && tokens[i - 1] == ">") closing = count_angles(tokens, i - 1, ">");
    if (closing == 3) break;
  }
  if (closing == 0 || (opening == 3 && closing == 3)) return std::nullopt;
  const std::string left(opening, '<');
  const std::string right(closing, '>');
  const std::string wrong = closing == 3   ? left + " where it needs <<<"
                            : opening == 3 ? right + " where it needs >>>"
                                           : left + " and " + right + " where it needs <<< and >>>";
  return Slip{first, fmt::format("the launch of `{}` has {}", name.text, wrong),
              fmt::format("Write three on each side: {}<<<blocks, threads>>>(...);", name.text)};
}

bool complains_of_size(std::string_view error) {
  const auto says = [&](std::string_view words) { return error.find(words) != error.npos; };
  return says("flexible array") ||
         (says("constant") && (says("size of array") || says("array bound")));
}

Slip shared_size(int qualifier) {
  return {qualifier, "the size of a __shared__ array must be a constant",
          "blockDim, parameters and variables get their values only when the program runs. Use a "
          "constant, such as `constexpr int block_size = 256;`, here and in the launch. Or write "
          "`extern __shared__ float name[];` with no size, and give the size in the launch: "
          "<<<blocks, threads, bytes>>>."};
}

}  // namespace

std::optional<Slip> find_launch_of_non_kernel(const Tokens& tokens) {
  const Names kernels = kernel_names(tokens);
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "<" || !tokens.match(i, {"<", "<", "<"})) continue;
    const Token& name = tokens[launched_name(tokens, i)];
    if (!name.is_word() || name == "operator" || kernels.contains(name.text) ||
        may_name_variable(tokens, name.text)) {
      continue;
    }
    for (const Declaration& function : own_declarations(tokens)) {
      if (!function.is_function || tokens[function.name] != name.text) continue;
      for (int word = function.first; word < function.name; ++word) {
        if (auto slip = misspelt_qualifier(tokens, word)) return slip;
      }
      return Slip{
          function.name,
          fmt::format("`{}` is launched as a kernel, but is not marked __global__", name.text),
          fmt::format("A kernel is written `__global__ void {}(...)`{}.", name.text,
                      function.side == Side::Host ? "" : ", without __device__")};
    }
  }
  return std::nullopt;
}

std::optional<Slip> find_slip(const Tokens& tokens, std::string_view messages) {
  const std::size_t mark = messages.find(": error: ");
  if (mark == std::string_view::npos) return std::nullopt;
  std::string_view error = messages.substr(messages.rfind('\n', mark) + 1);
  error = error.substr(0, error.find('\n'));

  const std::vector<bool> own = own_files(tokens);
  const Names kernels = kernel_names(tokens);
  const auto is_on_its_line = [&](int index) {
    const Token& token = tokens[index];
    return error.starts_with(fmt::format("{}:{}:", tokens.files()[token.file].name(), token.line));
  };
  // A statement may go on over several lines.
  const auto is_in_statement = [&](int index) {
    for (const int end = find_any(tokens, index, {";", "{", "}"}); index < end; ++index) {
      if (is_on_its_line(index)) return true;
    }
    return false;
  };
  for (int i = 0; i < tokens.size(); ++i) {
    if (!own[tokens[i].file]) continue;
    std::optional<Slip> slip =
        tokens[i] == "<" ? wrong_chevrons(tokens, i, kernels) : misspelt_qualifier(tokens, i);
    if (tokens[i] == "__shared__" && complains_of_size(error)) slip = shared_size(i);
    if (slip && is_in_statement(i)) return slip;
  }
  return std::nullopt;
}

}  // namespace simcc
