// LLVM IR, as clang prints it for OpenCL C without optimisation. Only what the instrumenter needs
// is read. Pointers have types up to clang 14, and are all `ptr` from then on.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/sites.hpp"
#include "memory/allocation.hpp"

namespace sim::opencl {

struct Type {
  enum Kind : std::uint8_t { Void, Integer, Real, Pointer, Array, Struct };
  Kind kind = Void;
  std::size_t bytes = 0;  // a vector of three takes as many as one of four
  std::size_t alignment = 1;
  std::size_t lanes = 1;
  std::size_t element_bytes = 0;  // of a lane, or of the innermost element of an array
  std::size_t extent = 0;         // of an array
  std::size_t columns = 0;        // of an array of two dimensions
};

struct Operand {
  std::string type;
  std::string value;
  [[nodiscard]] std::string text() const { return type + ' ' + value; }
};

struct Instruction {
  std::string text;    // without metadata
  std::string result;  // such as "%5", if it has one
  std::string opcode;  // or "declare", where the variable that is its operand comes into scope
  std::vector<Operand> operands;  // for a call, its arguments
  std::string type;               // that a call returns
  std::string name;               // of the called function, or of the declared variable
  std::size_t alignment = 1;      // of an access
  bool is_volatile = false;
  SourceLine line;
  int column = 0;
};

struct BasicBlock {
  std::string label;
  std::vector<Instruction> instructions;
};

struct Function {
  std::string name;
  std::string result_type;
  std::vector<std::string> parameters;  // each with its type, its attributes and its name
  std::map<std::string, std::vector<std::string>> metadata;  // such as a kernel's "kernel_arg_name"
  bool is_kernel = false;
  std::vector<BasicBlock> blocks;
};

/// One that is __local or __constant, and that gets a place in the simulator's memory.
struct Variable {
  std::string name;
  std::string type;
  int address_space = 0;
  SourceLine line;
};

inline constexpr int local_address_space = 3;

struct Module {
  explicit Module(std::string text);
  [[nodiscard]] Type type_of(std::string_view text) const;

  std::string declarations;  // of types, of variables that are not __local, and of intrinsics
  std::map<std::string, std::string, std::less<>> structs;
  std::map<std::string, Variable> variables;  // by symbol, such as "@sum.partial"
  std::vector<Function> functions;
};

/// Takes one line, without its metadata.
Instruction parse_instruction(std::string_view text);
Operand parse_operand(std::string_view text);

/// Splits at the separators that are outside all brackets and quotes, and trims the parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The position of the bracket that closes the one at `opening`.
std::size_t closing_bracket(std::string_view text, std::size_t opening);

/// The names in the text that start with `sigil`, which is % or @.
std::vector<std::string_view> names_in(std::string_view text, char sigil);

/// A symbol's name as the source spells it: without its @, its quotes and its escapes.
std::string plain_name(std::string_view symbol);

/// As every version of LLVM reads it.
std::string pointer_type(const std::string& pointee, int address_space = 0);

}  // namespace sim::opencl
