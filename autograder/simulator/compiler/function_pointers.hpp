// A function has one address on the host and another on the device. Here both would be the same,
// so where host code takes the address of a device function, it gets that of a stand-in.
#pragma once

#include "declarations.hpp"
#include "edits.hpp"

namespace simcc {

/// It leaves alone a name that may be overloaded or hidden, and a constant expression.
void mark_host_function_pointers(const Tokens& tokens, const std::vector<Declaration>& declarations,
                                 Edits& edits);

}  // namespace simcc
