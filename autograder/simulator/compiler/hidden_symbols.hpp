// A program's instrumented copies of the C++ library's inline functions must stay its own.
// Otherwise the library, and through it the runtime, would call them and so re-enter the hooks.
// The object file itself has to say so, as another project's build may link it in any way.
#pragma once

#include <string>

namespace simcc {

/// Takes the bytes of an object file, and gives those functions hidden visibility.
std::string with_library_symbols_hidden(std::string object);

}  // namespace simcc
