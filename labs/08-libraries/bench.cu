// The tasks are library calls already, so each baseline answers another question: how close to
// memory speed, how much beyond the sort, what one large call gains over many small ones, and what
// a general sparse matrix costs against kernels that know the stencil.
#include <thrust/device_ptr.h>
#include <thrust/sort.h>

#include <cmath>
#include <gpulab/bench.hpp>
#include <gpulab/cublas.hpp>
#include <gpulab/cusparse.hpp>
#include <numeric>
#include <string>
#include <vector>

#include "libraries.hpp"

namespace {

using gpulab::check;
using gpulab::DeviceBuffer;

template <typename T>
void copy(const DeviceBuffer<T>& from, DeviceBuffer<T>& to) {
  check(cudaMemcpy(to.data(), from.data(), from.bytes(), cudaMemcpyDeviceToDevice));
}

/// Whether the first `n` results are within `tolerance` of `expected(i)`. NaN is not.
template <typename T, typename Expected>
bool all_close(const DeviceBuffer<T>& results, int n, Expected expected, double tolerance) {
  const std::vector<T> values = results.to_vector();
  for (int i = 0; i < n; ++i) {
    if (!(std::abs(static_cast<double>(values[i]) - expected(i)) <= tolerance)) return false;
  }
  return true;
}

void time_standardize(bench::Session& session) {
  const int n = static_cast<int>(session.fit(1 << 26, 6 * sizeof(float)));
  std::vector<float> values = bench::whole_floats(n, 100, 1);
  for (float& value : values) value += 40;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const float value : values) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / n);
  const DeviceBuffer<float> x(values);
  DeviceBuffer<float> z(n);

  // Three reads and a write are as many bytes as two copies move.
  bench::Case problem = {"standardize " + bench::size_text(n), x.size(), 4e-9 * x.bytes()};
  session.time_baseline(problem, "two device copies", [&] {
    copy(x, z);
    copy(x, z);
  });
  const auto expected = [&](int i) { return (values[i] - mean) / deviation; };
  session.time_task(problem, {.task = "standardize",
                              .prepare = [&] { bench::poison(z); },
                              .run = [&] { standardize(x.data(), n, z.data()); },
                              .is_right = [&] { return all_close(z, n, expected, 1e-3); }});
}

void time_group_means(bench::Session& session) {
  const int n = static_cast<int>(session.fit(1 << 24, 16 * sizeof(float)));
  // Group g has the key (g - limit) * spacing, so keys use all their bits.
  constexpr int limit = 30'000;
  constexpr int spacing = 65'537;
  const std::vector<float> draws = bench::whole_floats(n, limit, 2);
  const std::vector<float> host_values = bench::whole_floats(n, 100, 3);
  std::vector<int> host_keys(n);
  std::vector<double> sums(2 * limit + 1);
  std::vector<int> sizes(2 * limit + 1);
  for (int i = 0; i < n; ++i) {
    const int draw = static_cast<int>(draws[i]);
    host_keys[i] = draw * spacing;
    sums[draw + limit] += host_values[i];
    ++sizes[draw + limit];
  }
  std::vector<int> groups;
  for (int g = 0; g <= 2 * limit; ++g) {
    if (sizes[g] > 0) groups.push_back(g);
  }
  const DeviceBuffer<int> keys(host_keys);
  const DeviceBuffer<float> values(host_values);
  DeviceBuffer<int> group_keys(n);
  DeviceBuffer<float> means(n);

  bench::Case problem = {"group " + bench::size_text(n), keys.size(), 1e-9 * n, "G records/s"};
  const auto sort = [&] {
    const thrust::device_ptr<int> first(group_keys.data());
    thrust::sort_by_key(first, first + n, thrust::device_pointer_cast(means.data()));
  };
  session.time_baseline(problem, "thrust::sort_by_key alone", sort, [&] {
    copy(keys, group_keys);
    copy(values, means);
  });

  int count = 0;
  const auto prepare = [&] {
    bench::poison(group_keys);
    bench::poison(means);
  };
  const auto run = [&] {
    count = group_means(keys.data(), values.data(), n, group_keys.data(), means.data());
  };
  const auto is_right = [&] {
    const auto key = [&](int i) { return (groups[i] - limit) * spacing; };
    const auto mean = [&](int i) { return sums[groups[i]] / sizes[groups[i]]; };
    return count == static_cast<int>(groups.size()) && all_close(group_keys, count, key, 0) &&
           all_close(means, count, mean, 1e-3);
  };
  session.time_task(problem, {"group_means", prepare, run, is_right});
}

void time_linear_layer(bench::Session& session, cublasHandle_t blas) {
  const int most = session.is_estimate() ? 1 << 18 : 1 << 24;  // The simulator runs every Sgemv.
  const int samples = static_cast<int>(std::sqrt(session.fit(most, 4 * sizeof(float))));
  const int inputs = samples / 2;
  const int outputs = samples / 4 * 3;
  const DeviceBuffer<float> x(bench::whole_floats(samples * inputs, 3, 4));
  const DeviceBuffer<float> w(bench::whole_floats(outputs * inputs, 3, 5));
  DeviceBuffer<float> y(samples * outputs);

  bench::Case problem = {"layer " + std::to_string(samples) + "x" + std::to_string(inputs) + "x" +
                             std::to_string(outputs),
                         y.size(), 2e-12 * samples * inputs * outputs, "TFLOP/s"};
  const float one = 1;
  const float zero = 0;
  session.time_baseline(problem, "cublasSgemv for each sample", [&] {
    for (int s = 0; s < samples; ++s) {
      check(cublasSgemv(blas, CUBLAS_OP_T, inputs, outputs, &one, w.data(), inputs,
                        x.data() + s * inputs, 1, &zero, y.data() + s * outputs, 1));
    }
  });
  const std::vector<float> expected = y.to_vector();
  const auto run = [&] {
    linear_layer(blas, x.data(), inputs, w.data(), y.data(), samples, inputs, outputs);
  };
  session.time_task(problem, {"linear_layer", [&] { bench::poison(y); }, run,
                              [&] { return y.to_vector() == expected; }});
}

/// The five-point Poisson matrix of a square grid, and two vectors of whole numbers.
struct Poisson {
  explicit Poisson(int grid_side) : side(grid_side), n(side * side) {
    std::vector<int> offsets = {0};
    std::vector<int> columns;
    std::vector<double> entries;
    const auto add = [&](int column, double value) {
      columns.push_back(column);
      entries.push_back(value);
    };
    for (int i = 0; i < n; ++i) {
      if (i >= side) add(i - side, -1);
      if (i % side > 0) add(i - 1, -1);
      add(i, 4);
      if (i % side < side - 1) add(i + 1, -1);
      if (i + side < n) add(i + side, -1);
      offsets.push_back(static_cast<int>(columns.size()));
    }
    row_offsets = DeviceBuffer<int>(offsets);
    column_indices = DeviceBuffer<int>(columns);
    values = DeviceBuffer<double>(entries);
  }

  CsrMatrix matrix() const {
    return {n,
            n,
            static_cast<int>(values.size()),
            row_offsets.data(),
            column_indices.data(),
            values.data()};
  }

  DeviceBuffer<double> draw(int seed) const {
    const std::vector<float> numbers = bench::whole_floats(n, 9, seed);
    return DeviceBuffer<double>(std::vector<double>(numbers.begin(), numbers.end()));
  }

  std::string name() const { return std::to_string(side) + "^2"; }

  int side;
  int n;
  DeviceBuffer<double> b = draw(6);
  DeviceBuffer<double> guess = draw(7);
  DeviceBuffer<int> row_offsets;
  DeviceBuffer<int> column_indices;
  DeviceBuffer<double> values;
};

constexpr int block_size = 256;

int blocks_for(int n) { return gpulab::ceil_div(n, block_size); }

/// out = A x, or b - A x if there is a b. No matrix is read.
__global__ void stencil(int side, const double* x, const double* b, double* out) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i >= side * side) return;
  double product = 4 * x[i];
  if (i >= side) product -= x[i - side];
  if (i % side > 0) product -= x[i - 1];
  if (i % side < side - 1) product -= x[i + 1];
  if (i + side < side * side) product -= x[i + side];
  out[i] = b == nullptr ? product : b[i] - product;
}

__global__ void step_along(int n, const double* rho, const double* curvature, const double* p,
                           const double* q, double* x, double* r) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i >= n) return;
  const double alpha = *rho / *curvature;
  x[i] += alpha * p[i];
  r[i] -= alpha * q[i];
}

__global__ void turn(int n, const double* next_rho, const double* rho, const double* r, double* p) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < n) p[i] = r[i] + *next_rho / *rho * p[i];
}

void time_residual(bench::Session& session, Handles handles, const Poisson& grid) {
  DeviceBuffer<double> r(grid.n);
  double length = 0;
  bench::Case problem = {"residual " + grid.name(), r.size(), 1e-9 * grid.n, "G rows/s"};
  session.time_baseline(problem, "stencil kernel", [&] {
    stencil<<<blocks_for(grid.n), block_size>>>(grid.side, grid.guess.data(), grid.b.data(),
                                                r.data());
    check(cublasDnrm2(handles.blas, grid.n, r.data(), 1, &length));
  });
  const std::vector<double> expected = r.to_vector();
  double returned = 0;
  const auto run = [&] {
    returned = residual(handles, grid.matrix(), grid.guess.data(), grid.b.data(), r.data());
  };
  const auto is_right = [&] {
    return r.to_vector() == expected && std::abs(returned - length) <= 1e-9 * length;
  };
  session.time_task(problem, {"residual", [&] { bench::poison(r); }, run, is_right});
}

void time_solver(bench::Session& session, Handles handles, const Poisson& grid) {
  const int n = grid.n;
  const int steps = std::min(100, grid.side / 2);  // far too few to converge
  DeviceBuffer<double> x(n), r(n), p(n), q(n), scalars(3);
  const gpulab::CublasHandle blas;
  check(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));

  // The scalars stay on the device, so the host never waits.
  const auto solve_by_stencil = [&] {
    double* rho = scalars.data();
    double* next_rho = scalars.data() + 1;
    double* curvature = scalars.data() + 2;
    stencil<<<blocks_for(n), block_size>>>(grid.side, x.data(), grid.b.data(), r.data());
    copy(r, p);
    check(cublasDdot(blas, n, r.data(), 1, r.data(), 1, rho));
    for (int step = 0; step < steps; ++step) {
      stencil<<<blocks_for(n), block_size>>>(grid.side, p.data(), nullptr, q.data());
      check(cublasDdot(blas, n, p.data(), 1, q.data(), 1, curvature));
      step_along<<<blocks_for(n), block_size>>>(n, rho, curvature, p.data(), q.data(), x.data(),
                                                r.data());
      check(cublasDdot(blas, n, r.data(), 1, r.data(), 1, next_rho));
      turn<<<blocks_for(n), block_size>>>(n, next_rho, rho, r.data(), p.data());
      std::swap(rho, next_rho);
    }
  };
  const auto start_over = [&] { copy(grid.guess, x); };
  bench::Case problem = {"solve " + grid.name(), x.size(), 1.0 * steps, "steps/s"};
  session.time_baseline(problem, "stencil kernels", solve_by_stencil, start_over);

  const std::vector<double> expected = x.to_vector();
  int taken = 0;
  const auto run = [&] {
    taken = conjugate_gradients(handles, grid.matrix(), grid.b.data(), x.data(), 0, steps);
  };
  const auto is_right = [&] {
    return taken == steps && all_close(
                                 x, n, [&](int i) { return expected[i]; }, 1e-4);
  };
  session.time_task(problem, {"conjugate_gradients", start_over, run, is_right});
}

void run(bench::Session& session) {
  const gpulab::CublasHandle blas;
  const gpulab::CusparseHandle sparse;
  if (session.wants({"standardize"})) time_standardize(session);
  if (session.wants({"group_means"})) time_group_means(session);
  if (session.wants({"linear_layer"})) time_linear_layer(session, blas);
  if (!session.wants({"residual", "conjugate_gradients"})) return;

  const Poisson grid(static_cast<int>(std::sqrt(session.fit(1 << 22, 200))));
  if (session.wants({"residual"})) time_residual(session, {blas, sparse}, grid);
  if (session.wants({"conjugate_gradients"})) time_solver(session, {blas, sparse}, grid);
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
