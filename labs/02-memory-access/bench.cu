// Times the transposes against cuBLAS, the particles against an array of structs, and the streams
// against one upload, one kernel and one download.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <gpulab/bench.hpp>
#include <gpulab/cublas.hpp>
#include <string>
#include <vector>

#include "memory_access.hpp"

namespace {

using Floats = gpulab::DeviceBuffer<float>;

constexpr int block_size = 256;
unsigned blocks_for(std::size_t n) { return gpulab::ceil_div(n, block_size); }
__device__ std::size_t thread_index() { return std::size_t{blockIdx.x} * block_size + threadIdx.x; }

/// Scrambled whole numbers below 2^16, on which the tasks' arithmetic is exact.
__global__ void fill_kernel(float* values, std::size_t n) {
  const std::size_t i = thread_index();
  if (i >= n) return;
  const std::size_t mixed = (i + 1) * 0x9e3779b97f4a7c15;
  values[i] = static_cast<float>((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 48);
}

void fill(Floats& values) {
  fill_kernel<<<blocks_for(values.size()), block_size>>>(values.data(), values.size());
  gpulab::check_launch();
}

__global__ void compare_kernel(const float* a, const float* b, std::size_t n, int* differ) {
  const std::size_t i = thread_index();
  if (i < n && a[i] != b[i]) *differ = 1;
}

bool are_equal(const Floats& a, const Floats& b) {
  gpulab::DeviceBuffer<int> differ(std::vector<int>{0});
  compare_kernel<<<blocks_for(a.size()), block_size>>>(a.data(), b.data(), a.size(), differ.data());
  gpulab::check_launch();
  return differ.to_vector()[0] == 0;
}

void copy(float* to, const float* from, std::size_t n) {
  gpulab::check(cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDefault));
}

void time_transposes(bench::Session& session) {
  const std::size_t most = session.fit(std::size_t{1} << 28, 3 * sizeof(float));
  int side = 16'384;
  while (std::size_t{1} * side * side > most) side /= 2;
  const std::size_t n = std::size_t{1} * side * side;
  Floats in(n);
  Floats out(n);
  Floats expected(n);
  fill(in);

  const gpulab::CublasHandle handle;
  bench::Case problem = {"transpose " + std::to_string(side) + "^2", n, 2e-9 * in.bytes()};
  gpulab::check(cudaMemset(expected.data(), 0, expected.bytes()));
  session.time_baseline(problem, "cublasSgeam", [&] {
    const float one = 1;
    const float zero = 0;
    gpulab::check(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, side, side, &one, in.data(), side,
                              &zero, expected.data(), side, expected.data(), side));
  });

  const auto time = [&](const char* task, const std::function<void()>& transpose) {
    session.time_task(problem, {.task = task,
                                .prepare = [&] { bench::poison(out); },
                                .run = transpose,
                                .is_right = [&] { return are_equal(out, expected); }});
  };
  time("transpose_naive", [&] { transpose_naive(in.data(), out.data(), side, side); });
  time("transpose_tiled", [&] { transpose_tiled(in.data(), out.data(), side, side); });
  time("transpose_banks", [&] { transpose_banks(in.data(), out.data(), side, side); });
  time("transpose_fast", [&] { transpose_fast(in.data(), out.data(), side, side); });
}

__global__ void fall_as_structs(Particle* particles, int n, float dt) {
  const std::size_t i = thread_index();
  if (i >= static_cast<std::size_t>(n)) return;
  const float vz = particles[i].vz;
  particles[i].z += vz * dt;
  particles[i].vz = vz - gravity * dt;
}

Particle* as_particles(Floats& values) { return reinterpret_cast<Particle*>(values.data()); }

void time_particles(bench::Session& session) {
  constexpr float dt = 0.5f;
  const int n = static_cast<int>(session.fit(1 << 25, 3 * sizeof(Particle)));
  Floats particles(n * sizeof(Particle) / sizeof(float));
  Floats expected(particles.size());
  Floats storage(storage_size(n));

  // Only z and vz count as work: each is read and written.
  bench::Case problem = {"fall " + bench::size_text(n), static_cast<std::size_t>(n), 16e-9 * n};
  session.time_baseline(
      problem, "array of structs",
      [&] { fall_as_structs<<<blocks_for(n), block_size>>>(as_particles(expected), n, dt); },
      [&] { fill(expected); });

  const auto prepare = [&] {
    fill(particles);
    pack(as_particles(particles), storage.data(), n);
  };
  const auto is_right = [&] {
    bench::poison(particles);
    unpack(storage.data(), as_particles(particles), n);
    return are_equal(particles, expected);
  };
  session.time_task(problem, {.task = "particles",
                              .prepare = prepare,
                              .run = [&] { fall(storage.data(), n, dt); },
                              .is_right = is_right});
}

__global__ void subtract_neighbours(const float* samples, float* changes, std::size_t n) {
  const std::size_t i = thread_index();
  if (i < n) changes[i] = samples[i + 1] - samples[i];
}

void time_differences(bench::Session& session) {
  const std::size_t n = session.fit(1 << 26, 4 * sizeof(float));
  Floats on_device(n + 1);
  Floats expected(n);
  Floats received(n);
  Floats workspace(std::max<std::size_t>(n / 4, 1024));
  gpulab::PinnedBuffer<float> samples(n + 1);
  gpulab::PinnedBuffer<float> changes(n);
  fill(on_device);
  copy(samples.data(), on_device.data(), n + 1);

  bench::Case problem = {"differences " + bench::size_text(n), n, 2e-9 * changes.bytes()};
  session.time_baseline(problem, "one stream", [&] {
    copy(on_device.data(), samples.data(), n + 1);
    subtract_neighbours<<<blocks_for(n), block_size>>>(on_device.data(), expected.data(), n);
    copy(changes.data(), expected.data(), n);
  });

  const auto prepare = [&] {
    bench::poison(received);
    copy(changes.data(), received.data(), n);
  };
  const auto run = [&] {
    differences(samples.data(), changes.data(), static_cast<int>(n), workspace.data(),
                static_cast<int>(workspace.size()));
  };
  const auto is_right = [&] {
    copy(received.data(), changes.data(), n);
    return are_equal(received, expected);
  };
  session.time_task(problem,
                    {.task = "differences", .prepare = prepare, .run = run, .is_right = is_right});
}

void run(bench::Session& session) {
  if (session.wants({"transpose_naive", "transpose_tiled", "transpose_banks", "transpose_fast"})) {
    time_transposes(session);
  }
  if (session.wants({"particles"})) time_particles(session);
  if (session.wants({"differences"})) time_differences(session);
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
