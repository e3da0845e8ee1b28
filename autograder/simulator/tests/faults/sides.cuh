// A header of the program's own, for sides.cu. Its lines cannot be marked, so its callers' are.
#pragma once

inline int from_header(int x) { return x + 1; }
