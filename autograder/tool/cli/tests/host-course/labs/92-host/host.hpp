#pragma once

/// out[i] = factor * in[i]
void scale(const int* in, int* out, int n, int factor);
