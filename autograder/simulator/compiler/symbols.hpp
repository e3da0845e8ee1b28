// Which symbols an object file keeps to itself. The file has to say so, as another project's build
// may link it in any way. Both functions take its bytes.
#pragma once

#include <string>
#include <vector>

namespace simcc {

/// Hides the instrumented copies of the C++ library's inline functions. Otherwise the library, and
/// through it the runtime, would call them and so re-enter the hooks.
std::string with_library_symbols_hidden(std::string object);

/// objcopy's options that give each file its own device variables, as nvcc does without -rdc.
/// A file that only declares one still finds it, as with -rdc.
std::vector<std::string> own_device_variables(const std::string& object);

}  // namespace simcc
