// A built program: its kernels, and what its code tells the simulator as it runs.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "compiler/ir.hpp"

namespace sim::opencl {

/// A place at which the code calls a hook. To the simulator, its address is that of the caller.
struct Site {
  virtual ~Site() = default;
  SourceLine line;
};

/// The operators and built-in functions on one line of a basic block.
struct WorkSite : Site {
  std::size_t operations = 0;
  std::size_t float_operations = 0;  // one for each lane
  std::size_t double_operations = 0;
};

struct AccessSite : Site {
  Access access = Access::Read;
  Type type;
  std::size_t alignment = 1;
  std::uint32_t lanes = 0;  // a bit for each, if only part of a vector is meant
};

/// A variable, or an index into one of its dimensions.
struct VariableSite : Site {
  std::string name;
  Type type;
  int address_space = 0;
  // Each function that uses a variable has a site for it. The first one keeps its address.
  VariableSite* first_use = nullptr;
  void* storage = nullptr;
};

struct Call;
struct BuiltinSite : Site {
  std::string name;
  Type result;
  std::vector<Type> arguments;
  // The IR has neither signs nor pointees. These describe the first argument.
  bool is_signed = true;
  std::size_t pointee_bytes = 0;
  void (*run)(const Call& call) = nullptr;
  const void* table_entry = nullptr;  // for `run`
};

/// Each argument of a kernel or a built-in function starts at a multiple of the widest vector.
inline constexpr std::size_t slot_bytes = 128;

/// A private array has this much on either side that belongs to nothing.
inline constexpr std::size_t array_margin = 128;

struct Parameter {
  std::string name;
  std::string type_name;
  std::string qualifiers;  // such as "const restrict"
  std::string access;      // of an image, or else "none"
  int address_space = 0;
  bool is_sampler = false;
  std::size_t offset = 0;
  std::size_t bytes = 0;

  [[nodiscard]] bool is(const char* qualifier) const {
    return qualifiers.find(qualifier) != std::string::npos;
  }
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  std::size_t argument_bytes = 0;
  std::size_t local_bytes = 0;  // of the variables that it declares
  std::array<std::size_t, 3> required_group{};
  void (*run)(const void* arguments) = nullptr;
};

struct Program {
  std::vector<std::unique_ptr<Site>> sites;
  std::vector<Kernel> kernels;
  const void* library = nullptr;  // the address at which its code is loaded
};

/// Why a program does not build. Its text is the log.
struct BuildError {
  std::string log;
};

/// Compiles and loads OpenCL C, and puts the compiler's warnings into `log`.
std::unique_ptr<Program> build_program(const std::string& source, const std::string& options,
                                       std::string& log);

/// Where the library that holds the address is loaded, or null.
const void* library_at(const void* address);

/// Returns the module's code with calls of the hooks, for this processor. Each kernel gets a
/// function `gpulab.NAME`, which is its Kernel::run.
std::string instrument(Module& module, Program& program);

}  // namespace sim::opencl
