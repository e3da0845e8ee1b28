#pragma once

/// out[i] is in[i] brought between 0 and 5, for each i below n, which is 0 or more.
void clamp_all(const int* in, int* out, int n);
