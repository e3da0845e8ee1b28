// What each task must do. All pointers are to device memory, and no two arrays overlap.
#pragma once

/// out[i] = in[n - 1 - i] for each i below n. If n is 0, it does nothing.
void reverse(const float* in, float* out, int n);
