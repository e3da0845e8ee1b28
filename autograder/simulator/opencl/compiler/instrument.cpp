// Adds calls of kernels/hooks.cpp to the IR. Each takes the number of its site, and whole numbers.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "compiler/analysis.hpp"
#include "compiler/program.hpp"
#include "kernels/builtins.hpp"

namespace sim::opencl {
namespace {

using gpulab_sim::abi::LocalState;
using gpulab_sim::abi::LoopState;

/// The start of the constant expression whose bracket opens here, such as `bitcast (`, if any.
std::optional<std::size_t> expression_start(const std::string& text, std::size_t bracket) {
  if (bracket < 2 || text[bracket - 1] != ' ') return std::nullopt;
  static const std::set<std::string> opcodes = {
      "getelementptr", "bitcast", "addrspacecast", "ptrtoint", "inttoptr", "trunc", "zext",  "sext",
      "add",           "sub",     "mul",           "sdiv",     "udiv",     "urem",  "srem",  "shl",
      "lshr",          "ashr",    "and",           "or",       "xor",      "icmp",  "select"};
  std::size_t end = bracket - 1;
  for (int words = 0; words < 4 && end > 0 && text[end] == ' '; ++words) {
    const std::size_t start = text.find_last_of(" (", end - 1) + 1;
    const std::string word = text.substr(start, end - start);
    if (opcodes.contains(word)) return start;
    if (start == 0 || !std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; }))
      break;
    end = start - 1;
  }
  return std::nullopt;
}

/// From `and (i64 %a, i64 15)` it makes `and i64 %a, 15`.
std::string as_instruction(const std::string& head, const std::string& operands) {
  const std::vector<std::string_view> parts = split(operands, ',');
  if (parts.size() != 2 || head.starts_with("getelementptr")) return head + operands;
  return fmt::format("{}{}, {}", head, parts[0], parse_operand(parts[1]).value);
}

/// The program's functions are renamed, since one may have the name of memcpy, which LLVM calls.
std::string own_symbol(const std::string& name) { return fmt::format("@\"own.{}\"", name); }

class Instrumenter {
 public:
  Instrumenter(Module& module, Program& program) : module_(module), program_(program) {}

  std::string run() {
    for (Function& function : module_.functions) {
      add_function(function);
      if (function.is_kernel) add_kernel(function);
    }
    return fmt::format("{}{}{}", module_.declarations, fmt::join(hooks_, ""), code_);
  }

 private:
  template <class... Args>
  void emit(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(code_), format, std::forward<Args>(args)...);
    code_ += '\n';
  }

  std::string new_name() { return fmt::format("{}{}", added_name, ++names_); }

  /// Emits an instruction, and returns the name of its result.
  std::string compute(const std::string& instruction) {
    const std::string name = new_name();
    emit("{} = {}", name, instruction);
    return name;
  }

  std::string address(const Operand& pointer) {
    return compute(fmt::format("ptrtoint {} to i64", pointer.text()));
  }

  /// Reserves bytes on the stack, and returns their address.
  std::string reserve(std::size_t bytes) {
    const std::string type = fmt::format("[{} x i8]", bytes);
    return address({type + '*', compute(fmt::format("alloca {}, align 16", type))});
  }

  std::string pointer_at(const std::string& base, std::size_t offset, const std::string& type) {
    return compute(fmt::format("inttoptr i64 {} to {}",
                               compute(fmt::format("add i64 {}, {}", base, offset)), type));
  }

  /// The next hook is called from this site.
  template <class Kind = Site>
  Kind& add_site(const SourceLine& line) {
    Site& site = *program_.sites.emplace_back(std::make_unique<Kind>());
    site.line = line;
    return static_cast<Kind&>(site);
  }

  VariableSite& add_variable_site(const SourceLine& line, const Variable& variable) {
    auto& site = add_site<VariableSite>(line);
    site.name = variable.name;
    site.type = module_.type_of(variable.type);
    site.address_space = variable.address_space;
    return site;
  }

  std::string hook(const char* name, const std::vector<std::string>& values = {},
                   const char* result = "void") {
    std::string types = "i32";
    std::string arguments = fmt::format("i32 {}", program_.sites.size() - 1);
    for (const std::string& value : values) {
      types += ", i64";
      arguments += ", i64 " + value;
    }
    hooks_.insert(fmt::format("declare {} @gpulab_opencl_{}({})\n", result, name, types));
    return fmt::format("call {} @gpulab_opencl_{}({})", result, name, arguments);
  }

  void call(const char* name, const std::vector<std::string>& values = {}) {
    emit("{}", hook(name, values));
  }

  // Variables lie in the simulator's memory, so their addresses are not constants. Each function
  // asks for them first, and then works out the expressions that were constants.
  std::vector<Instruction> take_out_constants(Function& function) {
    std::vector<Instruction> taken;
    std::map<std::string, std::string> names;
    for (BasicBlock& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        std::string text = instruction.text;
        const std::vector<std::string_view> symbols = names_in(instruction.text, '@');
        for (auto symbol = symbols.rbegin(); symbol != symbols.rend(); ++symbol) {
          const auto variable = module_.variables.find(std::string(*symbol));
          if (variable == module_.variables.end()) continue;
          std::string& name = names[variable->first];
          if (name.empty()) name = find_variable(variable->first, variable->second);
          text.replace(symbol->data() - instruction.text.data(), symbol->size(), name);
        }
        for (std::size_t at = text.size(); (at = text.rfind('(', at - 1)) != std::string::npos;) {
          const std::optional<std::size_t> start = expression_start(text, at);
          if (!start) continue;
          const std::size_t end = closing_bracket(text, at);
          // Equal expressions get one name, which shows that a load and a store have one address.
          std::string& name = names[text.substr(*start, end + 1 - *start)];
          if (name.empty()) {
            name = new_name();
            taken.push_back(parse_instruction(name + " = " +
                                              as_instruction(text.substr(*start, at - *start),
                                                             text.substr(at + 1, end - at - 1))));
          }
          text.replace(*start, end + 1 - *start, name);
          at = *start;
        }
        if (text == instruction.text) continue;
        const SourceLine line = instruction.line;
        const int column = instruction.column;
        instruction = parse_instruction(text);
        instruction.line = line;
        instruction.column = column;
      }
    }
    return taken;
  }

  std::string find_variable(const std::string& symbol, const Variable& variable) {
    const std::string type = pointer_type(variable.type, variable.address_space);
    const std::string initial =
        variable.address_space == local_address_space ? "0" : address({type, symbol});
    VariableSite& site = add_variable_site(variable.line, variable);
    site.first_use = first_uses_.emplace(symbol, &site).first->second;
    const std::string name = compute(
        fmt::format("inttoptr i64 {} to {}", compute(hook("variable", {initial}, "i64")), type));
    variable_names_[name] = variable.name;
    return name;
  }

  void add_function(Function& function) {
    emit("define internal {} {}({}) {{\n{}:", function.result_type, own_symbol(function.name),
         fmt::join(function.parameters, ", "), function.blocks[0].label);
    variable_names_.clear();
    watched_.clear();
    const std::vector<Instruction> constants = take_out_constants(function);
    std::vector<Instruction>& entry = function.blocks[0].instructions;
    entry.insert(entry.begin(), constants.begin(), constants.end());
    const Analysis analysis(module_, function);
    analysis_ = &analysis;

    std::size_t most_arguments = 0;
    for (const BasicBlock& block : function.blocks) {
      for (const Instruction& each : block.instructions) {
        if (each.opcode == "call") most_arguments = std::max(most_arguments, each.operands.size());
        if (each.opcode == "declare") prepare_variable(each);
      }
    }
    const int deepest = std::ranges::max(analysis.loop_depths);
    slots_ = reserve((most_arguments + 1) * slot_bytes);
    loops_ = reserve((deepest + 1) * sizeof(LoopState));
    for (std::size_t i = 0; i < function.blocks.size(); ++i) {
      if (i > 0) emit("{}:", function.blocks[i].label);
      add_block(function.blocks[i], i, deepest);
    }
    emit("}}");
  }

  void add_block(const BasicBlock& block, std::size_t number, int deepest) {
    auto next = block.instructions.begin();
    for (; next->opcode == "phi"; ++next) emit("{}", next->text);
    const int depth = analysis_->loop_depths[number];
    if (analysis_->starts_loop[number] || analysis_->follows_loop[number]) {
      add_site(next->line);
      call(analysis_->starts_loop[number] ? "iterate" : "leave_loops",
           {loops_, std::to_string(depth), std::to_string(deepest)});
    }
    WorkSite* work = nullptr;
    for (; next != block.instructions.end(); ++next) {
      if (const std::optional<Type> result = analysis_->operation_of(*next)) {
        if (work == nullptr || work->line != next->line) {
          work = &add_site<WorkSite>(next->line);
          call("work");
        }
        ++work->operations;
        if (result->kind == Type::Real)
          (result->element_bytes == 8 ? work->double_operations : work->float_operations) +=
              result->lanes;
      }
      add_instruction(*next, deepest);
    }
  }

  void add_instruction(const Instruction& instruction, int deepest) {
    const std::string& opcode = instruction.opcode;
    if (opcode == "call") return add_call(instruction, deepest);
    if (opcode == "declare") return add_declaration(instruction);
    if (opcode == "alloca" && watched_.contains(instruction.result))
      return add_margins(instruction);
    if (opcode == "sdiv" || opcode == "udiv" || opcode == "srem" || opcode == "urem")
      return add_division(instruction);
    if (opcode == "load" || opcode == "store") add_access(instruction);
    if (opcode == "atomicrmw" || opcode == "cmpxchg")
      refuse(instruction, "the compiler's own atomics");
    if (opcode == "ret") {
      for (const auto& [variable, state] : watched_) call("forget", {state});
    }
    emit("{}", instruction.text);
  }

  static void refuse(const Instruction& instruction, const std::string& what) {
    throw BuildError{fmt::format("{}:{}:{}: error: OpenCL C 1.2 does not have {}\n",
                                 instruction.line.file, instruction.line.line, instruction.column,
                                 what)};
  }

  void prepare_variable(const Instruction& declaration) {
    const std::string& variable = declaration.operands[0].value;
    const Instruction* storage = analysis_->definition(variable);
    variable_names_[variable] = declaration.name;
    if (storage == nullptr || storage->opcode != "alloca" || analysis_->starts_set(declaration))
      return;
    const std::size_t bytes = module_.type_of(storage->operands[0].type).bytes;
    watched_[variable] = reserve(sizeof(LocalState) + bytes / 8 + 1);
  }

  void add_margins(const Instruction& storage) {
    const std::string& type = storage.operands[0].type;
    const std::string padded = fmt::format("{{ [{0} x i8], {1}, [{0} x i8] }}", array_margin, type);
    const std::string whole =
        compute(fmt::format("alloca {}, align {}", padded, storage.alignment));
    emit("{0} = getelementptr {1}, {1}* {2}, i32 0, i32 1", storage.result, padded, whole);
  }

  void add_declaration(const Instruction& declaration) {
    const Operand& variable = declaration.operands[0];
    const auto state = watched_.find(variable.value);
    if (state == watched_.end()) return;
    const std::string place = address(variable);
    add_variable_site(declaration.line,
                      {declaration.name, analysis_->definition(variable.value)->operands[0].type});
    call("declare", {state->second, place});
  }

  // In OpenCL, a division by 0, or of the lowest integer by -1, gives some value and is no fault.
  // Here both divide by 1.
  void add_division(const Instruction& division) {
    const auto& [type, dividend] = division.operands[0];
    const std::string divisor(split(division.text, ',').back());
    const std::size_t lanes = module_.type_of(type).lanes;
    const std::string flags = lanes == 1 ? "i1" : fmt::format("<{} x i1>", lanes);
    const auto equal = [&](const std::string& left, const std::string& right) {
      return compute(fmt::format("icmp eq {} {}, {}", type, left, right));
    };
    const auto widen = [&](const char* how, const std::string& flag) {
      return compute(fmt::format("{} {} {} to {}", how, flags, flag, type));
    };
    std::string faults = equal(divisor, "zeroinitializer");
    if (division.opcode.starts_with('s')) {
      // Only the lowest integer and 0 are their own negatives. Widened, true is -1.
      const std::string negative =
          compute(fmt::format("sub {} zeroinitializer, {}", type, dividend));
      faults = compute(fmt::format("or {} {}, {}", flags, faults,
                                   equal(divisor, widen("sext", equal(dividend, negative)))));
    }
    emit("{} = {} {} {}, {}", division.result, division.opcode, type, dividend,
         compute(fmt::format("select {0} {1}, {2} {3}, {2} {4}", flags, faults, type,
                             widen("zext", faults), divisor)));
  }

  /// Checks the indices on the way to a pointer. Returns whether what it points to is watched.
  bool check_pointer(const Operand& pointer, const SourceLine& line) {
    const std::string root = analysis_->root_of(pointer.value);
    for (const Instruction* subscript : analysis_->subscripts(pointer.value)) {
      add_variable_site(line, {variable_names_[root], subscript->operands[0].type});
      call("index", {subscript->operands.back().value});
    }
    const Instruction* storage = analysis_->definition(root);
    return !root.starts_with('@') &&
           (storage == nullptr || storage->opcode != "alloca" || watched_.contains(root));
  }

  void add_access(const Instruction& instruction) {
    const std::optional<std::uint32_t> lanes = analysis_->lanes_meant(instruction);
    const Operand& pointer = instruction.operands[1];
    if (lanes == 0 || !check_pointer(pointer, instruction.line)) return;
    const std::string place = address(pointer);
    auto& site = add_site<AccessSite>(instruction.line);
    site.access = instruction.opcode == "load"
                      ? (instruction.is_volatile ? Access::VolatileRead : Access::Read)
                      : (instruction.is_volatile ? Access::VolatileWrite : Access::Write);
    site.type = module_.type_of(instruction.operands[0].type);
    site.alignment = instruction.alignment;
    site.lanes = lanes.value_or(0);
    call(analysis_->is_known(instruction) ? "check" : "access", {place});
  }

  /// One side of a copy of a struct or an array.
  void add_range(const Instruction& copy, std::size_t side) {
    if (!check_pointer(copy.operands[side], copy.line)) return;
    const std::string place = address(copy.operands[side]);
    auto& site = add_site<AccessSite>(copy.line);
    site.access = side == 0 ? Access::Write : Access::Read;
    const std::size_t stated = copy.text.find("align ", side == 0 ? 0 : copy.text.find(", "));
    if (stated != std::string::npos) site.alignment = std::stoul(copy.text.substr(stated + 6));
    call("range", {place, copy.operands[2].value});
  }

  void add_call(const Instruction& instruction, int deepest) {
    const std::string& name = instruction.name;
    if (name.empty()) refuse(instruction, "inline assembly");
    if (name.starts_with("llvm.memcpy") || name.starts_with("llvm.memmove"))
      add_range(instruction, 1);
    if (name.starts_with("llvm.mem")) add_range(instruction, 0);
    if (name.starts_with("llvm.")) return emit("{}", instruction.text);
    if (std::ranges::count(module_.functions, name, &Function::name) == 0)
      return add_builtin(instruction);
    // Lanes make a request together only if they have come by the same calls.
    const std::string state =
        compute(fmt::format("add i64 {}, {}", loops_, deepest * sizeof(LoopState)));
    add_site(instruction.line);
    call("enter_call", {state});
    std::string text = instruction.text;
    emit("{}", text.replace(text.find('@'), names_in(text, '@')[0].size(), own_symbol(name)));
    call("leave_call", {state});
  }

  // The arguments, and then the result, go through memory.
  void add_builtin(const Instruction& instruction) {
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      const Operand& argument = instruction.operands[i];
      if (module_.type_of(argument.type).kind == Type::Pointer)
        check_pointer(argument, instruction.line);
      const std::string type = pointer_type(argument.type);
      emit("store {}, {} {}, align 16", argument.text(), type,
           pointer_at(slots_, (i + 1) * slot_bytes, type));
    }
    auto& site = add_site<BuiltinSite>(instruction.line);
    site.result = module_.type_of(instruction.type);
    for (const Operand& argument : instruction.operands)
      site.arguments.push_back(module_.type_of(argument.type));
    if (!find_builtin(instruction.name, site))
      refuse(instruction, "a function `" + site.name + '`');
    call("builtin", {slots_});
    if (instruction.result.empty()) return;
    const std::string type = pointer_type(instruction.type);
    const std::string place = pointer_at(slots_, 0, type);
    emit("{} = load {}, {} {}, align 16", instruction.result, instruction.type, type, place);
  }

  void add_kernel(Function& function) {
    Kernel& kernel = program_.kernels.emplace_back();
    kernel.name = function.name;
    for (const auto& [symbol, variable] : module_.variables) {
      if (variable.address_space == local_address_space &&
          plain_name(symbol).starts_with(kernel.name + '.'))
        kernel.local_bytes += module_.type_of(variable.type).bytes;
    }
    const std::vector<std::string>& group = function.metadata["reqd_work_group_size"];
    for (std::size_t d = 0; d < group.size(); ++d)
      kernel.required_group.at(d) = std::stoul(group[d]);

    emit("define void @\"gpulab.{}\"(i64 %arguments) {{", kernel.name);
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const auto info = [&](const std::string& key) {
        return function.metadata["kernel_arg_" + key].at(i);
      };
      const std::string& text = function.parameters[i];
      const auto [type, name] = parse_operand(text);
      const std::size_t by_value = text.find("byval(");
      const std::size_t start = by_value + std::strlen("byval(");
      const bool is_struct = by_value != std::string::npos;
      const std::size_t bytes =
          module_.type_of(is_struct ? text.substr(start, text.find(')', start) - start) : type)
              .bytes;
      kernel.parameters.push_back({info("name"), info("type"), info("type_qual"),
                                   info("access_qual"), std::stoi(info("addr_space")),
                                   info("base_type") == "sampler_t", kernel.argument_bytes, bytes});
      std::string value =
          pointer_at("%arguments", kernel.argument_bytes, is_struct ? type : pointer_type(type));
      if (!is_struct)
        value = compute(fmt::format("load {}, {} {}", type, pointer_type(type), value));
      arguments.push_back(text.substr(0, text.size() - name.size()) + value);
      kernel.argument_bytes += (bytes + slot_bytes - 1) / slot_bytes * slot_bytes;
    }
    emit("call void {}({})\nret void\n}}", own_symbol(kernel.name), fmt::join(arguments, ", "));
  }

  Module& module_;
  Program& program_;
  std::string code_;
  std::set<std::string> hooks_;  // their declarations
  std::map<std::string, VariableSite*> first_uses_;
  int names_ = 0;

  // Of the present function.
  const Analysis* analysis_ = nullptr;
  std::map<std::string, std::string> variable_names_;  // by the value that points to each
  std::map<std::string, std::string> watched_;         // the address of each one's LocalState
  std::string slots_;
  std::string loops_;  // a LoopState for each depth, and one for calls
};

}  // namespace

std::string instrument(Module& module, Program& program) {
  return Instrumenter(module, program).run();
}

}  // namespace sim::opencl
