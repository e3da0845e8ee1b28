// What depends on the machine or on the build folder. The rest of gpulab-simcc does not, so a
// package can bring it compiled.
#pragma once

namespace simcc::places {

extern const char* const compiler;
extern const char* const linker_option;
extern const char* const headers;
extern const char* const prelude;
extern const char* const alias_headers;
extern const char* const unsupported_headers;
extern const char* const toolkit_thrust;  ///< It may not exist.
extern const char* const runtime;
extern const char* const libraries;  ///< What -lcudart and the like find.

}  // namespace simcc::places
