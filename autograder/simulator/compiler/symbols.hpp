// Which symbols an object file keeps to itself. The file has to say so, as another project's build
// may link it in any way. All functions take its bytes.
#pragma once

#include <string>
#include <vector>

namespace simcc {

/// Hides the instrumented copies of the C++ library's inline functions. Otherwise the library, and
/// through it the runtime, would call them and so re-enter the hooks.
std::string with_library_symbols_hidden(std::string object);

/// Of an inline function or template, the linker keeps the first copy that it sees. These two make
/// that the instrumented one, whatever the order: the first is for its file, the second for others.
std::string with_inline_functions_strong(std::string object);
std::string with_inline_functions_unmerged(std::string object);

/// objcopy's options that give each file its own device variables, as nvcc does without -rdc.
/// A file that only declares one still finds it, as with -rdc.
std::vector<std::string> own_device_variables(const std::string& object);

}  // namespace simcc
