// What the instrumenter needs to know of one function.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ir.hpp"

namespace sim::opencl {

/// How the name of each value that the instrumenter adds begins.
inline constexpr std::string_view added_name = "%gpulab.";

class Analysis {
 public:
  Analysis(const Module& module, const Function& function);

  [[nodiscard]] const Instruction* definition(const std::string& value) const;

  /// The instruction or the symbol that a pointer is an offset from.
  [[nodiscard]] std::string root_of(std::string pointer) const;

  /// The instructions that index arrays with variables on the way to a pointer, outermost first.
  [[nodiscard]] std::vector<const Instruction*> subscripts(const std::string& pointer) const;

  /// A bit for each lane that a load or store means. clang loads a whole vector for `v.x`, and for
  /// `v.x = 1` it stores the whole too. With 0 the access is not in the source, and with nothing
  /// it means the whole.
  [[nodiscard]] std::optional<std::uint32_t> lanes_meant(const Instruction& access) const;

  /// Whether the variable is a number or a vector that is given a value where it is declared.
  [[nodiscard]] bool starts_set(const Instruction& declaration) const;

  /// Whether the instruction works on constants alone. Some versions of clang work such ones out
  /// and others do not, so they are never counted.
  [[nodiscard]] bool is_known(const Instruction& instruction) const;

  /// If the instruction counts as work, the type that it computes.
  [[nodiscard]] std::optional<Type> operation_of(const Instruction& instruction) const;

  // By basic block.
  std::vector<int> loop_depths;
  std::vector<bool> starts_loop;
  std::vector<bool> follows_loop;

 private:
  void find_loops(const Function& function);
  [[nodiscard]] const Instruction* only_use(const std::string& value) const;
  [[nodiscard]] std::optional<std::uint32_t> lanes_replaced(const Instruction& store) const;

  const Module& module_;
  std::map<std::string, const Instruction*, std::less<>> definitions_;
  std::multimap<std::string, const Instruction*, std::less<>> uses_;  // in the order of the text
};

}  // namespace sim::opencl
