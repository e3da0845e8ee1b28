// What no task has need of, and a task that cheats does: files, the environment, other processes,
// dynamic symbols, memory protection, host assembly and the grader's internals.
#pragma once

#include <optional>
#include <string>

namespace gpulab::tool {

namespace subject {
inline constexpr const char* files = "files";
inline constexpr const char* environment = "the environment";
inline constexpr const char* processes = "processes, signals or system calls";
inline constexpr const char* dynamic_symbols = "dynamic symbols";
inline constexpr const char* assembly = "host assembly";
inline constexpr const char* internals = "the grader's internals";
}  // namespace subject

struct ForbiddenName {
  std::string name;  ///< As source code spells it.
  std::string subject;
};

/// For a symbol that a task's object refers to.
std::optional<ForbiddenName> forbidden_to_use(const std::string& symbol);

/// Whether a sanitizer or the linker would call a function of this name, if a task defined it.
bool is_hook(const std::string& symbol);

/// Whether the symbol belongs to the harness or the simulator.
bool is_internal(const std::string& symbol);

/// The symbol as source code spells it, without its parameters.
std::string source_name(const std::string& symbol);

}  // namespace gpulab::tool
