#include "site.hpp"

#include <cstddef>

// LLVM's C interface is the same in every release, and Oclgrind has the library loaded. Declaring
// these few functions spares every student LLVM's headers, in the version that Oclgrind needs.
extern "C" {
using Value = const void*;
using Type = const void*;
const char* LLVMGetDebugLocFilename(Value instruction, unsigned* length);
unsigned LLVMGetDebugLocLine(Value instruction);
const char* LLVMGetValueName2(Value value, std::size_t* length);
int LLVMGetInstructionOpcode(Value instruction);
int LLVMGetNumOperands(Value user);
Value LLVMGetOperand(Value user, unsigned index);
const void* LLVMGetFirstUse(Value value);
Value LLVMGetUser(const void* use);
Value LLVMIsAConstantExpr(Value value);
Value LLVMIsAGlobalVariable(Value value);
int LLVMIsDeclaration(Value function);
int LLVMGetVolatile(Value access);
Type LLVMTypeOf(Value value);
Type LLVMGetElementType(Type vector);
int LLVMGetTypeKind(Type type);
}

namespace watch {
namespace {

enum Opcode {
  not_an_instruction = 0,
  fadd = 9,
  fsub = 11,
  fmul = 13,
  fdiv = 16,
  stack_variable = 26,
  load = 27,
  store = 28,
  element_pointer = 29,
  bit_cast = 41,
  call = 45,
  insert_element = 51,
  shuffle_vector = 52,
};
enum TypeKind { float_type = 2, double_type = 3, pointer_type = 12, vector_type = 13 };

std::string name_of(Value value) {
  std::size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

bool is_real(Value value) {
  Type type = LLVMTypeOf(value);
  if (LLVMGetTypeKind(type) == vector_type) type = LLVMGetElementType(type);
  return LLVMGetTypeKind(type) == float_type || LLVMGetTypeKind(type) == double_type;
}

std::string callee_of(Value instruction) {
  Value callee = LLVMGetOperand(instruction, LLVMGetNumOperands(instruction) - 1);
  return LLVMIsDeclaration(callee) != 0 ? name_of(callee) : "";
}

Value pointer_of(Value instruction, int opcode) {
  if (opcode == load || opcode == store) return LLVMGetOperand(instruction, opcode == load ? 0 : 1);
  for (int i = 0; opcode == call && i < LLVMGetNumOperands(instruction) - 1; ++i) {
    Value operand = LLVMGetOperand(instruction, i);
    if (LLVMGetTypeKind(LLVMTypeOf(operand)) == pointer_type) return operand;
  }
  return nullptr;
}

/// Unoptimised code names a local array "kernel.array", and a parameter's home "name.addr".
std::string variable_behind(Value pointer) {
  while (true) {
    const int opcode = LLVMGetInstructionOpcode(pointer);
    if (opcode == load || opcode == element_pointer || opcode == bit_cast ||
        LLVMIsAConstantExpr(pointer) != nullptr) {
      pointer = LLVMGetOperand(pointer, 0);
      continue;
    }
    if (opcode != stack_variable && opcode != not_an_instruction) return "";
    std::string name = name_of(pointer);
    if (LLVMIsAGlobalVariable(pointer) != nullptr) name.erase(0, name.find('.') + 1);
    return name.substr(0, name.find('.'));
  }
}

bool only_fills_in(Value loaded) {
  const void* use = LLVMGetFirstUse(loaded);
  if (use == nullptr) return true;
  Value user = LLVMGetUser(use);
  const int opcode = LLVMGetInstructionOpcode(user);
  return (opcode == insert_element || opcode == shuffle_vector) &&
         LLVMGetOperand(user, 0) == loaded;
}

}  // namespace

bool Site::may_be_arithmetic(const llvm::Instruction* instruction) {
  const int opcode = LLVMGetInstructionOpcode(instruction);
  return opcode == fadd || opcode == fsub || opcode == fmul || opcode == fdiv || opcode == call;
}

Site::Site(const llvm::Instruction* instruction) {
  unsigned length = 0;
  if (const char* name = LLVMGetDebugLocFilename(instruction, &length)) file.assign(name, length);
  line = static_cast<int>(LLVMGetDebugLocLine(instruction));

  const int opcode = LLVMGetInstructionOpcode(instruction);
  const std::string builtin = opcode == call ? callee_of(instruction) : "";
  const bool copies = builtin.starts_with("llvm.mem");
  if (Value pointer = pointer_of(instruction, opcode); pointer != nullptr && !copies) {
    variable = variable_behind(pointer);
  }
  const bool computes = !builtin.empty() && builtin.find("vload") == std::string::npos;
  is_arithmetic =
      opcode == call ? computes && is_real(instruction) : may_be_arithmetic(instruction);
  is_volatile = opcode == load && LLVMGetVolatile(instruction) != 0;
  uses_value = !copies && !(opcode == load && only_fills_in(instruction));
}

}  // namespace watch
