#include "compiler/analysis.hpp"

#include <algorithm>
#include <cctype>

namespace sim::opencl {
namespace {

bool is_constant(const std::string& value) { return std::isdigit(value.at(0)) != 0; }

/// The source of each lane of a shufflevector, or -1.
std::vector<int> shuffle_mask(const Module& module, const Instruction& shuffle) {
  const auto& [type, value] = shuffle.operands.at(2);
  std::vector<int> mask;
  if (value != "zeroinitializer") {
    const std::size_t opening = value.find_first_of("<(") + 1;
    for (const auto item : split(std::string_view(value).substr(opening), ',')) {
      const std::string lane = parse_operand(item).value;
      mask.push_back(is_constant(lane) ? std::stoi(lane) : -1);
    }
  }
  mask.resize(module.type_of(type).lanes, mask.empty() ? 0 : mask[0]);
  return mask;
}

bool is_offset(const Instruction& instruction) { return instruction.opcode == "getelementptr"; }
bool is_cast(const Instruction& instruction) { return instruction.opcode.ends_with("cast"); }

const std::string& base_of(const Instruction& offset_or_cast) {
  return offset_or_cast.operands.at(is_offset(offset_or_cast) ? 1 : 0).value;
}

}  // namespace

Analysis::Analysis(const Module& module, const Function& function) : module_(module) {
  for (const BasicBlock& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      definitions_[instruction.result] = &instruction;
      for (const std::string_view name : names_in(instruction.text, '%')) {
        if (name != instruction.result) uses_.emplace(name, &instruction);
      }
    }
  }
  definitions_.erase("");
  find_loops(function);
}

// Unoptimised, a loop is the stretch of text from a block to the last one that branches back to it.
void Analysis::find_loops(const Function& function) {
  const int count = static_cast<int>(function.blocks.size());
  std::map<std::string, int, std::less<>> numbers;
  for (int block = 0; block < count; ++block) numbers['%' + function.blocks[block].label] = block;
  std::vector<std::pair<int, int>> branches;
  std::map<int, int> last_blocks;
  for (int from = 0; from < count; ++from) {
    for (const auto name : names_in(function.blocks[from].instructions.back().text, '%')) {
      const auto to = numbers.find(name);
      if (to == numbers.end()) continue;
      branches.emplace_back(from, to->second);
      if (to->second <= from) last_blocks[to->second] = from;
    }
  }
  loop_depths.resize(count);
  starts_loop.resize(count);
  follows_loop.resize(count);
  for (const auto& [first, last] : last_blocks) {
    starts_loop[first] = true;
    for (int block = first; block <= last; ++block) ++loop_depths[block];
  }
  for (const auto& [from, to] : branches) {
    if (loop_depths[to] < loop_depths[from]) follows_loop[to] = true;
  }
}

const Instruction* Analysis::definition(const std::string& value) const {
  const auto found = definitions_.find(value);
  return found == definitions_.end() ? nullptr : found->second;
}

const Instruction* Analysis::only_use(const std::string& value) const {
  return uses_.count(value) == 1 ? uses_.find(value)->second : nullptr;
}

std::string Analysis::root_of(std::string pointer) const {
  for (const Instruction* step; (step = definition(pointer)) != nullptr;) {
    if (!is_offset(*step) && !is_cast(*step)) break;
    pointer = base_of(*step);
  }
  return pointer;
}

std::vector<const Instruction*> Analysis::subscripts(const std::string& pointer) const {
  std::vector<const Instruction*> found;
  for (const Instruction* step = definition(pointer);
       step != nullptr && (is_offset(*step) || is_cast(*step)); step = definition(base_of(*step))) {
    if (is_cast(*step)) continue;
    // Arithmetic on a pointer may come back from past the end of an array.
    if (step->operands.at(2).value != "0") break;
    if (step->operands[0].type.starts_with('[') && step->operands.back().value.starts_with('%'))
      found.insert(found.begin(), step);
  }
  return found;
}

std::optional<std::uint32_t> Analysis::lanes_replaced(const Instruction& store) const {
  const Instruction* merge =
      store.opcode == "store" ? definition(store.operands[0].value) : nullptr;
  if (merge == nullptr || (merge->opcode != "insertelement" && merge->opcode != "shufflevector"))
    return std::nullopt;
  const Instruction* load = definition(merge->operands[0].value);
  if (load == nullptr || load->opcode != "load" ||
      load->operands[1].value != store.operands[1].value)
    return std::nullopt;
  if (merge->opcode == "insertelement") {
    const std::string& lane = merge->operands[2].value;
    return is_constant(lane) ? std::optional(1U << std::stoi(lane)) : std::nullopt;
  }
  const std::vector<int> mask = shuffle_mask(module_, *merge);
  std::uint32_t lanes = 0;
  for (int lane = 0; lane < std::ssize(mask); ++lane) {
    if (mask[lane] != lane && mask[lane] < std::ssize(mask)) return std::nullopt;
    if (mask[lane] != lane) lanes |= 1U << lane;
  }
  return lanes;
}

std::optional<std::uint32_t> Analysis::lanes_meant(const Instruction& access) const {
  if (access.opcode == "store") return lanes_replaced(access);
  const int count = static_cast<int>(module_.type_of(access.operands[0].type).lanes);
  if (count == 1) return std::nullopt;
  std::uint32_t lanes = 0;
  for (auto [use, end] = uses_.equal_range(access.result); use != end; ++use) {
    const Instruction& user = *use->second;
    const Instruction* next = only_use(user.result);
    if (next != nullptr && lanes_replaced(*next) && user.operands[0].value == access.result)
      continue;
    if (user.opcode == "extractelement" && is_constant(user.operands[1].value)) {
      lanes |= 1U << std::stoi(user.operands[1].value);
    } else if (user.opcode == "shufflevector" && user.operands[1].value != access.result) {
      for (const int lane : shuffle_mask(module_, user))
        lanes |= lane >= 0 && lane < count ? 1U << lane : 0;
    } else {
      return std::nullopt;
    }
  }
  return lanes == (1U << count) - 1 ? std::nullopt : std::optional(lanes);
}

bool Analysis::starts_set(const Instruction& declaration) const {
  const std::string& variable = declaration.operands[0].value;
  const auto first = uses_.lower_bound(variable);
  if (first == uses_.end() || first->first != variable) return true;  // nothing reads it
  const Instruction& use = *first->second;
  const Type::Kind kind = module_.type_of(definition(variable)->operands[0].type).kind;
  return kind != Type::Array && kind != Type::Struct && use.opcode == "store" &&
         use.operands[1].value == variable && use.line == declaration.line &&
         use.column == declaration.column;
}

bool Analysis::is_known(const Instruction& instruction) const {
  const std::string& opcode = instruction.opcode;
  if (opcode == "alloca" || opcode == "call" || opcode == "phi" || opcode == "store" ||
      (opcode == "load" &&
       instruction.operands[1].type.find("addrspace(2)") == std::string::npos)) {
    return false;
  }
  return std::ranges::all_of(names_in(instruction.text, '%'), [&](std::string_view name) {
    if (name == instruction.result || module_.structs.contains(name)) return true;
    const Instruction* source = definition(std::string(name));
    // Without a source it is a parameter, or else the address of a variable.
    return source != nullptr ? is_known(*source) : name.starts_with(added_name);
  });
}

// Comparisons and conversions are left out, as versions of clang differ in how many they make.
std::optional<Type> Analysis::operation_of(const Instruction& instruction) const {
  static const std::set<std::string> operators = {"add",  "sub",  "mul",  "udiv", "sdiv", "urem",
                                                  "srem", "shl",  "lshr", "ashr", "and",  "or",
                                                  "xor",  "fadd", "fsub", "fmul", "fdiv"};
  const std::string& opcode = instruction.opcode;
  const std::string& name = instruction.name;
  if (opcode == "call" && (name.starts_with("_Z") || name.starts_with("llvm.fmuladd")))
    return name.find("vload") != std::string::npos ? Type() : module_.type_of(instruction.type);
  if (!operators.contains(opcode) || instruction.result.starts_with("%shl.mask") ||
      instruction.result.starts_with("%shr.mask") || is_known(instruction)) {
    return std::nullopt;
  }
  // A product and the sum that takes it are one operation, as on a GPU.
  if (const Instruction* sum = opcode == "fmul" ? only_use(instruction.result) : nullptr;
      sum != nullptr && (sum->opcode == "fadd" || sum->opcode == "fsub")) {
    const Instruction* left = definition(sum->operands[0].value);
    if (left == &instruction || left == nullptr || left->opcode != "fmul") return std::nullopt;
  }
  return module_.type_of(instruction.operands[0].type);
}

}  // namespace sim::opencl
