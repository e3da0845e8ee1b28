#pragma once

/// out[i] = 2 * in[i] for each i below n, which may be 0.
void twice(const float* in, float* out, int n);

/// out[i] = -in[i], likewise.
void negate(const float* in, float* out, int n);
