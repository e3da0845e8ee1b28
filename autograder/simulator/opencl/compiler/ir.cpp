#include "compiler/ir.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

namespace sim::opencl {
namespace {

using Text = std::string_view;
constexpr std::size_t nowhere = Text::npos;

Text trim(Text text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// What follows the first `mark`, or nothing.
Text after(Text text, Text mark) {
  const std::size_t at = text.find(mark);
  return at == nowhere ? Text() : text.substr(at + mark.size());
}

int leading_number(Text text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// LLVM writes an unusual byte as a backslash and two hexadecimal digits.
std::string unescape(Text text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at];
    if (byte == '\\' && text[++at] != '\\') {
      std::from_chars(&text[at], &text[at] + 2, byte, 16);
      ++at;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

/// What lies within the first round brackets from `from` on.
Text bracketed(Text text, std::size_t from) {
  const std::size_t opening = text.find('(', from);
  return text.substr(opening + 1, closing_bracket(text, opening) - opening - 1);
}

/// Drops the words before a type that only qualify an instruction or a function.
Text skip_flags(Text text) {
  static const std::set<Text> types = {"void", "half", "float", "double", "ptr", "label"};
  while (!text.empty() && std::islower(text[0]) != 0 && text.find(' ') != nowhere) {
    const Text word = text.substr(0, text.find_first_of(" *,"));
    if (types.contains(word) || leading_number(word.substr(1)) > 0) break;
    text = trim(text.substr(split(text, ' ').front().size()));
  }
  return text;
}

/// Images, samplers and events have types that only SPIR knows. Here they are pointers.
void replace_target_types(std::string& text) {
  for (std::size_t at = 0; (at = text.find("target(\"spirv.", at)) != nowhere;)
    text.replace(at, text.find(')', at) + 1 - at, "i8*");
}

/// Without metadata, SPIR's calling conventions, and the numbers of groups of attributes.
std::string clean(Text line) {
  std::string text;
  for (const Text word : split(line, ' ')) {
    if (word.starts_with('!') || word == ";") break;
    if (!word.starts_with('#') && !word.starts_with("spir_")) (text += word) += ' ';
    if (word.starts_with('#') && word.ends_with(',')) break;
  }
  return text.substr(0, text.find_last_not_of(", ") + 1);
}

/// The numbered nodes of metadata.
class Nodes {
 public:
  void add(Text line) { nodes_[leading_number(line.substr(1))] = after(line, " = "); }

  /// The one whose number `text` starts with.
  [[nodiscard]] Text at(Text text) const {
    const auto found = text.empty() ? nodes_.end() : nodes_.find(leading_number(text));
    return found == nodes_.end() ? Text() : found->second;
  }

  static std::string quoted(Text node, Text key) {
    const Text rest = after(node, std::string(key) + ": \"");
    return unescape(rest.substr(0, rest.find('"')));
  }

  /// Of a location or a variable.
  [[nodiscard]] SourceLine line_of(Text node) const {
    const Text owner = node.find("file: !") != nowhere ? node : at(after(node, "scope: !"));
    return {quoted(at(after(owner, "file: !")), "filename"), leading_number(after(node, "line: "))};
  }

  /// From `!{i32 1, !"in"}` it makes "1" and "in".
  static std::vector<std::string> items(Text node) {
    std::vector<std::string> list;
    for (const Text item : split(node.substr(2, node.size() - 3), ','))
      list.push_back(item.starts_with('!') ? plain_name(item) : std::string(after(item, " ")));
    return list;
  }

 private:
  std::map<int, Text> nodes_;
};

Function read_head(Text line, const Nodes& nodes) {
  Function function;
  const Text symbol = names_in(line, '@').at(0);
  const std::size_t start = symbol.data() - line.data();
  function.name = plain_name(symbol);
  function.is_kernel = line.substr(0, start).find("spir_kernel") != nowhere;
  function.result_type = trim(skip_flags(line.substr(0, start)));
  for (const Text parameter : split(bracketed(line, start), ','))
    function.parameters.emplace_back(parameter);
  const std::vector<Text> words = split(line.substr(0, line.rfind('{')), ' ');
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i].starts_with("!kernel_arg") || words[i] == "!reqd_work_group_size") {
      function.metadata[std::string(words[i].substr(1))] =
          Nodes::items(nodes.at(words[i + 1].substr(1)));
    }
  }
  return function;
}

void read_statement(Text line, const Nodes& nodes, Function& function) {
  if (!line.starts_with(' ')) {
    function.blocks.push_back({std::string(line.substr(0, line.find(':'))), {}});
    return;
  }
  Text location = after(line, "!dbg !");
  Instruction instruction;
  if (const std::size_t at = std::min(line.find("#dbg_"), line.find("@llvm.dbg.")); at != nowhere) {
    const std::vector<Text> parts = split(bracketed(line, at), ',');
    const Text variable = nodes.at(parts.size() > 1 ? after(parts[1], "!") : "");
    if (!variable.starts_with("!DILocalVariable") || variable.find(" arg: ") != nowhere) return;
    instruction.opcode = "declare";
    instruction.name = Nodes::quoted(variable, "name");
    instruction.operands = {parse_operand(skip_flags(parts[0]))};
    if (location.empty()) location = after(parts.back(), "!");
  } else {
    instruction = parse_instruction(clean(line));
  }
  std::vector<Instruction>& block = function.blocks.back().instructions;
  instruction.line = nodes.line_of(nodes.at(location));
  instruction.column = leading_number(after(nodes.at(location), "column: "));
  if (instruction.line.line == 0 && !block.empty()) instruction.line = block.back().line;
  block.push_back(std::move(instruction));
}

void read_variable(Text line, const Nodes& nodes, Module& module) {
  const std::string symbol(names_in(line, '@').at(0));
  const std::string text = clean(line);
  const Text definition = after(text, "addrspace(");
  const Text description = nodes.at(after(nodes.at(after(line, "!dbg !")), "var: !"));
  const Variable variable{Nodes::quoted(description, "name"),
                          parse_operand(split(skip_flags(after(definition, " ")), ',').at(0)).type,
                          leading_number(definition), nodes.line_of(description)};
  if (variable.address_space != local_address_space) module.declarations += text + '\n';
  // These hold the first values of private arrays.
  if (const std::string name = plain_name(symbol);
      !name.starts_with("__const.") && !name.starts_with("constinit"))
    module.variables[symbol] = variable;
}

}  // namespace

std::size_t closing_bracket(Text text, std::size_t opening) {
  int depth = 0;
  for (std::size_t at = opening; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') at = std::min(text.find('"', at + 1), text.size() - 1);
    if (c == '(' || c == '[' || c == '{' || c == '<') ++depth;
    if (c == ')' || c == ']' || c == '}' || c == '>') --depth;
    if (depth == 0) return at;
  }
  return text.size() - 1;
}

std::vector<Text> split(Text text, char separator) {
  std::vector<Text> parts;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && text[at] != separator) {
      at = std::max(at, Text("\"([{<").find(text[at]) == nowhere ? 0 : closing_bracket(text, at));
      continue;
    }
    if (const Text part = trim(text.substr(start, at - start)); !part.empty())
      parts.push_back(part);
    start = at + 1;
  }
  return parts;
}

std::vector<Text> names_in(Text text, char sigil) {
  std::vector<Text> names;
  for (std::size_t at = 0; (at = text.find(sigil, at)) != nowhere; at += names.back().size()) {
    const std::size_t end = text.substr(at + 1, 1) == "\"" ? closing_bracket(text, at + 1) + 1
                                                           : text.find_first_of(" ,()[]*>", at);
    names.push_back(text.substr(at, end - at));
  }
  return names;
}

std::string plain_name(Text symbol) {
  return unescape(symbol.ends_with('"') ? symbol.substr(2, symbol.size() - 3) : symbol.substr(1));
}

std::string pointer_type(const std::string& pointee, int address_space) {
  const std::string space = address_space == 0 ? "" : fmt::format(" addrspace({})", address_space);
  return pointee.starts_with("ptr") ? "ptr" + space : pointee + space + '*';
}

Operand parse_operand(Text text) {
  const std::vector<Text> words = split(text, ' ');
  Operand operand{std::string(words.at(0)), ""};
  std::size_t next = 1;
  while (next < words.size() && words[next].starts_with("addrspace("))
    (operand.type += ' ') += words[next++];
  if (next < words.size()) operand.value = words.back();
  if (operand.value.starts_with('(')) operand.value = "splat " + operand.value;
  return operand;
}

Instruction parse_instruction(Text text) {
  Instruction instruction;
  instruction.text = text;
  if (text.starts_with('%')) {
    instruction.result = names_in(text, '%').front();
    text.remove_prefix(instruction.result.size() + 3);
  }
  instruction.opcode = text.substr(0, text.find(' '));
  instruction.is_volatile = after(text, " ").starts_with("volatile ");
  Text operands = skip_flags(after(text, " "));
  if (const std::vector<Text> symbols = names_in(operands, '@');
      instruction.opcode == "call" && !symbols.empty()) {
    const std::size_t start = symbols[0].data() - operands.data();
    instruction.type = parse_operand(operands.substr(0, start)).type;
    instruction.name = plain_name(symbols[0]);
    operands = bracketed(operands, start);
  }
  for (const Text part : split(operands.substr(0, operands.rfind(" to ")), ',')) {
    if (part.starts_with("align ")) {
      instruction.alignment = leading_number(after(part, " "));
    } else {
      instruction.operands.push_back(parse_operand(part));
    }
  }
  return instruction;
}

Module::Module(std::string text) {
  replace_target_types(text);
  // The cases of a switch have lines of their own.
  for (std::size_t at = 0; (at = text.find("\n  switch ", at)) != nowhere; ++at) {
    const std::size_t end = text.find("\n  ]", at) + 1;
    std::replace(&text[at + 1], &text[end], '\n', ' ');
  }
  std::vector<Text> lines;
  Nodes nodes;
  for (Text rest = text; !rest.empty(); rest = after(rest, "\n")) {
    const Text line = rest.substr(0, rest.find('\n'));
    if (!line.starts_with('!')) lines.push_back(line);
    if (line.starts_with('!') && std::isdigit(line[1]) != 0) nodes.add(line);
  }
  bool in_function = false;
  for (const Text line : lines) {
    if (line.starts_with("define ") || line == "}") {
      in_function = line != "}";
      if (in_function) functions.push_back(read_head(line, nodes));
    } else if (in_function) {
      if (!line.empty()) read_statement(line, nodes, functions.back());
    } else if (line.starts_with('@')) {
      read_variable(line, nodes, *this);
    } else if (line.starts_with('%') ||
               (line.find(" @llvm.") != nowhere && line.find(" @llvm.dbg.") == nowhere)) {
      declarations += clean(line) + '\n';
      if (line.starts_with('%')) structs.emplace(names_in(line, '%')[0], after(line, " = type "));
    }
  }
  // A constant that another one points to stays where the linker puts it, and has one address.
  for (const Text line : lines) {
    if (!line.starts_with('@')) continue;
    for (const Text symbol : names_in(line.substr(1), '@')) variables.erase(std::string(symbol));
  }
}

Type Module::type_of(Text text) const {
  const auto scalar = [](Type::Kind kind, std::size_t bytes) {
    return Type{kind, bytes, bytes, 1, bytes};
  };
  if (text.ends_with('*') || text.starts_with("ptr")) return scalar(Type::Pointer, sizeof(void*));
  if (text.starts_with('%')) return type_of(structs.find(text)->second);
  if (text.starts_with('i')) return scalar(Type::Integer, (leading_number(text.substr(1)) + 7) / 8);
  if (text == "half" || text == "float" || text == "double")
    return scalar(Type::Real, text == "half" ? 2 : text == "float" ? 4 : 8);

  const bool is_packed = text.starts_with("<{");
  const Text inside = text.substr(is_packed ? 2 : 1, text.size() - (is_packed ? 4 : 2));
  if (is_packed || text.starts_with('{')) {
    Type whole{Type::Struct};
    const auto round_up = [&](std::size_t step) { return (whole.bytes + step - 1) / step * step; };
    for (const Text part : split(inside, ',')) {
      const Type member = type_of(part);
      const std::size_t alignment = is_packed ? 1 : member.alignment;
      whole.bytes = round_up(alignment) + member.bytes;
      whole.alignment = std::max(whole.alignment, alignment);
    }
    whole.element_bytes = whole.bytes = round_up(whole.alignment);
    return whole;
  }
  if (!text.starts_with('[') && !text.starts_with('<')) return {};
  const std::size_t count = leading_number(inside);
  const Type element = type_of(after(inside, " x "));
  if (text.starts_with('<')) {
    const std::size_t bytes = std::bit_ceil(count) * element.bytes;
    return {element.kind, bytes, bytes, count, element.bytes};
  }
  const bool is_nested = element.kind == Type::Array;
  return {.kind = Type::Array,
          .bytes = count * element.bytes,
          .alignment = element.alignment,
          .element_bytes = is_nested ? element.element_bytes : element.bytes,
          .extent = count,
          .columns = element.bytes == element.extent * element.element_bytes ? element.extent : 0};
}

}  // namespace sim::opencl
