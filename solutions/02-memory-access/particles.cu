// Task 2: an array for each field, so that a kernel pays only for the fields that it uses.
#include <gpulab/gpulab.hpp>

#include "memory_access.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: choose where in `storage` each field of particle i goes, so that fall() moves no more
//| // sectors than it must. Then write a kernel for each of the three functions.
constexpr int block_size = 256;

/// A struct of arrays: views of the eight parts of the storage. `Float` is float or const float.
template <typename Float>
struct Fields {
  Float *x, *y, *z;
  Float *vx, *vy, *vz;
  Float *mass, *charge;
};

template <typename Float>
Fields<Float> fields_of(Float* storage, int n) {
  // A multiple of 32 floats, so that a warp's share of each array is four whole sectors.
  const int pitch = storage_size(n) / 8;
  const auto part = [&](int index) { return storage + index * pitch; };
  return {part(0), part(1), part(2), part(3), part(4), part(5), part(6), part(7)};
}

__global__ void particles_pack(const Particle* particles, Fields<float> fields, int n) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i >= n) return;
  const Particle particle = particles[i];
  fields.x[i] = particle.x;
  fields.y[i] = particle.y;
  fields.z[i] = particle.z;
  fields.vx[i] = particle.vx;
  fields.vy[i] = particle.vy;
  fields.vz[i] = particle.vz;
  fields.mass[i] = particle.mass;
  fields.charge[i] = particle.charge;
}

__global__ void particles_fall(Fields<float> fields, int n, float dt) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i >= n) return;
  const float vz = fields.vz[i];
  fields.z[i] += vz * dt;
  fields.vz[i] = vz - gravity * dt;
}

__global__ void particles_unpack(Fields<const float> fields, Particle* particles, int n) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i >= n) return;
  particles[i] = {fields.x[i],  fields.y[i],  fields.z[i],    fields.vx[i],
                  fields.vy[i], fields.vz[i], fields.mass[i], fields.charge[i]};
}

int blocks_for(int n) { return gpulab::ceil_div(n, block_size); }
// END SOLUTION

}  // namespace

void pack(const Particle* particles, float* storage, int n) {
  // BEGIN SOLUTION
  //| // TODO: put the particles into your layout. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  particles_pack<<<blocks_for(n), block_size>>>(particles, fields_of(storage, n), n);
  gpulab::check_launch();
  // END SOLUTION
}

void fall(float* storage, int n, float dt) {
  // BEGIN SOLUTION
  //| // TODO: update z and vz where they lie. Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  particles_fall<<<blocks_for(n), block_size>>>(fields_of(storage, n), n, dt);
  gpulab::check_launch();
  // END SOLUTION
}

void unpack(const float* storage, Particle* particles, int n) {
  // BEGIN SOLUTION
  //| // TODO: undo pack(). Delete the next line.
  //| gpulab::not_started();
  if (n == 0) return;
  particles_unpack<<<blocks_for(n), block_size>>>(fields_of(storage, n), particles, n);
  gpulab::check_launch();
  // END SOLUTION
}
