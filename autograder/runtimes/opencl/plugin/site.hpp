// What is worth knowing about one instruction of a kernel.
#pragma once

#include <string>

#include "watcher.hpp"

namespace llvm {
class Instruction;
}

namespace watch {

struct Site {
  explicit Site(const llvm::Instruction* instruction);

  /// A quick test that rules out most instructions.
  static bool may_be_arithmetic(const llvm::Instruction* instruction);

  Place place(const std::string& note) const { return {file, line, note}; }

  std::string file;
  int line = 0;
  std::string variable;  // the array or pointer through which it reaches memory, if that is plain

  bool is_arithmetic = false;  // on floating-point values
  bool is_volatile = false;

  /// A load whose value is used as it is. To set `v.x`, all of `v` is loaded and stored again, and
  /// to copy a struct, its padding is: neither uses what it reads.
  bool uses_value = true;
};

}  // namespace watch
