// What the tests of all tasks assume about rows.
#pragma once

#include <algorithm>
#include <cstddef>

/// More than a grid has blocks along y or z.
inline constexpr int many_rows = 65'539;

/// How many additions one term of a row's sum may go through. A short row may be added in any
/// order. For a long one, that bound would hide real faults, so this is the bound for a warp that
/// shares the row. One thread alone stays well inside it too, since its roundings mostly cancel.
inline double additions(std::size_t cols) { return std::min(cols, 64 + cols / 32); }

/// A step of a running sum may also rescale it: an exponential, a product and the addition.
inline double online_roundings(std::size_t cols) { return 6 * additions(cols); }
