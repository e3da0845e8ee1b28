// Turns an `asm` statement of device code into a call that hands its text to the runtime.
#pragma once

#include "edits.hpp"
#include "tokens.hpp"

namespace simcc {

/// The operands' expressions stay where they are, so they can be rewritten like any other code.
void rewrite_assembly(const Tokens& tokens, Edits& edits, int keyword);

}  // namespace simcc
