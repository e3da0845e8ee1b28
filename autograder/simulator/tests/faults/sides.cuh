// A header of the program's own, for sides.cu.
#pragma once

inline int from_header(int x) { return x + 1; }
