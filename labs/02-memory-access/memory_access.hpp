// The contracts of lab 02. README.md says how each task is graded.
//
// Every pointer is to device memory, and a function need not wait for its kernels, unless its
// contract says otherwise. Every array starts on a 16-byte boundary, and no two overlap. Outputs
// hold garbage on entry. With nothing to process, a function does nothing, and its pointers may be
// null.
#pragma once

/// `in` has `rows` rows of `cols` values, and `out` has `cols` rows of `rows` values. Each is
/// stored row after row. Sets out[c * rows + r] = in[r * cols + c]. Each side is 0 to 32,768.
void transpose_naive(const float* in, float* out, int rows, int cols);

/// The same transpose, through tiles in shared memory.
void transpose_tiled(const float* in, float* out, int rows, int cols);

/// The same transpose, through tiles that cause no bank conflicts.
void transpose_banks(const float* in, float* out, int rows, int cols);

/// The same transpose, as fast as memory allows, for any shape with rows * cols <= 2^30.
void transpose_fast(const float* in, float* out, int rows, int cols);

struct Particle {
  float x, y, z;
  float vx, vy, vz;
  float mass, charge;
};

constexpr float gravity = 10.0f;

/// How many floats `storage` has for n particles: 8 each, with n rounded up to a multiple of 32.
constexpr int storage_size(int n) { return 8 * ((n + 31) / 32 * 32); }

/// Puts n particles, 0 to 2^27, into `storage`, in a layout of your choice. The next two functions
/// get the same storage and the same n, and nothing else is kept from call to call.
void pack(const Particle* particles, float* storage, int n);

/// One step in time for every particle: first z += vz * dt, and then vz -= gravity * dt.
void fall(float* storage, int n, float dt);

/// Writes the particles out as structs again, in their first order.
void unpack(const float* storage, Particle* particles, int n);

/// changes[i] = samples[i + 1] - samples[i], for n changes, 0 to 2^30, from n + 1 samples.
///
/// Both arrays are in pinned HOST memory, and `changes` is complete when the function returns.
/// `workspace` is all the device memory that it may use: 1,024 to 2^28 floats, whatever n is.
void differences(const float* samples, float* changes, int n, float* workspace, int workspace_size);
